"""`mine` and `align` with a model that has a judge."""

import pytest

import xlsim_st
from tests.judge.toy import StateEncoder, toy_judge, ug_of
from training.benchmark.remembering import Remembering

ZH = "我来大山新书好茶小猫花马"


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    encoder = StateEncoder()
    encoder.judge_file = tmp_path_factory.mktemp("judge") / "judge.safetensors"
    toy_judge().save(encoder.judge_file)
    return encoder


def test_a_short_omission_that_joins_its_neighbour_is_named(judged):
    (group,) = xlsim_st.align([f"{ZH[:6]}。", "鱼。", f"{ZH[6:]}。"], [ug_of(ZH)], judged)
    assert (group.zh_lines, group.verdict) == ([1, 2, 3], "conflict")
    assert group.reason == "missing from the translation: “鱼”"


def test_mine_and_its_benchmark_refuse_one_wrong_word(judged):
    for encoder in judged, Remembering(judged):
        assert xlsim_st.mine([ZH], [ug_of(ZH.replace("马", "雨"))], encoder) == []
        (pair,) = xlsim_st.mine([ZH], [ug_of(ZH.replace("马", "雨"))], encoder, all=True)
        assert [ZH[start:end] for start, end in pair.findings[0].zh] == ["马"]
