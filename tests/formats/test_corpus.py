import pytest

from xlsim_st.formats.corpus import write_pairs
from xlsim_st.formats.document import read_document

NAMES = ["zh", "ug", "zh_lines", "score"]
ROWS = [
    {"zh": '"茶" <b> & 水', "ug": "چاي\tسۇ", "zh_lines": [1, 2], "score": 0.912345},
    {"zh": "山", "ug": "", "zh_lines": [3], "score": None},
]


@pytest.mark.parametrize("name", ["a.tsv", "a.tmx"])
def test_what_is_written_reads_back(tmp_path, name):
    write_pairs(tmp_path / name, ROWS, NAMES)
    pairs = list(read_document(tmp_path / name))
    assert [(pair.zh.words, pair.ug.words) for pair in pairs] == [(row["zh"], row["ug"]) for row in ROWS]
    assert list(pairs[0].fields.values()) == ["1 2", "0.9123"]


@pytest.mark.parametrize(
    ("name", "given", "written"), [("a.tsv", "=茶", "=茶"), ("a.tmx", "茶\x0b水", "茶 水")]
)
def test_text_that_the_format_would_misread(tmp_path, name, given, written):
    write_pairs(tmp_path / name, [{"zh": given, "ug": "چاي"}], ["zh", "ug"])
    assert [pair.zh.words for pair in read_document(tmp_path / name)] == [written]
