import json
import shutil
import subprocess
import sys
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoTokenizer

from tests.models.processes import SENTENCES, environment
from training.tiny_delta import CALIBRATION, tiny_delta
from xlsim_st.cli import main
from xlsim_st.errors import InputError
from xlsim_st.models import delta as delta_module
from xlsim_st.models import export
from xlsim_st.models.assemble import torch_part
from xlsim_st.models.delta import Delta
from xlsim_st.models.loading import load
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.runtime.torch_encoder import TorchEncoder

BUILDER = """
import sys
from xlsim_st.models.cache import Entry, folder_of

def build(folder):
    folder.mkdir()
    (folder / "half").touch()
    print("building", flush=True)
    sys.stdin.read()
    (folder / "whole").touch()

print("asking", flush=True)
print(*sorted(path.name for path in folder_of(Entry("model", "0", "torch"), build).iterdir()))
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XLSIM_CACHE", str(tmp_path / "xlsim"))
    return tmp_path / "xlsim" / "models"


def folders(cache):
    return [path.name for path in cache.iterdir() if path.is_dir()]


def start_builder(home):
    env = environment(home, path=[Path(__file__).parents[2]])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", BUILDER], env=env, text=True, **pipes)
    assert process.stdout.readline() == "asking\n"
    return process


def test_the_model_is_the_backbone_with_the_delta_applied(deltas):
    delta, text = Delta.load(deltas / "base.safetensors"), "我喝茶 Wi-Fi"
    backbone, tokenizer = (kind.from_pretrained(deltas / "backbone") for kind in (AutoModel, AutoTokenizer))
    lora, whitening = (torch_part(delta, x) for x in ("encoder.layer.1.attention.self.value", "whitening"))
    with torch.no_grad():
        backbone.encoder.layer[1].attention.self.value.weight += lora["up"] @ lora["down"]
        layers = backbone(**tokenizer(text, return_tensors="pt"), output_hidden_states=True).hidden_states
    expected = (layers[-2][0].mean(0) - whitening["mean"]) @ whitening["matrix"]
    model = load("base", "cpu")
    assert type(model) is SentenceTransformer
    np.testing.assert_allclose(model.encode(text), expected / expected.norm(), atol=1e-5)


def test_a_built_model_needs_no_backbone(tmp_path, cache, vectors, capsys):
    path = tiny_delta(tmp_path)
    load(path)
    assert "this happens once" in capsys.readouterr().err
    shutil.rmtree(tmp_path / "backbone")
    np.testing.assert_allclose(load(path).encode(SENTENCES), vectors, atol=1e-5)
    assert capsys.readouterr().err == ""


def test_a_new_delta_of_the_same_name_is_built_anew(tmp_path, cache):
    path = tiny_delta(tmp_path)
    before = TorchEncoder.open(path).fingerprint
    replace(Delta.load(path), layers=(1,)).save(path)
    assert TorchEncoder.open(path).fingerprint != before


def test_an_interrupted_build_leaves_nothing(cache, monkeypatch, vectors):
    def interrupted(model, folder):
        model.save(str(folder), create_model_card=False)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(export, "write_folder", interrupted)
        load("base")
    assert folders(cache) == []
    np.testing.assert_allclose(load("base").encode(SENTENCES), vectors, atol=1e-5)


@pytest.mark.parametrize("killed", [False, True])
def test_a_second_process_builds_only_if_the_first_is_killed(tmp_path, cache, killed):
    with start_builder(tmp_path) as first:
        assert first.stdout.readline() == "building\n"
        with start_builder(tmp_path) as second:
            if killed:
                first.kill()
            assert first.communicate()[0] == ("" if killed else "half whole\n")
            assert second.communicate()[0] == "building\n" * killed + "half whole\n"
    assert folders(cache) == ["model-0"]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"sha256": "0" * 64}, "is not the backbone"), ({"name": "acme/absent"}, "Set HF_ENDPOINT to a mirror")],
)
def test_a_wrong_or_unreachable_backbone_is_refused(deltas, tmp_path, cache, change, message):
    delta = Delta.load(deltas / "base.safetensors")
    replace(delta, backbone=replace(delta.backbone, **change)).save(tmp_path / "other.safetensors")
    with pytest.raises(InputError, match=message):
        load(tmp_path / "other.safetensors")
    assert folders(cache) == []


def test_a_newer_format_asks_for_an_upgrade(deltas, stock, tmp_path, monkeypatch):
    delta = Delta.load(deltas / "base.safetensors")
    with monkeypatch.context() as patch:
        patch.setattr(delta_module, "FORMAT", 99)
        delta.save(tmp_path / "newer.safetensors")
    config = shutil.copytree(stock, tmp_path / "newer") / "config.json"
    config.write_text(config.read_text().replace('"format": 1', '"format": 99'))
    for model in ("newer.safetensors", "newer"):
        with pytest.raises(InputError, match="got 99; upgrade xlsim-st"):
            assert TorchEncoder.open(tmp_path / model).calibration


@pytest.mark.parametrize("name", ["base", "features"])
def test_thresholds_survive_saving_and_half_precision(name, tmp_path):
    load(name).half().save(str(tmp_path), create_model_card=False)
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert replace(TorchEncoder.open(tmp_path).calibration, fingerprint="") == CALIBRATION


def test_thresholds_are_stale_once_a_weight_changes_and_stay_so_in_an_export(tmp_path):
    model = load("base")
    model[2].linear.bias.data += 0.1
    model.save(str(tmp_path / "tuned"), create_model_card=False)
    assert main(["export", str(tmp_path / "export"), "--model", str(tmp_path / "tuned")]) == 0
    for folder in ("tuned", "export"):
        with pytest.raises(InputError, match="were fitted on other weights"):
            assert TorchEncoder.open(tmp_path / folder).calibration
    assert (
        main(["export", str(tmp_path / "onnx"), "--model", str(tmp_path / "tuned"), "--format", "onnx"]) == 0
    )
    with pytest.raises(InputError, match="other weights.*--model MODEL .*what this export was made from"):
        assert open_encoder(tmp_path / "onnx").calibration


def test_missing_thresholds_refuse_verdicts_and_not_vectors(deltas, monkeypatch, capsys):
    monkeypatch.chdir(deltas)
    assert open_encoder("backbone")(SENTENCES).shape == (4, 32)
    assert main(["compare", *SENTENCES[:2], "--model", "backbone"]) == 2
    out, err = capsys.readouterr()
    assert (
        not out
        and "are missing" in err
        and "`xlsim train PAIRS --model backbone --out DIR --epochs 0`" in err
    )


def test_damaged_thresholds_refuse_verdicts_and_not_vectors(stock, tmp_path, vectors):
    config = shutil.copytree(stock, tmp_path / "damaged") / "config.json"
    config.write_text(config.read_text().replace('"match": 0.71', '"match": "high"'))
    encoder = open_encoder(config.parent)
    np.testing.assert_allclose(encoder(SENTENCES), vectors, atol=1e-5)
    with pytest.raises(InputError, match="is damaged"):
        assert encoder.calibration


@pytest.mark.parametrize("name", ["base", "features"])
def test_the_encoder_gives_the_vectors_and_token_counts_of_the_model(name):
    encoder = TorchEncoder.open(name)
    np.testing.assert_allclose(encoder(SENTENCES), encoder.model.encode(SENTENCES), atol=1e-5)
    counts = encoder.model.preprocess(SENTENCES)["attention_mask"].sum(1).tolist()
    *short, long = encoder.token_counts([*SENTENCES, "茶" * 500])
    assert short == counts and long > encoder.max_tokens


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--model", "bsae", "to be base, small, features, a folder, or a Hub id"),
        ("--model", "", "a folder, or a Hub id"),
        ("--model", "./gone/model", "got './gone/model'"),
        ("--model", "acme/absent", "set HF_ENDPOINT"),
        ("--model", "empty", "has no modules.json or config.json"),
        ("--model", "cut/model.safetensors", "is not an xlsim delta"),
        ("--model", "cut", "could not load the model cut"),
        ("--model", "foreign", "needs the custom module their_code.Encoder"),
        ("--device", "gpu", "cannot use the device gpu"),
        ("--device", "cuda:99", "cannot use the device cuda:99"),
    ],
)
def test_a_bad_model_or_device_gets_one_line(stock, tmp_path, monkeypatch, capsys, option, value, message):
    monkeypatch.chdir(tmp_path)
    for name in ("empty", "foreign"):
        Path(name).mkdir()
    Path("foreign/modules.json").write_text(json.dumps([{"type": "their_code.Encoder", "path": ""}]))
    Path(shutil.copytree(stock, "cut"), "model.safetensors").write_bytes(b"cut short")
    assert main(["compare", "我喝茶", "مەن چاي ئىچىمەن", option, value]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
