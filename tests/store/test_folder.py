"""Kills, damage, a full disk and other writers."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from shutil import copytree

import pytest

from xlsim_st.errors import InputError
from xlsim_st.runtime import shards
from xlsim_st.store import vectors
from xlsim_st.tasks.search import Index, parts

ROOT = Path(__file__).parents[2]
# Replaces a row, and dies without any clean-up at the step named in the second argument.
WRITER = """
import os, resource, sys
from tests.conftest import WordEncoder
from xlsim_st.errors import InputError
from xlsim_st.store import folder, vector_file
from xlsim_st.tasks.search import Index

def dying(step):
    return lambda *arguments: (step(*arguments), os._exit(9))

def spilt(database, settings):
    database.execute("PRAGMA cache_spill = 1")
    database.execute("PRAGMA cache_size = 1")
    database.execute("UPDATE rows SET cells = zeroblob(500000)")

rows = [{"id": 1, "text": "水"}]
if sys.argv[2] == "vectors":
    vector_file.append = dying(vector_file.append)
elif sys.argv[2] == "commit":
    folder.write_settings = dying(spilt)
else:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    Index(sys.argv[1], WordEncoder()).add(rows)
except InputError as error:
    sys.exit(str(error))
"""
posix = pytest.mark.skipif(os.name == "nt", reason="the writer limits its files with `resource`")


def write(folder, step):
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run(
        [sys.executable, "-c", WRITER, folder, step], env=env, capture_output=True, text=True
    )


def found(index, query="大山"):
    return [hit.text for hit in index.search(query, top=100)]


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / "index.sqlite")) as database:
        database.executescript(statement)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def vector_path(folder):
    (path,) = folder.glob("vectors-*")
    return path


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "问答 索引"


@pytest.fixture
def index(folder, encoder):
    index = Index(folder, encoder)
    index.add([{"id": 1, "text": "大山"}, "我来"])
    return index


@pytest.fixture
def old(folder):
    """Written by release 0.1.0 with the model "words"."""
    return copytree(ROOT / "tests/fixtures/index-format-1", folder)


def test_only_new_texts_are_encoded(index, encoder):
    encoder.encoded.clear()
    index.add([{"id": 1, "text": "大山", "note": "新"}, "我来", "好茶"])
    assert encoder.encoded == ["好茶"]
    assert index.search("大山")[0].fields == {"id": 1, "note": "新"}


@pytest.mark.parametrize("limit", [1, 100])
def test_adding_a_row_only_appends(folder, encoder, monkeypatch, limit):
    monkeypatch.setattr(vectors, "EXACT_LIMIT", limit)
    index = Index(folder, encoder)
    index.add([{"id": 1, "text": "大山"}, "我来"])
    path = vector_path(folder)
    before = path.read_bytes()
    index.add({"id": 1, "text": "好茶"})
    assert (vector_path(folder), path.read_bytes()[: len(before)]) == (path, before)
    assert path.stat().st_size == 1.5 * len(before)
    assert found(index, "好茶") == ["好茶", "我来"]


def test_replaced_vectors_do_not_pile_up(index, folder):
    size = vector_path(folder).stat().st_size
    for number in range(12):
        index.add({"id": 1, "text": f"书 {number}"})
        assert found(index, "书") == [f"书 {number}", "我来"]
        assert vector_path(folder).stat().st_size <= 2 * size


def test_an_index_is_compressed_as_it_grows_without_encoding_again(index, folder, encoder, monkeypatch):
    monkeypatch.setattr(vectors, "EXACT_LIMIT", 2)
    size = vector_path(folder).stat().st_size
    encoder.encoded.clear()
    index.add(["好茶"])
    assert encoder.encoded == ["好茶"] and vector_path(folder).stat().st_size < size / 2
    assert index.search("大山")[0].score == pytest.approx(1, abs=0.001)


def test_another_model_re_embeds_every_row_once(index, folder, word_encoder):
    other = word_encoder("other")
    with pytest.warns(UserWarning, match="another model's: re-embedding 1"):
        Index(folder, other).add({"id": 1, "text": "好茶"})
    other.encoded.clear()
    assert [hits[0].score for hits in Index(folder, other).search_many(["我来", "好茶"])] == [1, 1]
    assert sorted(other.encoded) == ["好茶", "我来"]


def test_another_preparation_re_embeds(index, monkeypatch):
    monkeypatch.setattr(parts, "PREPARATION", -1)
    with pytest.warns(UserWarning, match="another version's: re-embedding 2"):
        assert found(index) == ["大山", "我来"]


def test_an_open_index_sees_other_writers(index, folder, encoder):
    found(index)
    Index(folder, encoder).add(["好茶"])
    assert len(found(index)) == 3
    Index(folder, encoder).remove(1)
    assert sorted(found(index)) == ["好茶", "我来"]


def test_writers_lose_no_rows_and_readers_go_on(index, folder, word_encoder):
    def work(writer):
        for number in range(5):
            (index if number % 2 else Index(folder, word_encoder())).add([f"书 {writer} {number}"])
            assert found(index)[0] == "大山"

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, "abc"))
    assert len(index) == len(found(index)) == 17


@posix
@pytest.mark.parametrize("step", ["vectors", "commit"])
def test_a_kill_leaves_the_old_index_whole(index, folder, encoder, step):
    assert write(folder, step).returncode == 9
    assert found(Index(folder, encoder)) == ["大山", "我来"]
    index.add(["新书"])
    assert found(Index(folder, encoder), "新书")[0] == "新书"
    assert len(files(folder)) == 2


@posix
@pytest.mark.parametrize(("room", "name"), [(100, ".npy"), (1200, ".bin"), (5000, "index.sqlite")])
def test_no_room_names_the_file_and_loses_nothing(index, folder, encoder, room, name):
    (line,) = write(folder, str(room)).stderr.splitlines()
    assert line.startswith("could not write") and f"{name}: " in line
    assert found(Index(folder, encoder)) == ["大山", "我来"]


@pytest.mark.parametrize(
    ("model", "last", "encoded"), [("words", "狗", 1), ("other", "狗", 3), ("words", "鱼", 3)]
)
def test_an_interrupted_job_resumes_unless_its_input_or_model_changed(
    folder, word_encoder, monkeypatch, model, last, encoded
):
    class Interrupted(word_encoder):
        def embed_batch(self, texts):
            if self.encoded:
                raise KeyboardInterrupt
            return super().embed_batch(texts)

    monkeypatch.setattr(shards, "SHARD", 2)
    first = word_encoder()
    first.embed_batch = Interrupted().embed_batch
    with pytest.raises(KeyboardInterrupt):
        Index(folder, first).add(["书", "茶", "狗"])
    index = Index(folder, second := word_encoder(model))
    index.add(["书", "茶", last])
    assert len(second.encoded) == encoded
    assert [hits[0].score for hits in index.search_many(["书", last])] == [1, 1]


@pytest.mark.parametrize("call", [found, lambda index: index.add(["我来"])])
@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(path.read_bytes()[::-1]),
        lambda path: run_sql(path.parent, "DROP TABLE words"),
        lambda path: run_sql(path.parent, "INSERT INTO removed VALUES (1)"),
    ],
)
def test_vectors_and_words_are_rebuilt(index, folder, encoder, damage, call):
    damage(vector_path(folder))
    with pytest.warns(UserWarning, match="are (missing|damaged): re-embedding 2"):
        call(Index(folder, encoder))
    assert found(index) == ["大山", "我来"]


def test_other_files_in_the_folder_stay(index, folder):
    (folder / "vectors-notes.txt").write_text("mine")
    index.add(["好茶"])
    assert (folder / "vectors-notes.txt").read_text() == "mine"


def test_an_open_index_notices_damage(index, folder):
    found(index)
    vector_path(folder).write_bytes(b"")
    with pytest.warns(UserWarning, match="are damaged"):
        assert found(index) == ["大山", "我来"]


@pytest.mark.parametrize("call", [found, lambda index: index.add(["好茶"])])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (b"", "emptied"),
        (b"not a database", "cannot be read"),
        (None, "is missing"),
        ("PRAGMA user_version = 3", "format 2, got 3; upgrade"),
        ("DELETE FROM rows WHERE number = 1", "holds 1 row"),
        ("DROP TABLE rows", "cannot be read"),
        ("DELETE FROM settings", "setting model is damaged"),
        ("UPDATE settings SET value = 'x' WHERE name = 'vectors'", "setting vectors is damaged"),
        ("DELETE FROM sources", "sources is damaged"),
        ("UPDATE rows SET cells = '[]'", "row 1 is damaged"),
        ("UPDATE rows SET cells = NULL", "row 1 is damaged"),
        ("UPDATE rows SET cells = replace(cells, '山', '水')", "row 1 is damaged"),
        ("""UPDATE rows SET searched = '["x"]'""", "row 1 is damaged"),
    ],
)
def test_what_cannot_be_rebuilt_is_refused_and_kept(index, folder, encoder, damage, message, call):
    if isinstance(damage, str):
        run_sql(folder, damage)
    elif damage is None:
        (folder / "index.sqlite").unlink()
    else:
        (folder / "index.sqlite").write_bytes(damage)
    before = files(folder)
    with pytest.raises(InputError, match=message):
        call(Index(folder, encoder))
    assert files(folder) == before


def test_a_damaged_row_can_be_replaced(index, folder, encoder):
    run_sql(folder, "UPDATE rows SET cells = '{' WHERE number = 1")
    Index(folder, encoder).add({"id": 1, "text": "大山"})
    assert found(index) == ["大山", "我来"]


@pytest.mark.parametrize("model", ["words", "other"])
def test_format_1_is_migrated_whole(old, word_encoder, model):
    before = files(old)
    assert (len(Index(old)), Index(old).model, Index(old).is_memory, files(old)) == (4, "words", True, before)
    index = Index(old, word_encoder(model))
    with pytest.warns(UserWarning, match="re-embedding 4"):
        hits = [hits[0] for hits in index.search_many(["چوڭ تاغ", "好茶", "新书", "小猫"])]
    assert {(hit.score, hit.source) for hit in hits} == {(1, "(format 1)")}
    assert [hit.fields for hit in hits[1:]] == [
        {"ug": "ياخشى چاي"},
        {"答案": "我来"},
        {"id": 7, "tags": ["a", None]},
    ]
    assert vector_path(old).suffix == ".bin"
    index.add({"id": 7, "text": "小狗"})
    index.add({"问题": "新书", "答案": "你去"})
    assert len(index) == 4


def test_format_1_gives_up_a_row_without_a_model(old, encoder):
    assert Index(old).remove([2, "新书"]) == 2
    with pytest.warns(UserWarning, match="re-embedding 2"):
        assert len(found(Index(old, encoder))) == 2


@posix
@pytest.mark.parametrize("step", ["vectors", "commit"])
def test_a_killed_migration_leaves_format_1_as_it_was(old, encoder, step):
    before = files(old)
    assert write(old, step).returncode == 9
    assert len(Index(old)) == 4
    assert {path.name: path.read_bytes() for path in map(old.joinpath, before)} == before
    with pytest.warns(UserWarning, match="re-embedding 4"):
        assert found(Index(old, encoder))[0] == "大山"
    assert len(files(old)) == 2
