import copy
import json
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import ModelCard

from tests.models.processes import SENTENCES, environment, python
from tests.publish.loopback import READER, WRITER

BASE, SMALL, FEATURES = [("model", f"acme/xlsim-zh-ug{end}") for end in ("", "-small", "-features")]
DATASET = ("dataset", "acme/xlsim-zh-ug-pairs")
OURS = [DATASET, BASE, SMALL, FEATURES]
PUBLISH = "publish --org acme"


@pytest.fixture(scope="module")
def published(owner, hub):
    status, out, err = owner(PUBLISH)
    assert (status, out.count(": published")) == (0, 4), err
    return {key: hub.repositories[key] for key in OURS}


@pytest.fixture
def scratch_hub(hub, published, monkeypatch):
    """The Hub after publishing, with whatever the test changes on it undone afterwards."""
    monkeypatch.setattr(hub, "repositories", copy.deepcopy(hub.repositories))
    return hub.repositories


@pytest.fixture(scope="module")
def found(published, hub, tmp_path_factory):
    home = tmp_path_factory.mktemp("user")
    (home / "cards.json").write_text(json.dumps([r.files["README.md"].decode() for r in published.values()]))
    env = environment(home, without=["xlsim_st", "training", "hub_card"], **hub.settings())
    python(Path(__file__).with_name("user.py"), json.dumps(SENTENCES), WRITER, env=env, cwd=home)
    return json.loads((home / "found.json").read_bytes())


@pytest.mark.parametrize(
    ("use", "name"),
    [
        ("base", "base"),
        ("small", "small"),
        ("features", "features"),
        ("features saved", "features"),
        ("processes", "base"),
        ("offline", "base"),
    ],
)
def test_a_user_without_the_package_gets_our_vectors(found, models, use, name):
    np.testing.assert_allclose(found[use], models[name].encode(SENTENCES), atol=1e-5)


def test_a_user_loads_every_config_and_split(found):
    assert all(list(splits) == ["train", "validation", "test"] for splits in found["columns"].values())
    assert found["columns"]["pairs"]["test"][:3] == ["zh", "ug", "label"]
    assert "label" not in found["columns"]["parallel"]["test"]


def test_a_user_fine_tunes_and_pushes(found, owner):
    assert not np.allclose(found["tuned"], found["base"], atol=1e-3)
    np.testing.assert_allclose(found["tuned pushed"], found["tuned"], atol=1e-5)
    assert "are stale" in owner("xlsim compare 茶 چاي --model acme/tuned")[2]


def test_a_mirror_serves_everything(found, hub):
    assert any(path.startswith("/upstream/tiny/resolve/") for path in hub.requests)
    assert [url for url in hub.strays if not url.startswith("http://datasets-server.127.0.0.1")] == []


@pytest.mark.parametrize(("name", "key"), [("base", BASE), ("features", FEATURES)])
def test_the_command_takes_a_hub_id_and_needs_no_hub_for_a_built_model(published, owner, hub, name, key):
    by_id = owner(f"xlsim compare 茶 چاي --json --model {key[1]}")
    asked = len(hub.requests)
    status, out, err = owner(f"xlsim compare 茶 چاي --json --model {name}")
    assert by_id[:2] == [0, out] and "warning" not in by_id[2]
    assert (status, err, len(hub.requests)) == (0, "", asked)


def test_the_cards_carry_the_results_and_thresholds(published):
    card = ModelCard(published[BASE].files["README.md"].decode())
    assert (card.data.language, card.data.license) == (["zh", "ug"], "apache-2.0")
    assert (card.data.base_model, card.data.datasets) == ("sentence-transformers/LaBSE", [DATASET[1]])
    results = {result.metric_name: result.metric_value for result in card.data.eval_results}
    assert results == {"Written pairs: cosine": 91.1, "Written pairs: verdict": 91.1}
    assert "| Written pairs: cosine | 360 | 60.0 (58.0–62.0) | 91.1 (89.1–93.1) |\n" in card.text
    assert "| 0.32 to 0.64 |" in card.text and "threshold, 0.71," in card.text
    assert (Path(__file__).parents[2] / "hub_card/model/failures.md").read_text("utf-8") in card.text
    assert b"| 93.1 (" in published[SMALL].files["README.md"]
    assert "NOTICE" in published[BASE].files and "builder/builder.py" in published[DATASET].files


def test_a_second_run_from_an_empty_cache_changes_nothing(published, owner):
    status, out, _ = owner(PUBLISH, cache="another")
    assert (status, out.count(": unchanged")) == (0, 4)
    assert [repository.commits for repository in published.values()] == [1] * 4


def test_a_later_run_mends_only_what_differs(scratch_hub, published, owner):
    scratch_hub[SMALL].files |= {"README.md": b"---\n{}\n---\n", "3_Dense/config.json": b"{}"}
    assert owner(PUBLISH)[0] == 0
    assert [scratch_hub[key].commits for key in OURS] == [1, 1, 2, 1]
    assert scratch_hub[SMALL].files == published[SMALL].files


def test_private_repositories(scratch_hub, owner):
    for key in OURS:
        del scratch_hub[key]
    assert owner(f"{PUBLISH} --private")[0] == 0
    assert all(scratch_hub[key].private and scratch_hub[key].commits == 1 for key in OURS)


def test_a_dry_run_writes_and_lists_the_same_files_without_the_hub(published, owner, hub, home):
    (home / "dist/hub/xlsim-zh-ug/config.json").unlink()
    asked = len(hub.requests)
    status, out, _ = owner(f"{PUBLISH} --dry-run", token="")
    assert (status, len(hub.requests)) == (0, asked)
    for (_, name), repository in published.items():
        for file in repository.files.keys() - {".gitattributes"}:
            assert f"  {file}\n" in out
            assert (home / "dist/hub" / Path(name).name / file).read_bytes() == repository.files[file]


@pytest.mark.parametrize(
    ("line", "token", "message"),
    [
        (PUBLISH, "", "no Hub token was found: run `hf auth login`"),
        (PUBLISH, "expired", "the token was not accepted"),
        (PUBLISH, READER, "a token that can write"),
        ("publish --org others", WRITER, "check --org"),
        ("publish --org acme/model", WRITER, "expected --org"),
        (f"{PUBLISH} --private", WRITER, "is public already"),
    ],
)
def test_a_refusal_comes_before_any_work(published, owner, home, line, token, message):
    status, _, err = owner(line, token=token, cache="unused")
    assert status == 2 and message in err
    assert not (home / "unused").exists()


@pytest.mark.parametrize(("old", "new"), [('"small"', '"other"'), ('"fingerprint": "', '"fingerprint": "0')])
def test_results_of_other_models_are_not_published(published, owner, home, old, new):
    results = (home / "quality.json").read_text()
    (home / "quality.json").write_text(results.replace(old, new))
    status, _, err = owner(PUBLISH)
    (home / "quality.json").write_text(results)
    assert status == 2 and "run `python -m training.benchmark`" in err
