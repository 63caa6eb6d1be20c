from dataclasses import replace

import numpy as np

from tests.judge.tiny import plain_verdict
from tests.judge.toy import StateEncoder, cases, samples_of, toy_judge, ug_of
from xlsim_st.fit.given import Example
from xlsim_st.fit.judge.refit import matches, refit
from xlsim_st.fit.judge.verdict import observed
from xlsim_st.runtime.judge.judge import doubts

UNSEEN = [Example(*case[:3]) for case in cases(30, seed=1)]
TRUE = [Example(*case[:3]) for case in cases(60, seed=2) if case.true]


def accuracy(judge, examples=UNSEEN):
    return np.mean(matches(judge, StateEncoder(), examples) == [example.true for example in examples])


def test_pairs_that_it_passes_already_change_nothing_without_training():
    judge = toy_judge()
    for name, x in refit(judge, StateEncoder(), [], TRUE, seed=0).weights.items():
        np.testing.assert_array_equal(x, judge.weights[name])


def test_training_on_true_pairs_alone_loses_nothing():
    assert accuracy(refit(toy_judge(), StateEncoder(), TRUE[:100], TRUE[100:], seed=0)) >= accuracy(
        toy_judge()
    )


def test_a_memory_with_mistranslations_does_not_blind_it():
    careless = [*TRUE, *(Example(*case[:2]) for case in cases(20, seed=3) if not case.true)]
    assert accuracy(refit(toy_judge(), StateEncoder(), [], careless, seed=0)) > 0.9


def test_the_threshold_rises_where_true_pairs_are_flagged():
    verdict = plain_verdict(0.02)
    strict = replace(toy_judge(), weights=toy_judge().weights | {"verdict": verdict})
    while accuracy(strict, TRUE[:20]) > 0.7:
        verdict[..., -1] += 0.1
    assert accuracy(refit(strict, StateEncoder(), [], TRUE, seed=0), TRUE) > accuracy(strict, TRUE)


def test_training_that_only_lowers_every_doubt_does_not_make_it_lenient(monkeypatch):
    def lenient(weights, *_):
        return weights | {"pair.bias": weights["pair.bias"] - 1}

    monkeypatch.setattr("xlsim_st.fit.judge.refit.train", lenient)
    old, new = toy_judge().weights, refit(toy_judge(), StateEncoder(), TRUE[:2], TRUE[2:30], seed=0).weights
    unseen, _ = samples_of(cases(5, seed=1), old)
    assert new["pair.bias"] < old["pair.bias"]
    before, after = (doubts(each, *observed(each, unseen)) for each in (old, new))
    assert (after > 0).tolist() == (before > 0).tolist()
    assert new["verdict"][..., -1].mean() > old["verdict"][..., -1].mean()


def test_one_flagged_pair_among_a_few_is_no_reason_to_relax():
    held = [*TRUE[:15], next(Example(*case[:2]) for case in cases(1, seed=3) if not case.true)]
    assert accuracy(toy_judge(), held) == 15 / 16
    found = refit(toy_judge(), StateEncoder(), [], held, seed=0)
    np.testing.assert_array_equal(found.weights["verdict"], toy_judge().weights["verdict"])


def test_no_edit_of_a_training_pair_is_a_held_out_sentence():
    whole, part = "猫狗马鱼饭，山花路钱雨。", "猫狗马鱼饭。"
    held = [Example(zh, ug_of(zh), False) for zh in (part, "山花路钱雨。")]
    encoder = StateEncoder()
    refit(toy_judge(), encoder, [Example(whole, ug_of(whole))], TRUE[:5], seed=0)
    assert any(example.zh in encoder.encoded for example in held)
    encoder = StateEncoder()
    refit(toy_judge(), encoder, [Example(whole, ug_of(whole))], TRUE[:5] + held, seed=0)
    assert not any(example.zh in encoder.encoded for example in held)
