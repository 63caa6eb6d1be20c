"""Other libraries get our vectors from the published ONNX files."""

import json

import numpy as np
import onnxruntime
import pytest

from tests.models.processes import OLD_TRANSFORMERS, SENTENCES, environment, installed, python
from tests.publish.loopback import BASE

FASTEMBED = """
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType

TextEmbedding.add_custom_model(name, PoolingType.MEAN, True, ModelSource(hf=name), dim=32)
vectors = list(TextEmbedding(name, cache_dir="fastembed").embed(sentences))
"""
SENTENCE_TRANSFORMERS = """
from sentence_transformers import SentenceTransformer

model = SentenceTransformer(name, backend="onnx", device="cpu", model_kwargs={"export": False})
vectors = model.encode(sentences)
"""


@pytest.fixture
def cosines(published, hub, models, tmp_path):
    (_, name), model = BASE, models["base"]

    def run(code, **options):
        before = "import json, sys\nname, sentences = json.loads(sys.argv[1])"
        after = "print(json.dumps([each.tolist() for each in vectors]))"
        env = environment(tmp_path, **options, **hub.settings())
        output = python("-c", before + code + after, json.dumps([name, SENTENCES]), env=env, cwd=tmp_path)
        return (np.array(json.loads(output)) * model.encode(SENTENCES)).sum(axis=1)

    return run


def test_fastembed(cosines):
    assert cosines(FASTEMBED, without=["xlsim_st", "torch"]) == pytest.approx(1, abs=1e-3)


@pytest.mark.old_versions
def test_sentence_transformers(cosines, pytestconfig):
    """Optimum, which it needs for ONNX, does not run under transformers 5."""
    wanted = ["sentence-transformers==5.1.2", "optimum==2.1.0", "optimum-onnx==0.1.0", *OLD_TRANSFORMERS]
    path = [installed(requirement, pytestconfig) for requirement in wanted]
    without = ["xlsim_st", "datasets", "accelerate"]
    assert cosines(SENTENCE_TRANSFORMERS, without=without, path=path) == pytest.approx(1, abs=1e-3)


def test_the_file_of_transformers_js_needs_only_the_mean(published, models):
    files, model = published[BASE].files, models["base"]
    session = onnxruntime.InferenceSession(files["onnx/model_quantized.onnx"])
    assert [output.name for output in session.get_outputs()] == ["last_hidden_state", "sentence_embedding"]
    ids = np.array([model.tokenizer(SENTENCES[1])["input_ids"]], dtype=np.int64)
    mean = session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0].mean(axis=0)
    assert mean @ model.encode(SENTENCES[1]) / np.linalg.norm(mean) == pytest.approx(1, abs=1e-3)
