import copy
import json
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.models.processes import environment
from tests.publish.loopback import OURS, PUBLISH, WRITER, Hub, Repository
from training.benchmark import verdicts
from training.tiny_delta import tiny_delta
from xlsim_st.models.delta import Delta
from xlsim_st.models.fingerprint import fingerprint
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.models.loading import load


@pytest.fixture(scope="session")
def hub():
    with Hub() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("owner")


@pytest.fixture(scope="session")
def models(home, hub):
    """The tiny models as loaded here. The owner gets their deltas and results, and the Hub their backbone."""
    base = Delta.load(tiny_delta(home, folded=True))
    deltas = {
        "base": base,
        "features": Delta.load(tiny_delta(home, prefix=True, folded=True)),
        "small": replace(base, tensors=base.tensors | {"fold.matrix": base.tensors["fold.matrix"][:, :20]}),
    }
    backbone = Repository(files={path.name: path.read_bytes() for path in (home / "backbone").iterdir()})
    hub.repositories["model", "upstream/tiny"] = backbone
    loaded = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XLSIM_CACHE", str(home / "reference"))
        for name, delta in deltas.items():
            delta.save(home / f"{name}.safetensors")
            loaded[name] = load(home / f"{name}.safetensors", "cpu")
            remote = replace(delta.backbone, name="upstream/tiny", revision=backbone.sha)
            replace(delta, backbone=remote).save(home / "deltas" / f"{name}.safetensors")

    judge = JudgeFile(fingerprint(loaded["small"]), (1,), {"weight": np.ones(2)})  # only to be carried
    judge.save(home / "deltas" / "small.judge.safetensors")

    def measures(value, *keys):
        return {key: {"value": value, "low": value - 2, "high": value + 2, "n": 360} for key in keys}

    results = {"LaBSE": {"measures": measures(60.0, "written_cosine")}}
    for value, (name, model) in enumerate(loaded.items(), 91):
        results[name] = {
            "calibration": {"cosine": 0.64},
            "fingerprint": fingerprint(model),
            "measures": measures(value + 0.123, "written_cosine", "usts", "unlisted"),
        }
    titles = {"written_cosine": "Written pairs: cosine", "usts": "Scored by people"}
    (home / "quality.json").write_text(json.dumps({"split": "test", "models": results, "titles": titles}))
    judged = {name: results["small"] | {"judge": measures(77.0, *verdicts.TITLES)} for name in loaded}
    (home / "judge.json").write_text(json.dumps({"models": judged}))
    return loaded


@pytest.fixture(scope="session")
def owner(home, hub, models):
    """Runs `publish` or `xlsim` against the loopback Hub, and returns (status, stdout, stderr)."""
    env = environment(home, path=[Path(__file__).parents[2]], **hub.settings())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, Path(__file__).with_name("owner.py")]
    with subprocess.Popen(command, env=env, cwd=home, text=True, **pipes) as process:

        def run(line, token=WRITER, cache="xlsim"):
            settings = {"HF_TOKEN": token, "XLSIM_CACHE": str(home / cache)}
            print(json.dumps([line.split(), settings]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


@pytest.fixture(scope="session")
def published(owner, hub):
    status, out, err = owner(PUBLISH)
    assert (status, out.count(": published")) == (0, 4), err
    return {key: hub.repositories[key] for key in OURS}


@pytest.fixture
def scratch_hub(hub, home, published, monkeypatch):
    """The Hub after publishing, with whatever the test changes on it undone afterwards."""
    monkeypatch.setattr(hub, "repositories", copy.deepcopy(hub.repositories))
    record = (home / "deltas" / "ready.json").read_bytes()
    yield hub.repositories
    (home / "deltas" / "ready.json").write_bytes(record)
