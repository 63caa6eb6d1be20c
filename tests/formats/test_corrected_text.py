import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.write_back import write_corrected


@pytest.fixture
def correct(tmp_path):
    def write(name, text, texts, encoding="utf-8", stated=None):
        (tmp_path / name).write_bytes(text.encode(encoding))
        document = read_document(tmp_path / name, encoding=stated)
        origins = [segment.origin for segment in document]
        (out,) = write_corrected(document, tmp_path / "out", {origins[at]: new for at, new in texts.items()})
        return out.read_bytes().decode(encoding)

    return write


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "gb18030")],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_encoding_the_mark_and_the_line_ends_stay(correct, mark, encoding, end):
    text = mark + f'茶很好。,چاي ياخشى.{end}{end}"门开了。{end}请进。","ئىشىك"{end}我不去。,بارىمەن'
    texts = {0: {"zh": "水很好。"}, 2: {"ug": "بارمايمەن"}}
    assert correct("a.csv", text, texts, encoding) == text.replace("茶", "水").replace("بارىمەن", "بارمايمەن")


@pytest.mark.parametrize(
    ("name", "row", "new", "expected"),
    [
        ("a.csv", '"茶", "كونا","a ""b"", c"', "چاي", '"茶", "چاي","a ""b"", c"'),
        ("a.csv", "茶,كونا,x", 'چاي, "سۇ"\n', '茶,"چاي, ""سۇ""\n",x'),
        ("a.csv", "茶", " چاي", '茶," چاي"'),
        ("a.csv", "茶,كونا,x", "=چاي", "茶,'=چاي,x"),
        ("a.csv", "- 茶,- كونا,x", "- چاي", "- 茶,- چاي,x"),
        ("a.csv", "'- 茶,'- كونا,x", "- چاي", "'- 茶,'- چاي,x"),
        ("a.tsv", '"茶\tكونا\tx', 'بۇ "چاي"', '"茶\tبۇ "چاي"\tx'),
        ("a.txt", "茶\tكونا\tx", "چاي\tسۇ", '茶\t"چاي\tسۇ"\tx'),
    ],
)
def test_only_the_cell_changes(correct, name, row, new, expected):
    header = "zh,ug,note\n水,سۇ,\n".replace(",", "," if name == "a.csv" else "\t")
    assert correct(name, f"{header}{row}\n", {1: {"ug": new}}) == f"{header}{expected}\n"


def test_a_separator_line_and_a_title_stay(correct):
    text = "sep=;\r\n对照表\r\nzh;ug\r\n茶;كونا\r\n"
    assert correct("a.csv", text, {0: {"ug": "چاي, سۇ"}}) == text.replace("كونا", "چاي, سۇ")


def test_a_correction_that_a_lone_quote_would_spoil_is_refused(correct):
    with pytest.raises(InputError, match="a.tsv, row 2: its quotes would read otherwise"):
        correct("a.tsv", 'zh\tug\n"茶\tكونا\n水\tسۇ\n', {0: {"ug": "چاي\nسۇ"}})


def test_a_correction_that_the_encoding_cannot_hold(correct):
    with pytest.raises(InputError, match="a.csv: gbk cannot hold 'چ'; save the file as UTF-8"):
        correct("a.csv", "zh,ug\n茶,\n", {0: {"ug": "چاي"}}, "gbk", stated="gbk")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{ "ug" :"كونا","n":1.50, "zh":"茶"}', '{ "ug" :"چاي\\n","n":1.50, "zh":"茶"}'),
        ('{"zh": "\\u8336", "ug": null}', '{"zh": "\\u8336", "ug": "\\u0686\\u0627\\u064a\\n"}'),
        ('{"a": {"ug": 1}, "zh": "茶" }', '{"a": {"ug": 1}, "zh": "茶", "ug": "چاي\\n" }'),
    ],
)
def test_only_the_value_of_a_json_line_changes(correct, line, expected):
    other = '\ufeff{"zh":"水","ug":"سۇ"}\r\n\r\n'
    assert correct("a.jsonl", other + line, {1: {"ug": "چاي\n"}}) == other + expected


def test_nested_keys_and_arrays_of_json_lines(correct):
    nested = '{"t": {"zh": "水", "ug": "سۇ"}}\n{"t": {"zh": "茶"}}\n'
    assert correct("a.jsonl", nested, {1: {"ug": "چاي"}}) == nested.replace('"茶"', '"茶", "ug": "چاي"')
    rows = '["水", 1, "سۇ"]\n["茶"]\n'
    assert correct("a.jsonl", rows, {1: {"ug": "چاي"}}) == rows.replace('"茶"', '"茶", null, "چاي"')


def test_each_of_two_joined_files_gets_its_own_side(tmp_path):
    (tmp_path / "ug.txt").write_bytes("سۇ\r\n\r\nكونا".encode("utf-16"))
    (tmp_path / "zh.txt").write_bytes("我喝水。\n\n我喝茶。\n".encode("gbk"))
    document = read_document(tmp_path / "ug.txt", tmp_path / "zh.txt")
    first, second = (segment.origin for segment in document)
    write_corrected(document, tmp_path / "out", {first: {"zh": "=水"}, second: {"ug": "چاي\nبار"}})
    assert (tmp_path / "out" / "ug.txt").read_bytes() == "سۇ\r\n\r\nچاي بار".encode("utf-16")
    assert (tmp_path / "out" / "zh.txt").read_bytes() == "=水\n\n我喝茶。\n".encode("gbk")
