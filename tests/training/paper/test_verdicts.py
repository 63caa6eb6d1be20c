import numpy as np
import pytest

from training.paper.cells import BEST
from training.paper.claims import CLAIMS, judge, on_the_best
from training.paper.intervals import draws, interval
from training.paper.store import Store


def result(wrong, size=400, group_size=1):
    labels = "01" * (size // 2)
    guesses = "".join(str(1 - int(label)) for label in labels[:wrong]) + labels[wrong:]
    truth = {"labels": labels, "groups": [at // group_size for at in range(size)]}
    return {"truth": {"test": truth}, "readings": {"head": {"test": guesses}}}


@pytest.mark.parametrize("group_size", [1, 4])
def test_an_interval_is_the_binomial_one_for_the_number_of_groups(group_size):
    margin = 196 * np.sqrt(0.8 * 0.2 * group_size / 400)
    found = interval([draws(result(80, group_size=group_size), "head", "test", "accuracy")])
    assert found == pytest.approx([80, 80 - margin, 80 + margin], abs=1)


def test_seeds_add_their_t_interval():
    assert interval([np.full(9, score) for score in (79, 80, 81)]) == [80, 77.52, 82.48]


@pytest.mark.parametrize(
    ("errors", "errors_without", "verdict"),
    [
        ((40, 42, 44), 80, "holds"),
        ((80, 82, 84), 40, "does not hold"),
        ((40, 40, 40), 40, "does not hold"),
        ((10, 70, 90), 80, "cannot be told at this scale"),
        ((200, 200, 200), 200, "cannot be told at this scale"),
        ((40, 40), 80, "not run"),
    ],
)
def test_a_verdict_follows_the_results(tmp_path, errors, errors_without, verdict):
    store, claim = Store(tmp_path), CLAIMS[-1]
    for (cell, without), wrong in zip(claim.couples, errors, strict=False):
        store.save(cell, result(wrong))
        store.save(without, result(errors_without))
    assert judge(claim, store)["verdict"] == verdict


def test_the_best_setting_is_judged_against_one_change(tmp_path):
    store = Store(tmp_path)
    store.save(BEST, result(40))
    store.save(BEST.but(features="none"), result(80))
    verdicts = [judge(on_the_best(claim), store) for claim in CLAIMS[:2]]
    assert [each["verdict"] for each in verdicts] == ["holds", "not run"]
    assert verdicts[0]["gain"][0] == pytest.approx(10)
    assert [sum(map(str.__ne__, *(c.name.split("-") for c in (BEST, x.without)))) for x in CLAIMS] == [
        1,
        1,
        1,
        0,
        1,
    ]
