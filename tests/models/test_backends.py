import shutil
import sys
from pathlib import Path

import pytest

from tests.models.processes import SENTENCES, environment, python
from xlsim_st.cli import main
from xlsim_st.errors import InputError
from xlsim_st.models.loading import load
from xlsim_st.runtime import devices, encoders, tokens
from xlsim_st.runtime.encoders import open_encoder

ROOT = Path(__file__).parents[2]


@pytest.fixture
def gpu(monkeypatch):
    encoders._remembered.cache_clear()
    return lambda there: monkeypatch.setattr(devices, "has_gpu", lambda: there)


@pytest.fixture(scope="module")
def exported(tiny_models_offline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("onnx") / "export"
    assert main(["export", str(folder), "--format", "onnx"]) == 0
    return folder


@pytest.mark.parametrize(
    ("model", "there", "options", "expected"),
    [
        ("base", False, {}, "Onnx"),
        ("base", False, {"backend": "torch"}, "Torch"),
        ("base", True, {}, "Torch"),
        ("base", True, {"device": "cpu"}, "Onnx"),
        ("base", True, {"backend": "onnx"}, "Onnx"),
        ("features", False, {}, "Torch"),
        ("stock", False, {}, "Torch"),
        ("stock", False, {"backend": "onnx"}, "Onnx"),
        ("exported", True, {}, "Onnx"),
        ("loaded", False, {"device": "cpu"}, "Torch"),
    ],
)
def test_the_backend_that_is_chosen(gpu, stock, exported, model, there, options, expected):
    gpu(there)
    model = (
        load("base", "cpu") if model == "loaded" else {"stock": stock, "exported": exported}.get(model, model)
    )
    assert type(open_encoder(model, **options)).__name__ == f"{expected}Encoder"


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("base", {"backend": "ONNX"}, "expected the backend to be onnx or torch, got 'ONNX'"),
        ("base", {"backend": "onnx", "device": "cuda"}, "runs on the CPU, not on cuda"),
        ("base", {"device": "gpu"}, "cannot use the device gpu"),
        ("exported", {"device": "cuda"}, "runs on the CPU"),
        ("exported", {"backend": "torch"}, "is an ONNX export"),
        (None, {}, "expected the model to be a name or a SentenceTransformer, got None"),
    ],
)
def test_a_bad_choice_is_refused(exported, model, options, message):
    with pytest.raises(InputError, match=message):
        open_encoder(exported if model == "exported" else model, **options)


@pytest.mark.parametrize(
    ("driver", "build", "visible", "expected"),
    [
        (True, "cuda: Optional[str] = '12.8'", "0", True),
        (True, "cuda = None\nhip: Optional[str] = '6.4'", "0", True),
        (True, "cuda: Optional[str] = None\ngit_version = 'a'", "0", False),
        (True, "cuda: Optional[str] = '12.8'", "-1", False),
        (False, "cuda: Optional[str] = '12.8'", "0", False),
    ],
)
def test_torch_is_asked_only_where_a_gpu_is_likely(tmp_path, monkeypatch, driver, build, visible, expected):
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch" / "__init__.py").write_text("class cuda:\n    is_available = lambda: True")
    (tmp_path / "torch" / "version.py").write_text(build)
    monkeypatch.delitem(sys.modules, "torch")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(devices, "_DRIVERS", [str(tmp_path)] * driver)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert devices.has_gpu() == ("torch" in sys.modules) == expected


def test_a_name_is_loaded_again_only_when_its_files_change(exported, tmp_path):
    assert open_encoder("base") is open_encoder("base")
    folder = shutil.copytree(exported, tmp_path / "copy")
    assert open_encoder(folder) is open_encoder(folder)
    settings = folder / "xlsim_onnx.json"
    settings.write_text(settings.read_text().replace("0.71", "0.755"))
    assert open_encoder(folder).calibration.match == 0.755


@pytest.mark.parametrize("backend", ["onnx", "torch"])
def test_a_text_is_tokenised_once(gpu, monkeypatch, backend):
    encoder, seen = open_encoder("base", backend=backend), []
    encode = encoder._tokens._encode
    monkeypatch.setattr(encoder._tokens, "_encode", lambda texts: seen.extend(texts) or encode(texts))
    encoder.token_counts(SENTENCES), encoder(SENTENCES), encoder.read(SENTENCES, [1])
    assert seen == SENTENCES


def test_remembered_tokens_are_bounded(gpu, monkeypatch):
    monkeypatch.setattr(tokens, "_KEPT", 200)
    encoder = open_encoder("base")
    assert [encoder.token_counts(["茶" * n])[0] for n in range(20)] == list(range(2, 22))
    assert len(encoder._tokens._known) < 5


@pytest.mark.parametrize(("value", "threads"), [("3", 3), ("2,1", 2), ("", 0)])
def test_omp_num_threads(gpu, monkeypatch, value, threads):
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert open_encoder("base", "cpu").session.get_session_options().intra_op_num_threads == threads


def test_first_use_and_export_need_no_torch(deltas, tmp_path):
    env = environment(tmp_path, without=["torch", "transformers", "sentence_transformers"], path=[ROOT])
    model = ["--model", deltas / "base.safetensors"]
    assert '"verdict"' in python("-m", "xlsim_st", "compare", *SENTENCES[:2], "--json", *model, env=env)
    python("-m", "xlsim_st", "export", tmp_path / "out", "--format", "onnx", *model, env=env)
    assert open_encoder(tmp_path / "out").fingerprint == open_encoder("base", backend="torch").fingerprint
