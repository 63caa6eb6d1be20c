import itertools
import random

import pytest

from training.benchmark.tasks import _true_groups, alignment, mining


@pytest.fixture
def pool():
    """Made-up words, which the word encoder reads alike on both sides."""
    words = ["".join(letters) for letters in itertools.product("بتسلمنردكق", repeat=3)]
    drawn = [random.Random(seed).sample(words, 5) for seed in range(2000)]
    return [(" ".join(each) + " ", " ".join(each[::-1])) for each in drawn]


def test_mining(encoder, pool):
    result = mining(encoder, pool, threshold=3)
    assert result["f1"] == 0 and result["best_f1"] > 99
    assert mining(encoder, pool, result["best_threshold"])["f1"] == result["best_f1"]


def test_alignment(encoder, pool):
    assert 90 < alignment(encoder, pool[:200])["f1"] <= 100


def test_true_groups_follow_joins_on_both_sides():
    zh, ug = [[0], [1, 2], [3], [5]], [[0], [1], [2, 3], [4]]
    assert _true_groups(zh, ug) == {((1,), (1,)), ((2, 3), (2, 3))}
