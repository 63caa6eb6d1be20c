import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
from filelock import FileLock

from tests.models.processes import SENTENCES
from xlsim_st.errors import InputError
from xlsim_st.models import cache, shipped
from xlsim_st.models.delta import Delta
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.text import spelling

KEY, NEXT = "a" * 16, "b" * 16


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("XLSIM_CACHE", str(tmp_path / "xlsim"))
    return tmp_path / "xlsim" / "models"


def folders(models):
    return {path.name for path in models.iterdir() if path.is_dir()}


def build(slot, key, backend="onnx"):
    return cache.folder_of(cache.Entry(slot, key, backend), lambda folder: folder.mkdir())


def test_the_key_is_of_the_delta_and_the_spelling_rules(deltas, tmp_path, monkeypatch):
    key = shipped.key(deltas / "base.safetensors")
    assert shipped.key(shutil.copy(deltas / "base.safetensors", tmp_path / "moved.safetensors")) == key
    assert shipped.key(deltas / "features.safetensors") != key
    monkeypatch.setattr(spelling, "rules", lambda: [("a", "b")])
    assert shipped.key(deltas / "base.safetensors") != key


def test_only_superseded_copies_go(models):
    released = [f"base-{KEY}", f"base-{KEY}-onnx-87c1732a", f"{KEY}-onnx-87c1732a"]
    others = {f"small-{KEY}", f"base-{NEXT}", "base-notes", f"my-base-{KEY}"}
    for name in (*released, *others):
        (models / name).mkdir(parents=True)
        (models / f"{name}.lock").touch()
    build("base", NEXT)
    assert folders(models) == {*others, f"base-{NEXT}-onnx"}
    assert not any((models / f"{name}.lock").exists() for name in released)


def test_a_copy_that_another_process_holds_is_left(models):
    with FileLock(f"{build('base', KEY)}.lock"):
        build("base", NEXT)
    assert len(folders(models)) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a folder whose files are open")
@pytest.mark.parametrize("backend", ["onnx", "torch"])
def test_a_loaded_model_outlives_its_copy(deltas, tmp_path, models, backend):
    path = shutil.copy(deltas / "base.safetensors", tmp_path / "base.safetensors")
    running = open_encoder(path, backend=backend)
    expected, old = running(SENTENCES), folders(models)
    replace(Delta.load(path), layers=(1,)).save(path)
    assert open_encoder(path, backend=backend).fingerprint != running.fingerprint
    assert not old & folders(models)
    np.testing.assert_array_equal(running(SENTENCES), expected)


def test_a_users_delta_does_not_displace_the_shipped_one(deltas, tmp_path, models):
    replace(Delta.load(deltas / "base.safetensors"), layers=(1,)).save(tmp_path / "base.safetensors")
    open_encoder("base", "cpu"), open_encoder(tmp_path / "base.safetensors", "cpu")
    assert len(folders(models)) == 2


def test_a_copy_discarded_while_it_is_read_is_built_again():
    seen = []

    def read(folder):
        seen.append(folder.exists())
        if len(seen) == 1:
            folder.rmdir()
            raise InputError("gone")

    cache.opened(cache.Entry("base", KEY, "onnx"), lambda folder: folder.mkdir(), read)
    assert seen == [True, True]


def test_the_default_place_is_the_systems_and_the_former_one_is_cleared(tmp_path, monkeypatch):
    monkeypatch.delenv("XLSIM_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "former"))
    monkeypatch.setattr(cache, "user_cache_path", lambda name, appauthor: tmp_path / "Caches" / name)
    (former := tmp_path / "former/xlsim/models" / f"base-{KEY}").mkdir(parents=True)
    assert build("base", NEXT).parent == tmp_path / "Caches/xlsim/models"
    assert not former.exists()


def test_a_cache_that_cannot_be_written_is_named(models):
    models.parent.touch()
    with pytest.raises(InputError, match="set XLSIM_CACHE"):
        build("base", KEY)
