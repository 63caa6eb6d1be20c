from pathlib import Path

import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats import lines
from xlsim_st.formats.lines import encoding_notes, read_lines
from xlsim_st.formats.registry import read_table

TEXT = "中文,维文\n我不去。,مەن بارمايمەن.\n茶很好。,چاي ياخشى.\n"


@pytest.fixture
def save(tmp_path):
    def write(content):
        (tmp_path / "a.csv").write_bytes(content)
        return tmp_path / "a.csv"

    return write


@pytest.mark.parametrize("text", [TEXT, "茶", "茶,水\n", "你好\n", "چاي ياخشى.\n", "a,b\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_the_encoding_is_found(save, text, encoding):
    assert list(read_lines(save(text.encode(encoding)))) == text.splitlines()


def test_excels_plain_csv_is_read_and_its_encoding_told():
    table = read_table(Path(__file__).parents[1] / "cases" / "office" / "gbk.csv")
    assert (table.header, table.size) == (["问题", "答案"], 5)
    assert table.notes[0].endswith("gbk.csv: read as GB18030; --encoding chooses another")


def test_the_option_overrides(save):
    path = save("臺灣的茶很好。".encode("big5"))
    assert (list(read_lines(path, "big5")), encoding_notes(path, "big5")) == (["臺灣的茶很好。"], ())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_needs_the_option(save, encoding):
    with pytest.raises(InputError, match="line 1: .*--encoding .*utf-16-le"):
        list(read_lines(save(TEXT.encode(encoding))))
    assert list(read_lines(save(TEXT.encode(encoding)), encoding)) == TEXT.splitlines()


@pytest.mark.parametrize("damage", [b"\xff", b"\xe9", "茶".encode()[:2], "你好".encode("gbk")])
@pytest.mark.parametrize("mark", [b"", "\ufeff".encode()])
def test_a_damaged_utf_8_file_is_refused_with_its_line(save, damage, mark):
    with pytest.raises(InputError, match="a.csv, line 4: not utf-8 text"):
        list(read_lines(save(mark + TEXT.encode() + damage + b",x\n" + TEXT.encode())))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_only_the_start_of_a_long_file_is_looked_at(save, monkeypatch, encoding):
    path = save((TEXT * 20).encode(encoding))
    for size in range(400, 440, 2):  # each cuts through another character
        monkeypatch.setattr(lines, "_SAMPLE", size)
        assert lines.encoding_of(path) == encoding


@pytest.mark.parametrize(
    "text", ["tea\n00:00:01,000 --> 00:00:02,000\nچاي\n", '{"a": "<b>%s</b> سۇ (&S)"}\n']
)
def test_valid_utf_8_is_never_taken_for_gb18030(save, text):
    assert list(read_lines(save(text.encode()))) == text.splitlines()
