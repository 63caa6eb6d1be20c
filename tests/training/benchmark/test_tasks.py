import itertools
import random

import pytest

from training.benchmark import scale_mining
from training.benchmark.tasks import _true_groups, alignment, mining
from xlsim_st.runtime import neighbours


@pytest.fixture
def pool(encoder):
    """Made-up words, each with a character that the word encoder reads alike."""
    endings = ["لار", "نى", "نىڭ", "دا", "دىن", "غا", "لىق", "سىز", "لارنى", "لاردا"]
    words = ["".join(parts) for parts in itertools.product(encoder.chinese, endings)]
    encoder.chinese = {word: chr(0x6C00 + at) for at, word in enumerate(words)}
    drawn = [random.Random(seed).sample(words, 5) for seed in range(2000)]
    return [("".join(map(encoder.chinese.get, each)), " ".join(each)) for each in drawn]


def test_mining(encoder, pool):
    result = mining(encoder, pool, threshold=3)
    assert result["f1"] == 0 and result["best_f1"] > 99
    assert mining(encoder, pool, result["best_threshold"])["f1"] == result["best_f1"]


def test_mining_scores_only_the_pairs_that_pass_the_checks(encoder, pool):
    negated = [(f"不{zh}", ug) for zh, ug in pool]
    assert mining(encoder, negated)["best_f1"] == 0
    assert mining(encoder, negated, judged=False)["best_f1"] > 80


def test_the_larger_input_is_searched_by_cells_and_keeps_the_exact_pairs(encoder, pool, monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_LIMIT", 1250**2)
    monkeypatch.setattr(neighbours, "CELLS", 12)
    assert neighbours.comparisons(2500, 2500) < 2500**2
    result = scale_mining.measure(encoder, pool, (1250, 2500))
    assert result["kept"] > 99 and result["runs"]["2500"]["pairs"] > 1.9 * result["runs"]["1250"]["pairs"]


def test_alignment(encoder, pool):
    assert 90 < alignment(encoder, pool[:200])["f1"] <= 100


def test_true_groups_follow_joins_on_both_sides():
    zh, ug = [[0], [1, 2], [3], [5]], [[0], [1], [2, 3], [4]]
    assert _true_groups(zh, ug) == {((1,), (1,)), ((2, 3), (2, 3))}
