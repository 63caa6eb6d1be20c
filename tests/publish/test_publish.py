import json
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import ModelCard

from tests.models.processes import SENTENCES, environment, python
from tests.publish.loopback import BASE, DATASET, FEATURES, OURS, PUBLISH, READER, SMALL, WRITER, oid
from training.publish.hub import MANIFEST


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
    assert "were fitted on other weights" in owner("xlsim compare 茶 چاي --model acme/tuned")[2]


def test_a_mirror_serves_everything(found, hub):
    assert any(path.startswith("/upstream/tiny/resolve/") for path in hub.requests)
    assert [url for url in hub.strays if not url.startswith("http://datasets-server.127.0.0.1")] == []


@pytest.mark.parametrize(("name", "key"), [("base", BASE), ("features", FEATURES)])
def test_the_command_takes_a_hub_id_and_needs_no_hub_for_a_built_model(published, owner, hub, name, key):
    by_id = owner(f"xlsim compare 茶 چاي --json --model {key[1]}")
    owner(f"xlsim compare 茶 چاي --model {name}")
    asked = len(hub.requests)
    status, out, err = owner(f"xlsim compare 茶 چاي --json --model {name}")
    assert by_id[:2] == [0, out]
    assert (status, "happens once" in err, len(hub.requests)) == (0, False, asked)


def test_the_cards_carry_the_results_and_thresholds(published):
    card = ModelCard(published[BASE].files["README.md"].decode())
    assert (card.data.language, card.data.license) == (["zh", "ug"], "apache-2.0")
    assert (card.data.base_model, card.data.datasets) == ("sentence-transformers/LaBSE", [DATASET[1]])
    results = {result.metric_name: result.metric_value for result in card.data.eval_results}
    assert results == {"Written pairs: cosine": 91.1, "Scored by people": 91.1}
    assert "| Written pairs: cosine | 360 | 60.0 (58.0–62.0) | 91.1 (89.1–93.1) |\n" in card.text
    assert "| 0.32 to 0.64 |" in card.text and "threshold, 0.71," in card.text
    assert (Path(__file__).parents[2] / "hub_card/model/failures.md").read_text("utf-8") in card.text
    assert b"| 93.1 (" in published[SMALL].files["README.md"]
    assert b"caught | 360 | 77.0 (75.0" in published[SMALL].files["README.md"]
    assert "77.0" not in card.text  # they are of other weights
    assert "judge.safetensors" in published[SMALL].files
    assert "NOTICE" in published[BASE].files and "builder/builder.py" in published[DATASET].files


def test_a_second_run_from_an_empty_cache_changes_nothing(published, owner):
    status, out, _ = owner(PUBLISH, cache="another")
    assert (status, out.count(": unchanged")) == (0, 4)
    assert [repository.commits for repository in published.values()] == [1] * 4


EDITS = {"README.md": b"---\n{}\n---\nOur own words", "notes.txt": b"mine"}


def test_a_later_run_replaces_and_deletes_only_its_own_files(scratch_hub, published, owner):
    earlier = {"README.md": b"---\n{}\n---\n", "3_Dense/model.safetensors": b"old"}
    manifest = json.loads(published[SMALL].files[MANIFEST])
    manifest |= {name: {"hash": oid(name, content)} for name, content in earlier.items()}
    scratch_hub[SMALL].commit(earlier | {MANIFEST: json.dumps(manifest).encode()})
    assert owner(PUBLISH)[0] == 0
    assert [scratch_hub[key].commits for key in OURS] == [1, 1, 3, 1]
    assert scratch_hub[SMALL].files == published[SMALL].files


def test_it_stops_at_what_someone_else_wrote(scratch_hub, published, owner):
    scratch_hub[DATASET].commit({"README.md": None})
    scratch_hub[FEATURES].commit(EDITS)
    status, _, err = owner(PUBLISH)
    assert status == 2 and f"{FEATURES[1]}: README.md, notes.txt\n" in err
    assert [scratch_hub[key].commits for key in OURS] == [2, 1, 1, 2]

    assert owner(f"{PUBLISH} --keep")[0] == 0
    assert scratch_hub[FEATURES].files == published[FEATURES].files | EDITS
    assert scratch_hub[DATASET].files == published[DATASET].files
    assert owner(PUBLISH)[0] == 2

    assert owner(f"{PUBLISH} --overwrite")[0] == 0
    assert scratch_hub[FEATURES].files == published[FEATURES].files


def test_a_commit_made_during_the_upload_survives(scratch_hub, hub, owner, monkeypatch):
    scratch_hub[BASE].commit({"README.md": None})
    monkeypatch.setattr(hub, "before_commit", lambda repository: repository.commit(EDITS))
    status, _, err = owner(PUBLISH)
    assert status == 2 and "someone else committed to it meanwhile" in err
    assert scratch_hub[BASE].files["README.md"] == EDITS["README.md"]


@pytest.mark.parametrize(("option", "default"), [("--private", "public"), ("", "private")])
def test_private_repositories_are_not_recorded(scratch_hub, hub, home, owner, monkeypatch, option, default):
    monkeypatch.setattr(hub, "default_visibility", default)
    for key in OURS:
        del scratch_hub[key]
    assert owner(f"{PUBLISH} {option}")[0] == 0
    assert all(scratch_hub[key].private and scratch_hub[key].commits == 1 for key in OURS)
    assert json.loads((home / "deltas" / "ready.json").read_bytes()) == {}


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
