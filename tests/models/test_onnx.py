import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from tests.models.processes import SENTENCES
from xlsim_st.cli import main
from xlsim_st.errors import InputError
from xlsim_st.runtime.encoders import open_encoder

TEXTS = [*SENTENCES, "", "好", "我今天不喝茶" * 100]


@pytest.fixture(scope="module")
def exported(tiny_models_offline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("onnx") / "zh-ug-onnx"
    assert main(["export", str(folder), "--format", "onnx"]) == 0
    return folder


def python(code, cwd):
    return subprocess.run([sys.executable, "-c", code], cwd=cwd, check=True, capture_output=True).stdout


def test_it_gives_the_vectors_counts_and_thresholds_of_torch(exported):
    ours, theirs = open_encoder(exported), open_encoder("base")
    assert (ours(TEXTS) * theirs(TEXTS)).sum(axis=1).min() > 0.995
    assert ours.token_counts(TEXTS) == theirs.token_counts(TEXTS)
    assert (ours.fingerprint, ours.calibration) == (theirs.fingerprint, theirs.calibration)


def test_a_vector_does_not_depend_on_its_batch(exported):
    encoder = open_encoder(exported)
    alone = np.concatenate([encoder.embed_batch([text]) for text in TEXTS])
    assert np.allclose(encoder.embed_batch(TEXTS), alone, atol=1e-3)


def test_no_pair_of_products_overflows_sixteen_bits(exported):
    graph = onnx.load(exported / "model.onnx").graph
    names = {node.input[1] for node in graph.node if node.op_type == "MatMulInteger"}
    weights = [numpy_helper.to_array(tensor) for tensor in graph.initializer if tensor.name in names]
    assert len(weights) == 12
    assert 2 * 255 * max(int(np.abs(weight).max()) for weight in weights) < 2**15
    assert sys.prefix.encode() not in (exported / "model.onnx").read_bytes()


def test_the_documented_example_runs_on_its_own(exported):
    page = (Path(__file__).parents[2] / "docs" / "onnx.md").read_text(encoding="utf-8")
    code = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]
    blocked = "import sys; sys.modules.update(torch=None, xlsim_st=None, transformers=None)\n"
    zh, ug = open_encoder("base")(["今天下雨了。", "بۈگۈن يامغۇر ياغدى."])
    assert float(python(blocked + code, exported.parent)) == pytest.approx(zh @ ug, abs=0.02)


def test_a_converted_model_opens_again_without_torch(deltas):
    model = str(deltas / "base.safetensors")
    arguments = ["compare", "他来了", "ئۇ كەلدى", "--json", "--model", model, "--backend", "onnx"]
    assert main(arguments) == 0
    code = f"import sys; sys.modules['torch'] = None\nfrom xlsim_st.cli import main\nmain({arguments!a})"
    assert b'"verdict"' in python(code, Path(__file__).parents[2])


def test_what_onnx_cannot_do_is_refused(exported):
    with pytest.raises(InputError, match="cannot compute a feature prefix"):
        open_encoder("features", backend="onnx")
    with pytest.raises(InputError, match="runs on the CPU"):
        open_encoder(exported, device="cuda")
