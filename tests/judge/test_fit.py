import numpy as np
import pytest

from tests.judge.tiny import seen
from tests.judge.toy import LAYERS, StateEncoder, cases, samples_of, toy_judge, ug_of
from xlsim_st.fit.judge import trainer
from xlsim_st.fit.judge.cases import Case, crossed
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.judge.trainer import Schedule, fresh_weights, train
from xlsim_st.fit.judge.verdict import fit_verdict, observed
from xlsim_st.runtime.judge.judge import doubts


def test_each_sentence_of_a_crossed_pair_is_in_true_and_false_cases():
    found = list(crossed(("a", "A"), [("b", "B"), ("a", "C"), ("d", " ")]))
    assert {case[:3] for case in found} == {
        ("a", "A", True),
        ("b", "B", True),
        ("a", "B", False),
        ("b", "A", False),
    }
    true = {case[:2] for case in found if case.true}
    for case in found:
        assert case.true or {(case.mended[0], case.ug), (case.zh, case.mended[1])} <= true


@pytest.mark.parametrize(
    "other, wrong, lone",
    [("猫狗雨鱼饭。", ("马", "يامغۇر"), ("", "")), ("猫狗。", ("马鱼饭", ""), ("马鱼饭", ""))],
)
def test_the_words_that_an_edit_touches_are_labelled(other, wrong, lone):
    zh = "猫狗马鱼饭。"
    given = [
        Case(zh, ug_of(other), False, (other, ug_of(zh))),
        Case(zh, ug_of(zh), True),
        Case(zh, "ئات", False),
    ]
    (false, true, unknown), _ = samples_of(given, toy_judge().weights)
    for column, expected in enumerate([wrong, lone]):
        marked = [
            "".join(side.text[start:end] for start, end in side.offsets[labels[:, column] > 0])
            for side, labels in zip(false.inputs[:2], false.labels, strict=True)
        ]
        assert tuple(marked) == expected
    assert not any(labels.any() for labels in true.labels)
    assert unknown.labels is None


def test_readings_are_computed_once_for_each_model(tmp_path):
    first, again, other = StateEncoder(), StateEncoder(), StateEncoder("other")
    for encoder, texts in (first, ["大山", "大山"]), (again, ["大山", "好茶"]), (other, ["大山"]):
        with Readings(tmp_path, encoder, LAYERS) as readings:
            readings.fill(texts)
            for found, expected in zip(
                readings["大山"], StateEncoder(encoder.name).read(["大山"], LAYERS)[0], strict=True
            ):
                np.testing.assert_allclose(found, expected, atol=1e-3)
    assert (first.encoded, again.encoded, other.encoded) == (["大山"], ["好茶"], ["大山"])


def test_counterparts_meet_in_the_fitted_space():
    ((sample,), _) = samples_of([Case("猫狗马鱼", ug_of("猫狗马鱼"), True)], toy_judge().weights)
    zh, ug = (side.views[0].astype(float) for side in sample.inputs[:2])
    assert np.diag(zh @ ug.T).min() > 0.8
    assert (zh @ ug.T)[~np.eye(4, dtype=bool)].max() < 0.5


def test_it_learns_to_compare():
    """Every sentence is as often in a true pair as in a false one, so one side alone gives 50%."""
    weights = toy_judge().weights
    unseen, _ = samples_of(cases(40, seed=1), weights)
    passed = doubts(weights, *observed(weights, unseen)) <= 0
    assert np.mean(passed == [sample.case.true for sample in unseen]) > 0.95


def test_stopped_training_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_SAVE_STEPS", 1)
    lessons, space = samples_of(cases(8, seed=0), toy_judge().weights)
    arguments = fresh_weights(len(LAYERS), space["space.matrix"].shape[-1]), lessons, Schedule(4, 3e-3)
    epochs = []

    def stop(weights):
        epochs.append(weights)
        if len(epochs) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(*arguments, tmp_path / "run.safetensors", stop)
    resumed = train(*arguments, tmp_path / "run.safetensors", stop)
    assert len(epochs) == 4
    for name, expected in train(*arguments).items():
        np.testing.assert_allclose(resumed[name], expected, atol=1e-6)


def test_the_threshold_gives_the_asked_rate_of_false_alarms_at_any_length():
    rng = np.random.default_rng(0)
    true, lengths = np.arange(6000) % 3 > 0, rng.choice([12, 120], 6000)
    odds = rng.normal(size=6000) + 3 * ~true + 2 * (lengths > 50)
    facts = seen(odds, rng.normal(0.8, 0.05, 6000), lengths)
    flagged = doubts({"verdict": fit_verdict(facts, true, np.where(true, 0.05, np.nan))}, *facts) > 0
    for length in 12, 120:
        assert flagged[true & (lengths == length)].mean() == pytest.approx(0.05, abs=0.02)
        assert flagged[~true & (lengths == length)].mean() > 0.85
