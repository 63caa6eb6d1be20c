import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from onnx import numpy_helper
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, Normalize, Pooling, Transformer
from transformers import AutoTokenizer, XLMRobertaConfig, XLMRobertaModel

from tests.models.processes import SENTENCES
from xlsim_st import PenultimateMeanPooling
from xlsim_st.cli import main
from xlsim_st.errors import InputError
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.models.loading import load
from xlsim_st.runtime.encoders import open_encoder

TEXTS = [*SENTENCES, "", "好", "我今天不喝茶" * 100]


@pytest.fixture(scope="module")
def exported(tiny_models_offline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("onnx") / "zh-ug-onnx"
    assert main(["export", str(folder), "--format", "onnx"]) == 0
    return folder


def test_it_gives_the_vectors_counts_and_thresholds_of_torch(exported):
    ours, theirs = open_encoder(exported), open_encoder("base", backend="torch")
    assert (ours(TEXTS) * theirs(TEXTS)).sum(axis=1).min() > 0.999
    assert ours.token_counts(TEXTS) == theirs.token_counts(TEXTS)
    assert (ours.fingerprint, ours.calibration) == (theirs.fingerprint, theirs.calibration)


def test_both_backends_read_the_same_states_and_offsets(exported):
    ours, theirs = (
        encoder.read(TEXTS, [2, 1])
        for encoder in (open_encoder(exported), open_encoder("base", backend="torch"))
    )
    for one, other in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(one.offsets, other.offsets)
        np.testing.assert_allclose(one.states, other.states, atol=0.05)
    assert [each.states.shape for each in ours[-3:]] == [(2, 0, 32), (2, 1, 32), (2, 126, 32)]
    assert ours[3].offsets.tolist() == [[0, 1], [1, 2], [2, 3], [3, 4]]


def test_numpy_and_torch_write_the_same_export(exported, stock, tmp_path):
    assert main(["export", str(tmp_path / "again"), "--format", "onnx", "--model", stock]) == 0
    for name in ("model.onnx", "model.onnx_data", "xlsim_onnx.json"):
        assert (tmp_path / "again" / name).read_bytes() == (exported / name).read_bytes()


def test_a_vector_does_not_depend_on_its_batch(exported):
    encoder = open_encoder(exported)
    alone = np.concatenate([encoder.embed_batch([text]) for text in TEXTS])
    assert np.allclose(encoder.embed_batch(TEXTS), alone, atol=1e-3)


def test_no_pair_of_products_overflows_sixteen_bits(exported):
    onnx.checker.check_model(exported / "model.onnx")
    graph = onnx.load(exported / "model.onnx").graph
    names = {node.input[1] for node in graph.node if node.op_type == "MatMulIntegerToFloat"}
    weights = [numpy_helper.to_array(x).astype(int) for x in graph.initializer if x.name in names]
    assert len(weights) == 12
    assert 255 * max(np.abs(weight[::2] + weight[1::2]).max() for weight in weights) < 2**15


def test_the_documented_example_runs_on_its_own(exported):
    page = (Path(__file__).parents[2] / "docs" / "onnx.md").read_text(encoding="utf-8")
    (code,) = [each for each in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "zh-ug-onnx" in each]
    blocked = "import sys; sys.modules.update(torch=None, xlsim_st=None, transformers=None)\n"
    zh, ug = open_encoder("base", backend="torch")(["今天下雨了。", "بۈگۈن يامغۇر ياغدى."])
    found = subprocess.check_output([sys.executable, "-c", blocked + code], cwd=exported.parent)
    assert float(found) == pytest.approx(zh @ ug, abs=0.02)


def stirred(module):
    """A new BERT's biases are zero and its attention is flat, which would hide a fault in either."""
    generator = torch.Generator().manual_seed(0)
    for weight in module.parameters():
        weight.data += 0.1 * torch.randn(weight.shape, generator=generator)
    return module


@pytest.mark.parametrize(
    "rest",
    [
        lambda: [Pooling(32, "mean")],
        lambda: [Pooling(32, "max")],
        lambda: [Pooling(32, "cls"), Dense(32, 16), Normalize()],  # as LaBSE is
        lambda: [PenultimateMeanPooling(32), Dense(32, 8, bias=False, activation_function=None)],
    ],
)
def test_a_users_bert_converts(deltas, rest):
    model = stirred(
        SentenceTransformer(modules=[Transformer(str(deltas / "backbone")), *rest()], device="cpu")
    )
    expected = model.encode(TEXTS, normalize_embeddings=True)
    assert (open_encoder(model, backend="onnx")(TEXTS) * expected).sum(axis=1).min() > 0.9995


def test_a_users_roberta_converts(deltas, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(deltas / "backbone")
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    stirred(
        XLMRobertaModel(XLMRobertaConfig(vocab_size=len(tokenizer), pad_token_id=0, **sizes))
    ).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    ours, theirs = (open_encoder(tmp_path, backend=backend)(TEXTS) for backend in ("onnx", "torch"))
    assert (ours * theirs).sum(axis=1).min() > 0.9995


def test_the_judge_goes_with_the_model(deltas, exported, tmp_path):
    delta = shutil.copy(deltas / "base.safetensors", tmp_path / "own.safetensors")
    JudgeFile(open_encoder(exported).fingerprint, (1, 2), {"x": np.ones(2)}).save(
        tmp_path / "own.judge.safetensors"
    )
    for name, source, form in [("a", delta, "onnx"), ("b", delta, "stock"), ("c", tmp_path / "b", "onnx")]:
        assert main(["export", str(tmp_path / name), "--model", str(source), "--format", form]) == 0
    cases = [(delta, "onnx"), (delta, "torch"), ("a", None), ("b", None), ("b", "onnx"), ("c", None)]
    for name, backend in cases:
        encoder = open_encoder(tmp_path / name, backend=backend)
        assert JudgeFile.load(encoder.judge_file).fingerprint == encoder.fingerprint


def test_what_onnx_cannot_do_is_refused(exported):
    with pytest.raises(InputError, match="cannot compute a feature prefix"):
        open_encoder("features", backend="onnx")
    model = load("base", "cpu")
    model.prompts, model.default_prompt_name = {"query": "茶"}, "query"
    with pytest.raises(InputError, match="cannot compute a default prompt"):
        open_encoder(model, backend="onnx")


@pytest.mark.parametrize("name", ["model.onnx", "model.onnx_data", "tokenizer.json", "xlsim_onnx.json"])
def test_a_damaged_export_gets_one_line(exported, tmp_path, capfd, name):
    (shutil.copytree(exported, tmp_path / "cut") / name).write_bytes(b"cut short")
    assert main(["compare", *SENTENCES[:2], "--model", str(tmp_path / "cut")]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert "could not load the ONNX model" in line
