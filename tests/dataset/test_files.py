import zipfile
from dataclasses import replace

import polib
import pytest

from hub_card.dataset.catalogues import Message, package_messages
from tests.dataset.tiny_corpora import PAIRS, tiny_corpora
from xlsim_st.errors import InputError

NAME = "flores200/uig.dev"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("XLSIM_CACHE", str(tmp_path / "cache"))
    return tiny_corpora(tmp_path / "corpora")


@pytest.mark.parametrize("fetched", [False, True])
def test_a_changed_file_is_refused_and_not_cached(files, tmp_path, fetched):
    (files.data_dir / NAME).write_text("something else")
    with pytest.raises(InputError, match="uig.dev: expected SHA-256"):
        (replace(files, data_dir=None) if fetched else files).lines(NAME)
    assert not list(tmp_path.glob("cache/**/uig.dev"))


def test_a_file_is_fetched_once(files):
    fetching = replace(files, data_dir=None)
    assert fetching.lines(NAME)[0] == PAIRS[3][1]
    (files.data_dir / NAME).unlink()
    assert fetching.lines(NAME)[0] == PAIRS[3][1]


def test_a_failed_fetch_says_where_to_put_the_file(files):
    (files.data_dir / NAME).unlink()
    with pytest.raises(InputError, match=f"put it in the --data-dir folder as {NAME}"):
        files.lines(NAME)


def test_catalogues_are_joined_by_message_without_accelerators(tmp_path):
    with zipfile.ZipFile(tmp_path / "app.whl", "w") as wheel:
        for language, texts in {"zh_Hans": ["打开(_O)", "关闭"], "ug": ["<b>ئاچ</b>", "Close"]}.items():
            catalogue = polib.MOFile()
            catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
            for english, text in zip(["_Open", "Close"], texts, strict=True):
                catalogue.append(polib.MOEntry(msgid=english, msgstr=text))
            wheel.writestr(f"app/locale/{language}/LC_MESSAGES/app.mo", catalogue.to_binary())
    assert package_messages(tmp_path / "app.whl") == [Message("Open", "打开", "ئاچ")]
