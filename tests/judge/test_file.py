import json
from dataclasses import replace
from pathlib import Path
from shutil import copy, copytree

import pytest

from tests.fit.pairs import PAIRS
from tests.judge.tiny import tiny_judge
from tests.judge.toy import StateEncoder
from xlsim_st import check
from xlsim_st.errors import InputError
from xlsim_st.models import judge_file
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.runtime.judge.judge import own_judge

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = FIXTURES / "judge-format-1"


@pytest.mark.filterwarnings("error:.* has no judge")
def test_format_1_opens_whole_and_judges(tmp_path):
    folder = copytree(FIXTURES / "release-model" / "stock", tmp_path / "model")
    copy(STORED / "judge.safetensors", folder)
    judge, expected = own_judge(open_encoder(folder)), json.loads((STORED / "expected.json").read_bytes())
    assert (judge.layers, len(judge.weights)) == ((1, 2), expected["tensors"])
    assert sum(abs(x).sum(dtype=float) for x in judge.weights.values()) == pytest.approx(expected["sum"])
    assert 0 < check(PAIRS[:1], folder)[0].risk < 1


def opened(path):
    encoder = StateEncoder()
    encoder.judge_file = path
    return own_judge(encoder)


@pytest.mark.parametrize("size", [0, 7, 300, -1])
def test_a_cut_file_is_refused(tmp_path, size):
    (path := tmp_path / "judge.safetensors").write_bytes((STORED / path.name).read_bytes()[:size])
    with pytest.raises(InputError, match="judge.safetensors is damaged"):
        opened(path)


@pytest.mark.parametrize("name", ["verdict", "space.matrix"])
def test_a_file_that_lacks_weights_is_refused(tmp_path, name):
    judge = tiny_judge("words")
    replace(judge, weights={k: x for k, x in judge.weights.items() if k != name}).save(tmp_path / "judge")
    with pytest.raises(InputError, match="is damaged"):
        opened(tmp_path / "judge")


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(judge_file, "FORMAT", judge_file.FORMAT + 1)
        tiny_judge("words").save(tmp_path / "judge")
    with pytest.raises(InputError, match="upgrade xlsim-st"):
        opened(tmp_path / "judge")
