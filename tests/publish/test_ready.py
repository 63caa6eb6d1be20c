"""The package on a new machine, once its owner has published."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.models.processes import SENTENCES, environment, python
from tests.publish.loopback import BASE, READER, SMALL

USER = """
import json, sys
from pathlib import Path
from xlsim_st.models import shipped
from xlsim_st.runtime.encoders import open_encoder

shipped.DELTAS, sentences = Path(sys.argv[1]), json.loads(sys.argv[2])
encoder = open_encoder(sys.argv[3], "cpu")
readings = encoder.read(sentences, [1])
assert encoder.calibration and bool(encoder.judge_file) == ("small" in sys.argv[3])
print(json.dumps([each.vector.tolist() for each in readings]))
"""


@pytest.fixture
def use(scratch_hub, hub, home, models, tmp_path):
    """Opens a model with a token and no torch. Gives the files fetched, and the requests with the token."""

    def run(model, **settings):
        hub.requests.clear(), hub.with_token.clear()
        settings = hub.settings() | {"HF_TOKEN": READER} | settings
        env = environment(tmp_path, without=["torch"], path=[Path(__file__).parents[2]], **settings)
        vectors = json.loads(python("-c", USER, home / "deltas", json.dumps(SENTENCES), model, env=env))
        expected = models["small" if "small" in model else "base"].encode(SENTENCES)
        assert (np.array(vectors) * expected).sum(axis=1).min() > 0.999
        fetched = [path.split("/", 5) for path in hub.requests if "/resolve/" in path]
        return {f"{parts[1]}:{parts[5]}" for parts in fetched}, hub.with_token

    return run


@pytest.fixture
def empty_hub_cache(home):
    shutil.rmtree(home / "hf" / "hub", ignore_errors=True)


def test_the_record_names_the_repository_revision_and_hashes(published, home):
    record = json.loads((home / "deltas" / "ready.json").read_bytes())["base"]
    assert (record["repository"], record["revision"]) == (BASE[1], published[BASE].sha)
    files = published[BASE].files
    assert record["sha256"] == {name: hashlib.sha256(files[name]).hexdigest() for name in record["sha256"]}
    assert {"xlsim/model.onnx", "model.safetensors"} < record["sha256"].keys()


def test_the_recorded_revision_is_fetched_in_place_of_the_backbone(use, scratch_hub):
    scratch_hub[BASE].commit({"xlsim/model.onnx": b"a later one"})
    names = ("model.onnx", "model.onnx_data", "tokenizer.json", "xlsim_onnx.json")
    assert use("base") == ({f"acme:xlsim/{name}" for name in names}, [])
    assert use("base") == (set(), [])


@pytest.mark.parametrize("fault", ["gone", "private", "other bytes"])
def test_where_that_fails_the_model_is_built(use, scratch_hub, hub, monkeypatch, fault):
    if fault == "gone":
        del scratch_hub[BASE]
    elif fault == "private":
        scratch_hub[BASE].private = True
    else:
        resolve = hub._resolve

        def altered(repository, name, path, body):
            status, content, headers = resolve(repository, name, path, body)
            return status, content[::-1] if path == "xlsim/model.onnx" else content, headers

        monkeypatch.setattr(hub, "_resolve", altered)
    fetched, with_token = use("base")
    assert "upstream:model.safetensors" in fetched and not with_token


def test_a_record_of_another_model_is_not_used(use, home):
    path = home / "deltas" / "ready.json"
    path.write_text(path.read_text().replace('"key": "', '"key": "0'))
    assert not [file for file in use("base")[0] if file.startswith("acme")]


def test_a_public_id_runs_without_torch_or_token_and_then_offline(use):
    fetched, with_token = use(SMALL[1])
    assert "acme:model.safetensors" not in fetched and not with_token
    assert use(SMALL[1], HF_HUB_OFFLINE="1") == (set(), [])


@pytest.mark.parametrize("state", ["private", "gated"])
def test_a_closed_id_loads_with_the_token(use, scratch_hub, state):
    setattr(scratch_hub[BASE], state, True)
    assert use(BASE[1])[1]


@pytest.mark.parametrize("model", ["base --backend torch", "features", f"{BASE[1]} --backend torch"])
def test_torch_needs_no_backbone_and_sends_no_token(published, owner, hub, empty_hub_cache, tmp_path, model):
    hub.requests.clear(), hub.with_token.clear()
    status, out, err = owner(f"xlsim compare 茶 چاي --model {model}", cache=tmp_path)
    assert status == 0, err
    assert not hub.with_token and not [path for path in hub.requests if "upstream" in path or "onnx" in path]


def test_a_private_id_loads_on_torch_or_says_to_log_in(scratch_hub, owner, empty_hub_cache):
    scratch_hub[BASE].private = True
    line = f"xlsim compare 茶 چاي --model {BASE[1]} --backend torch"
    assert "hf auth login" in owner(line, token="")[2]
    assert owner(line, token=READER)[0] == 0


def test_an_export_left_over_from_before_a_fine_tuning_is_not_used(scratch_hub, owner):
    weights = scratch_hub[BASE].files["model.safetensors"]
    scratch_hub[BASE].commit({"model.safetensors": weights[:-4] + bytes(4)})
    assert "were fitted on other weights" in owner(f"xlsim compare 茶 چاي --model {BASE[1]}")[2]
