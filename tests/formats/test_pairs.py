import json

import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.lines import MAX_LINE

PAIRS = [("我不去。", "مەن بارمايمەن."), ("茶很好。", "چاي ياخشى."), ("门开了。", "ئىشىك ئېچىلدى.")]
(Z1, U1), (Z2, U2), (Z3, U3) = PAIRS


def body(template):
    return "".join(template.format(zh=zh, ug=ug, n=n) + "\n" for n, (zh, ug) in enumerate(PAIRS, 1))


CSV, TSV = body("{zh},{ug}"), body("{zh}\t{ug}")


@pytest.fixture
def save(tmp_path):
    def write(text, name="句对.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def sides(*paths, **options):
    return [(pair.zh.words, pair.ug.words) for pair in read_document(*paths, **options)]


@pytest.mark.parametrize(
    ("text", "first_row"),
    [
        (CSV, 1),
        (CSV.rstrip(), 1),
        (CSV + ",\n\n", 1),
        (CSV.replace("\n", "\r\n"), 1),
        (CSV.replace("\n", "\r"), 1),
        (TSV, 1),
        (body("{ug},{zh}"), 1),
        (body('"{zh}", "{ug}"'), 1),
        (body("{zh};{ug};0,{n}"), 1),
        ("sep=;\nzh;ug\n" + body("{zh};{ug}"), 2),
        ("zh,ug\n" + body("{ug},{zh}"), 2),
        ("中 文,维吾尔语\n" + CSV, 2),
        ("خەنزۇچە,ئۇيغۇرچە\n" + CSV, 2),
        ("汉语,ئۇيغۇرچە\n" + CSV, 2),
        ("Left,Right\n" + CSV, 2),
        (" Uyghur (MT) ,CHINESE\n" + body("{ug},{zh}"), 2),
        ('"汉维"对照表\n\nzh,ug\n' + CSV, 4),
        ("汉维对照表;\n;\n原文;译文\n" + body("{zh};{ug}"), 4),
        ("源语言,中文\n目标语言,维吾尔语\n\n中文,维文\n" + CSV, 5),
        ("Title\nzh,ug,note\n" + CSV, 3),
        ("备注,译文,原文\n" + body("已经看过,{ug},{zh}"), 2),
        ("zh_line,source,target\n" + body("{n},{zh},{ug}"), 2),
        (",en,zh-CN,ug-Arab\n" + body("{n},Some words,{zh},{ug}"), 2),
    ],
)
def test_a_table_as_people_save_it(save, text, first_row):
    pairs = list(read_document(save(text)))
    assert [(pair.zh.words, pair.ug.words) for pair in pairs] == PAIRS
    assert pairs[0].origin.row == first_row


@pytest.mark.parametrize(
    "first",
    [
        ("问题", "سوئال"),
        ("中文", "خەنزۇچە"),
        ("标题", "Yaxshimusiz"),
        ("翻译一下", "TODO"),
        ("标题", "标题"),
        ("标题", ""),
    ],
)
def test_a_first_pair_is_not_taken_for_a_header(save, first):
    assert sides(save(",".join(first) + "\n" + CSV)) == [first, *PAIRS]


@pytest.mark.parametrize(
    "rows",
    [
        [('"' + Z1, U1), (Z2, U2), (Z3, U3)],
        [('"' + Z1, U1), (Z2, U2), (Z3 + '"', U3)],
        [(Z1, '"' + U1), (Z2 + '"', U2), (Z3, U3)],
        [(Z1, '"' + U1), (Z2, U2 + '"'), (Z3, U3)],
        [('"' + Z1, U1 + '"'), (Z2, U2), (Z3, U3)],
        [('"我"' + Z1, U1), (Z2, '"'), (Z3, '"' + U3)],
    ],
)
def test_lone_quotes_in_a_tsv_swallow_no_rows(save, rows):
    assert sides(save("".join(f"{zh}\t{ug}\n" for zh, ug in rows), "a.tsv")) == rows


@pytest.mark.parametrize(("delimiter", "name"), [(",", "a.csv"), ("\t", "a.txt")])
def test_a_quoted_cell_of_several_lines_is_one_row(save, delimiter, name):
    text = f'zh|ug\n"""我""\n不去"|"{U1}\n{U2}"\n{Z2}|{U2}\n{Z3}|{U3}\n'.replace("|", delimiter)
    pairs = list(read_document(save(text, name)))
    assert (pairs[0].zh.words, pairs[0].ug.words) == ('"我"\n不去', f"{U1}\n{U2}")
    assert [pair.origin.row for pair in pairs] == [2, 3, 4]


def test_other_fields_ids_and_empty_sides_are_kept(save):
    first, second = read_document(save(f"编号,zh,ug,label,label,\n007,{Z1},{U1},1,0,x\n008,{Z2}\n"))
    assert (first.origin.id, first.fields) == (
        "007",
        {"编号": "007", "label": "1", "label (2)": "0", "column 6": "x"},
    )
    assert (second.zh.words, second.ug.words, second.origin.row) == (Z2, "", 3)


@pytest.mark.parametrize("header", ["zh,ug", "source,target"])
def test_a_column_that_is_not_translated_yet(save, header):
    assert sides(save(f"{header}\n{Z1},\n{Z2},\n")) == [(Z1, ""), (Z2, "")]


@pytest.mark.parametrize("header", ["", "zh,ug_old,ug_new\n", "原文,译文1,译文2\n", "中文,维文,机器翻译\n"])
def test_several_fitting_columns_need_the_option(save, header):
    path = save(header + body("{zh},كونا,{ug}"))
    with pytest.raises(InputError, match="several columns could be the Uyghur.*--columns"):
        read_document(path)
    assert sides(path, columns="3,1") == PAIRS


def test_names_in_the_option_identify_the_header(save):
    assert sides(save("甲方,乙方\n" + CSV), columns="乙方，甲方") == PAIRS


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "holds no rows"),
        ("zh,ug\n", {}, "holds no rows"),
        (f"{Z1},I am not going\n", {}, "found no Uyghur column"),
        (f"zh,ug\n{CSV}我,不去,{U1}\n", {}, "row 5: expected 2 cells, got 3"),
        (f'zh,ug\n"我,不去,{U1}\n{CSV}', {}, "row 2: a quote is not closed"),
        (CSV, {"columns": "1"}, "two names or numbers"),
        (CSV, {"columns": "1,1"}, "twice"),
        (
            "zh,ug,\x1b[2J\n" + CSV,
            {"columns": "zh,uy"},
            r"no column 'uy'; its columns are 'zh', 'ug', '\\x1b",
        ),
        (CSV, {"encoding": "hex"}, "--encoding hex is unknown"),
        (CSV, {"sheet": "1"}, "--sheet is for"),
    ],
)
def test_a_bad_table_says_why(save, text, options, message):
    with pytest.raises(InputError, match=message):
        read_document(save(text), **options)


