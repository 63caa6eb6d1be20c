import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.fit.pairs import PAIRS
from xlsim_st.errors import InputError
from xlsim_st.fit.given import Example, read_examples
from xlsim_st.formats.corpus import write_pairs
from xlsim_st.formats.document import read_document
from xlsim_st.formats.folder.named import read_each

CASES = Path(__file__).parents[1] / "cases"
MARKS = [at % 4 > 0 for at in range(40)]


def marked(true="yes", false="no", **changed):
    """Forty cells. `row5="?"` changes the one on that row, under a header."""
    return [changed.get(f"row{at + 2}", true if mark else false) for at, mark in enumerate(MARKS)]


@pytest.fixture
def read(tmp_path):
    def run(columns, labels=None, header=True):
        rows = [(*pair, *cells) for pair, *cells in zip(PAIRS, *columns.values(), strict=False)]
        rows = [("zh", "ug", *columns)] * header + rows
        (path := tmp_path / "pairs.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
        document = read_document(path, columns=None if header else "1,2")
        return [example.true for example in read_examples(document, labels).examples]

    return run


@pytest.mark.parametrize(
    "true, false",
    [
        ("1", "0"),
        ("1.0", "0.0"),
        ("1,00", "0,00"),
        ("1.00E+00", "0E+00"),
        ("１", "０"),
        ("+1", "-1"),
        ("TRUE", "False"),
        (" Y", "N "),
        ("是", "否"),
        ("正确。", "错误。"),
        ("توغرا", "خاتا"),
        ("√", "×"),
        ("✔️", "❌"),
        ("match", "conflict"),
    ],
)
def test_labels_are_read_as_people_write_them(read, true, false):
    assert read({" Label": marked(true, false)}) == MARKS
    assert read({"": marked(true, false)}, header=False) == MARKS
    with pytest.raises(
        InputError, match="'checked' may say which pairs are translations. If so, add --labels 3"
    ):
        read({"checked": marked(true, false)})


@pytest.mark.parametrize("cell", ["", "  ", "?", "maybe", "0.5", "no, negated", "x"])
def test_one_odd_cell_never_makes_the_false_pairs_true(read, cell):
    cells = marked(row22=cell)
    for name, labels in ("label", None), ("correct", "correct"), ("correct", "3"):
        with pytest.raises(
            InputError, match=f"pairs.tsv, row 22: expected the label 1 or 0 in the column '{name}'"
        ):
            read({name: cells}, labels)
    with pytest.raises(InputError, match="'correct' may say .* put 1 or 0 in row 22, .* --labels 3"):
        read({"correct": cells})
    with pytest.raises(InputError, match="'column 3' may say .* put 1 or 0 in row 21"):
        read({"": cells}, header=False)
    assert read({"correct": cells}, "none") == [True] * 40


@pytest.mark.parametrize(
    "cells",
    [
        marked("", "no"),
        marked("yes", ""),
        marked("", "x"),
        marked("yes", "nope"),
        marked("fine", "no"),
        marked("", "错：漏译"),
        marked("", "", row9="wrong (negated)"),
        [str(at % 6) for at in range(40)],
    ],
)
def test_a_column_that_marks_only_some_pairs_is_asked_about(read, cells):
    with pytest.raises(InputError, match="'review' may say which pairs are translations"):
        read({"review": cells})


@pytest.mark.parametrize(
    "cells",
    [
        [str(at) for at in range(40)],
        ["yes"] * 40,
        [""] * 40,
        ["No", "Yes", "OK", *(f"No item {at}" for at in range(37))],
        marked("menu", "dialog"),
    ],
)
def test_other_columns_are_left_alone(read, cells):
    assert read({"extra": cells}) == [True] * 40


def test_of_two_likely_columns_the_user_chooses(read):
    columns = {"label": marked(), "标签": marked("no", "yes")}
    with pytest.raises(InputError, match="may say which"):
        read(columns)
    assert read(columns, "标签") == [not mark for mark in MARKS]


@pytest.mark.parametrize("name", ["ok", "zh", "2", "9"])
def test_a_column_that_is_not_there_is_refused(read, name):
    with pytest.raises(InputError, match=f"no label column '{name}': --labels takes 'reviewed', 'none'"):
        read({"reviewed": marked()}, name)


def test_every_sheet_is_read_and_a_column_is_weighed_over_all_of_them(tmp_path):
    book = Workbook()
    for title, pairs, mark in ("good", PAIRS[:6], True), ("bad", PAIRS[6:9], False):
        sheet = book.create_sheet(title)
        for row in [("zh", "ug", "ok"), *((*pair, mark) for pair in pairs)]:
            sheet.append(row)
    book.save(tmp_path / "pairs.xlsx")
    document = read_document(tmp_path / "pairs.xlsx")
    with pytest.raises(InputError, match="sheet 'good': the column 'ok' may say"):
        read_examples(document)
    assert [example.true for example in read_examples(document, "ok").examples] == [True] * 6 + [False] * 3


def test_json_labels_may_be_numbers_or_booleans_but_not_absent(tmp_path):
    rows = [{"zh": zh, "ug": ug, "label": x} for (zh, ug), x in zip(PAIRS, [1, False, True, 0], strict=False)]
    (path := tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [example.true for example in read_examples(read_document(path)).examples] == [True, False] * 2
    del rows[3]["label"]
    path.write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(InputError, match="row 4: .* got a blank"):
        read_examples(read_document(path))


def test_a_review_s_labels_outrank_the_memory_that_was_reviewed(tmp_path):
    wrong = PAIRS[0][0], PAIRS[1][1]
    memory, labels = tmp_path / "memory.tmx", tmp_path / "memory.labels.tsv"
    write_pairs(memory, [{"zh": zh, "ug": ug} for zh, ug in (wrong, PAIRS[2])], ["zh", "ug"])
    decided = [(*wrong, 0), (*PAIRS[0], 1), (*PAIRS[3], 1), (*PAIRS[3], 0), ("没有译文", "", "")]
    write_pairs(labels, [{"zh": zh, "ug": ug, "label": x} for zh, ug, x in decided], ["zh", "ug", "label"])
    for paths in [memory, labels], [labels, memory]:
        examples, notes = read_examples(read_each(paths))
        assert set(examples) == {Example(*wrong, False), Example(*PAIRS[0]), Example(*PAIRS[2])}
        assert notes == [
            "Labels from the column 'label'; a pair without one counts as a translation: 2 true, 1 false",
            "Leaving out 1 pair with an empty or untranslated side",
            "Leaving out 1 pair labelled both true and false",
        ]


def test_a_fuzzy_entry_is_no_translation():
    examples, notes = read_examples(read_document(CASES / "catalogues" / "plural.po"))
    assert [example.zh[:3] for example in examples] == ["已下载"]
    assert "Leaving out 1 pair marked as unreviewed" in notes


def test_texts_are_prepared_as_for_a_check(tmp_path):
    (path := tmp_path / "pairs.tsv").write_text("<b>他明天来</b>\tU ete këlidu", encoding="utf-8")
    assert read_examples(read_document(path)).examples == [Example("他明天来", "ئۇ ئەتە كېلىدۇ")]


@pytest.mark.parametrize(
    "names",
    [
        "office/leaflet.docx",
        "office/excel.xlsx",
        "office/libreoffice.ods",
        "office/libreoffice.xls",
        "catalogues/cat-tools.xlf",
        "catalogues/plural-zh.po catalogues/plural-ug.po",
        "catalogues/film.zh.srt catalogues/film.ug.srt",
        "catalogues/zh.json catalogues/ug.json",
        "catalogues/values-zh/strings.xml catalogues/values-ug/strings.xml",
    ],
)
def test_it_reads_what_check_reads(names):
    document = read_document(*(CASES / name for name in names.split()))
    examples = read_examples(document).examples
    assert len(document) / 2 < len(examples) <= len(document)
    assert all(example.true for example in examples)
