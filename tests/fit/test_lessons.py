import random
from collections import Counter

import numpy as np
import pytest

from tests.fit.pairs import PAIRS
from xlsim_st.fit import examples
from xlsim_st.fit.examples import Example
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.plan import deal, repeated
from xlsim_st.fit.thresholds import best_threshold, fit_verdict
from xlsim_st.models.calibration import Calibration


@pytest.mark.parametrize("times", [0.3, 1, 2, 2.5])
def test_items_repeat_as_often_as_asked_and_fill_the_run(times):
    placed = list(repeated(range(2000), times, random.Random(0)))
    assert len(placed) == pytest.approx(2000 * times, rel=0.07)
    assert max(Counter(item for _, item in placed).values()) == np.ceil(times)
    assert np.mean([place for place, _ in placed]) == pytest.approx(0.5, abs=0.03)


def test_no_step_holds_a_sentence_twice():
    lessons = [Lesson.of_pairs(pair) for pair in PAIRS[:10]]
    placed = list(repeated(lessons, 5, random.Random(0)))
    plan = deal(placed, lambda texts, **_: {"input_ids": texts}, step_tokens=150)
    assert len(plan) > 3
    assert all(len(step) == len(set(step)) for step in plan)


def test_no_held_out_sentence_is_trained_on():
    given = [Example(*pair) for pair in PAIRS]
    given += [Example(zh, ug + " ئىكەن") for zh, ug in PAIRS[::2]]
    given += [Example(a[0], b[1], False) for a, b in zip(PAIRS, PAIRS[1:], strict=False)]
    training, held = examples.split(given, seed=1)
    taught = {sentence.text for lesson in examples.lessons(training, held) for sentence in lesson.sentences}
    assert 15 <= sum(example.true for example in held) <= 30
    assert not all(example.true for example in held)
    assert taught.isdisjoint(text for example in held if example.true for text in example[:2])


def test_the_best_threshold_weighs_both_classes_alike():
    scores = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7])
    assert best_threshold(scores, np.array([0, 0, 0, 1, 0, 0, 1], dtype=bool)) == 0.4


def test_the_read_out_is_stretched_where_that_tells_more():
    rng = np.random.default_rng(0)
    labels = np.arange(600) % 2 == 0
    topic = rng.normal(size=(600, 30))
    noise = rng.normal(size=(600, 30)) * rng.uniform(0, 0.9, (600, 1))
    zh = np.column_stack([topic, np.full(600, 1.3)])
    ug = np.column_stack([topic + noise, np.where(labels, 1.3, -1.3)])
    zh, ug = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in (zh, ug))
    fitted = fit_verdict(Calibration(meaning_dimensions=(30,)), zh, ug, labels)
    assert fitted.meaning_weight > 1.5
    assert np.mean((fitted.verdicts(zh, ug) == "match") == labels) > 0.9
    assert np.mean(fitted.verdicts(zh, ug[::-1]) == "unrelated") > 0.9