def test_the_limit_on_a_line(save):
    assert len(read_document(save(f"{CSV}{'我' * 200_000},{U1}\n"))) == 4
    with pytest.raises(InputError, match="line 4: longer than the limit"):
        read_document(save(CSV + "x" * (MAX_LINE + 1)))


def test_what_is_no_readable_file(save, tmp_path):
    for path, message in (
        (tmp_path / "a", "no such file"),
        (save("", "a.pdf"), r"cannot read \.pdf files.*\.xlsx"),
    ):
        with pytest.raises(InputError, match=message):
            read_document(path)


def test_json_lines(save):
    lines = [
        {"id": 0, "translation": {"ug": U1, "zh": Z1}},
        {"translation": {"zh": Z2, "ug": None}, "label": 1},
    ]
    first, second = read_document(save("\n\n".join(map(json.dumps, lines)), "a.jsonl"))
    assert (first.zh.words, first.ug.words, first.origin.id) == (Z1, U1, "0")
    assert (second.ug.words, second.origin.row, second.fields["label"]) == ("", 3, "1")
    assert sides(save(body('["{zh}", "{ug}"]'), "a.jsonl")) == PAIRS


@pytest.mark.parametrize(
    "line", ['{"zh": ', '[{"zh": "我"}]', "7", '{"zh": "\\ud800"}', "[" * 5000], ids=range(5)
)
def test_a_bad_json_line_is_named(save, line):
    with pytest.raises(InputError, match="line 2: expected one JSON object"):
        read_document(save('{"zh": "我"}\n' + line, "a.jsonl"))


def test_two_line_aligned_files_in_either_order(save):
    zh = save(f'"{Z1}\n\n{Z2}\u2028\t{Z2}\n{Z3}\n\n\n', "a.zh")
    ug = save(f"{U1}\r\n\r\n{U2}\r\n\r\n", "a.ug", "utf-16")
    expected = [('"' + Z1, U1), (f"{Z2}\u2028\t{Z2}", U2), (Z3, "")]
    assert sides(zh, ug) == sides(ug, zh) == expected
    assert [pair.origin.row for pair in read_document(zh, ug)] == [1, 3, 4]


def test_two_files_that_do_not_belong_together(save):
    zh = save(body("{zh}"), "zh.txt")
    with pytest.raises(InputError, match="has 3 lines and .* has 1.*xlsim align"):
        read_document(zh, save(U1, "ug.txt"))
    with pytest.raises(InputError, match="expected two"):
        read_document(zh, save(CSV))
