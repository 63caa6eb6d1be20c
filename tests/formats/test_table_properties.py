"""On seeded random input: what we write we read back, and damage gives our own error."""

import json
import random
import re
from contextlib import suppress

import pytest

from tests.formats.office.files import CASES, cells, corrected, pack, pairs, parts
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.formats.document import read_document
from xlsim_st.formats.outputs import delimited_row
from xlsim_st.formats.sheet import marked, write_sheet

PIECES = [*"茶水ئاچ'\"=+-@,;|\t\n <&>\\1%😀\u200f\u2028", "''", "_x0041_", "  ", "sep=", "]]>"]
OFFICE = ["excel.xlsx", "xlsxwriter.xlsx", "libreoffice.ods", "libreoffice.docx"]
ROUNDS = 40
READ = re.compile(r"sheet|workbook|shared|xl.styles|content.xml|document.xml|^_rels")
TEXTS = {
    "a.csv": 'zh,ug,note\r\n茶很好。,چاي ياخشى.,\r\n"水,\n山","سۇ","a ""b"""\r\n门开了。,ئىشىك,x',
    "a.tsv": "zh\tug\n茶很好。\tچاي ياخشى.\n水\tسۇ\n门开了。\tئىشىك\n",
    "a.jsonl": "".join(json.dumps({"t": {"zh": "茶", "ug": "چاي"}, "n": [n]}) + "\n" for n in range(3)),
}


def text(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(6)))


def rows(chance):
    return [[str(number), text(chance), text(chance)] for number in range(12)]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.tsv", "\t")])
def test_a_delimited_file_reads_back(tmp_path, name, delimiter, seed):
    written = rows(random.Random(seed))
    lines = [delimited_row(row, delimiter) + "\r\n" for row in [["id", "zh", "ug"], *written]]
    (tmp_path / name).write_text("".join(lines), encoding="utf-8-sig", newline="")
    assert cells(tmp_path / name) == written


@pytest.mark.parametrize("seed", range(10))
def test_a_new_workbook_reads_back(tmp_path, seed):
    chance = random.Random(seed)
    written = [[number, zh + chance.choice("\r\x01 "), ug] for number, zh, ug in rows(chance)]
    findings = [Finding("meaning", "error", "", zh=((1, 3),))]
    coloured = [[number, marked(zh, findings, "zh"), ug] for number, zh, ug in written]
    write_sheet(tmp_path / "a.xlsx", ["id", "zh", "ug"], coloured, wide=())
    assert cells(tmp_path / "a.xlsx") == written


def sample(folder, name):
    if name not in TEXTS:
        return CASES / name
    (folder / name).write_bytes(TEXTS[name].encode())
    return folder / name


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", [*TEXTS, *OFFICE])
def test_a_correction_reads_back(tmp_path, name, seed):
    chance, path = random.Random(seed), sample(tmp_path, name)
    (zh, ug), *others = pairs(path)
    cut = chance.randrange(len(zh))
    new = {"zh": f"{text(chance)}{zh[:cut]}茶{text(chance)}{zh[cut + 1 :]}", "ug": ug + text(chance)}
    if name.endswith("docx"):  # blank lines around a cell's text are spacing
        new = {side: words.strip("\n") for side, words in new.items()}
    if name.endswith("tsv"):  # a tab beside a line break may be refused, as too like rows of their own
        new = {side: words.replace("\t", "") for side, words in new.items()}
    assert pairs(corrected(path, tmp_path, {0: new})) == [(new["zh"], new["ug"]), *others]


def damaged(chance, content):
    content = bytearray(content)
    for _ in range(chance.choice([1, 1, 3])):
        at = chance.randrange(len(content) + 1)
        new = chance.choice(
            [b"", b'"', b"-", b"9" * 12, b"\xff", b"\0", chance.randbytes(1), chance.randbytes(4)]
        )
        content[at : at + chance.choice([0, len(new), len(new), 40])] = new
    return bytes(content)


@pytest.mark.parametrize("name", [*TEXTS, *OFFICE, "libreoffice.xls"])
def test_damage_gives_our_own_error(tmp_path, name):
    chance, path, out = random.Random(0), sample(tmp_path, name), tmp_path / f"damaged-{name}"
    for _ in range(ROUNDS):
        if name in OFFICE and chance.random() < 0.7:  # past the archive's checksums
            contents = parts(path)
            part = chance.choice([each for each in contents if READ.search(each)])
            pack(out, contents | {part: damaged(chance, contents[part])})
        else:
            out.write_bytes(damaged(chance, path.read_bytes()))
        with suppress(InputError):
            list(read_document(out))
