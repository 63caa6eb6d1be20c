import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from xlsim_st.errors import InputError
from xlsim_st.runtime import shards
from xlsim_st.store import vectors as search
from xlsim_st.store.index import IndexFolder
from xlsim_st.store.rows import Entry

# Adds a row, and dies without any clean-up on reaching the step named in the second argument.
KILLED_WRITER = """
import os, sys
from pathlib import Path
from tests.conftest import WordEncoder
from xlsim_st.store import index, rows
from xlsim_st.store.vectors import Vectors

def commit(self, *arguments):
    self._database.execute("PRAGMA cache_size = 1")
    self._database.execute("UPDATE rows SET cells = zeroblob(500000)")
    os._exit(9)

if sys.argv[2] == "vectors":
    Vectors.write = lambda self, file: (file.write(b"half"), file.flush(), os._exit(9))
else:
    rows.Rows.commit = commit
index.IndexFolder(Path(sys.argv[1])).add([rows.Entry("1", {"t": "好茶"}, ["t"])], WordEncoder(), "words")
"""


def entries(*texts, id_=None):
    return [Entry(id_, {"t": text}, ["t"]) for text in texts]


def found(index, encoder, query="大山"):
    return [hit.text for hit in index.search([query], encoder, encoder.name, top=100)[0]]


@pytest.fixture
def index(tmp_path, encoder):
    folder = IndexFolder(tmp_path / "问答 索引")
    folder.add(entries("大山", id_="1") + entries("我来"), encoder, "words")
    return folder


def test_unchanged_rows_are_not_encoded_again(index, encoder):
    encoder.encoded.clear()
    assert index.add(entries("大山", id_="1") + entries("我来", "好茶"), encoder, "words") == (1, 0, 3)
    assert encoder.encoded == ["好茶"]


def test_rows_that_share_an_id_are_kept_and_replaced_together(index, encoder):
    assert index.add(entries("好茶", "新书", id_="1"), encoder, "words") == (2, 1, 3)
    assert index.add(entries("小猫", id_="1"), encoder, "words") == (1, 2, 2)
    assert sorted(found(index, encoder)) == ["小猫", "我来"]


def test_a_compressed_index_takes_replacements(index, encoder, monkeypatch):
    monkeypatch.setattr(search, "EXACT_LIMIT", 2)
    index.add(entries("好茶"), encoder, "words")
    index.add(entries("小猫", id_="1"), encoder, "words")
    assert found(index, encoder, "小猫")[0] == "小猫"
    assert "大山" not in found(index, encoder)


def test_another_model_re_embeds_every_row_once(index, word_encoder):
    other = word_encoder("other")
    with pytest.warns(UserWarning, match="another model's: re-embedding 2"):
        assert index.search(["大山"], other, "other", top=1)[0][0].score == 1
    other.encoded.clear()
    assert found(IndexFolder(index.folder), other)[0] == "大山"
    assert (other.encoded, index.model()) == (["大山"], "other")


def test_adding_under_another_model_mixes_no_vectors(index, word_encoder):
    other = word_encoder("other")
    with pytest.warns(UserWarning, match="re-embedding 1"):
        index.add(entries("好茶", id_="1"), other, "other")
    assert [hits[0].score for hits in index.search(["我来", "好茶"], other, "other", top=1)] == [1, 1]


def test_an_open_index_sees_later_writes(index, encoder):
    found(index, encoder)
    IndexFolder(index.folder).add(entries("好茶"), encoder, "words")
    assert len(found(index, encoder)) == 3


def test_writers_lose_no_rows_and_readers_go_on(index, word_encoder):
    def work(writer):
        for number in range(5):
            IndexFolder(index.folder).add(entries(f"书 {writer} {number}"), word_encoder(), "words")
            assert found(IndexFolder(index.folder), word_encoder())[0] == "大山"

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, "abc"))
    assert len(index) == len(found(index, word_encoder())) == 17


@pytest.mark.parametrize("step", ["vectors", "commit"])
def test_a_kill_leaves_the_old_index_whole(index, encoder, step):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", KILLED_WRITER, index.folder, step]
    assert subprocess.run(command, cwd=root, env=os.environ | {"PYTHONPATH": str(root)}).returncode == 9
    assert found(index, encoder) == ["大山", "我来"]
    index.add(entries("新书"), encoder, "words")
    assert len([path for path in index.folder.iterdir() if not path.name.startswith("index.")]) == 1


@pytest.mark.parametrize(
    ("model", "last", "encoded"), [("words", "狗", 1), ("other", "狗", 3), ("words", "鱼", 3)]
)
def test_an_interrupted_job_resumes_unless_its_input_or_model_changed(
    tmp_path, word_encoder, monkeypatch, model, last, encoded
):
    class Interrupted(word_encoder):
        def embed_batch(self, texts):
            if self.encoded:
                raise KeyboardInterrupt
            return super().embed_batch(texts)

    monkeypatch.setattr(shards, "SHARD", 2)
    index, first = IndexFolder(tmp_path), word_encoder()
    first.embed_batch = Interrupted().embed_batch
    with pytest.raises(KeyboardInterrupt):
        index.add(entries("书", "茶", "狗"), first, "words")
    index.add(entries("书", "茶", last), second := word_encoder(model), model)
    assert len(second.encoded) == encoded
    assert [hits[0].score for hits in index.search(["书", last], second, model, top=1)] == [1, 1]


def test_damaged_vectors_are_named_and_can_be_rebuilt(index, encoder):
    (path,) = index.folder.glob("*.faiss")
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="faiss is damaged: delete it"):
        found(index, encoder)
    path.unlink()
    with pytest.warns(UserWarning, match="are missing"):
        assert found(index, encoder) == ["大山", "我来"]


def test_a_later_format_and_a_damaged_database_are_refused(index):
    with closing(sqlite3.connect(index.folder / "index.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="format 1, got 2; upgrade"):
        len(index)
    (index.folder / "index.sqlite").write_text("not a database")
    with pytest.raises(InputError, match="index.sqlite: cannot be read"):
        len(index)


def test_blank_and_overlong_rows_are_reported(index, encoder):
    with pytest.warns(UserWarning) as caught:
        assert index.add(entries(" ", "好茶" * 40), encoder, "words").written == 1
    assert ["no text" in str(caught[0].message), "first 64 tokens" in str(caught[1].message)] == [True, True]
