import hashlib
import json
from pathlib import Path

import pytest
import regex

from hub_card.dataset import errors
from hub_card.dataset.files import read_table
from hub_card.dataset.records import HUMAN, MODEL, SPLITS, Record, Variant
from hub_card.dataset.written import FOLDER, KINDS, add_written_edits, written_queries, written_records

SETS = Path(__file__).parents[2] / "training" / "sets"
FROZEN = {
    "validation/contrast.tsv": "20554f751111ad2be2c92cb72bdefdf5d942e934ff0203a7a3add107ac9c3d2d",
    "validation/flores-errors.jsonl": "c25eebaf4a790171bec4d66c0be839426e86751af3384b9eba08da7284bac985",
    "validation/flores.jsonl": "b5979f3bc673fca88560f3d3d2ed0cad94c0887082969f2f288478bd5c4b3a4a",
    "validation/fresh.tsv": "f3bb9735434ff4ccdd6245e8fa83280cd4c971c99a07cb486794995f825b1416",
    "test/flores-errors.jsonl": "0fd2ad32628a6ff8ccad5b2823557be10f0a4ffad150fb886f894b57920625da",
    "test/flores.jsonl": "b81dbd3b4610225b390efacfeac9736de79a55c2331f872c56fd1e4d24b0cece",
    "test/fresh.tsv": "81dd87afad35df19df29a551e1219e9827e1136a858147fbb042f0950fa77e42",
    "sets/codes.test.tsv": "de9f2607b598339bcf1e401b056baf0710b2072a43f3e7ae998d348bdd15136f",
    "sets/codes.validation.tsv": "6757cf5810e90ccde642708a31c7e3caa9bde560b0d06ff6895d8b2cf160a862",
    "sets/faq.test.tsv": "9c843544d1966a24317871775a76814e91fe465407002a4cea39fa9c2b462e26",
    "sets/faq.validation.tsv": "4c05f0e1a6ed469b1a31f0bb86cfb87b030ef6b59932b9a14fce1ade010e0595",
    "sets/keywords.test.tsv": "27d79d369fcff575bc53032b636bdef3be0150243be919aba22e1753eaf9ce44",
    "sets/keywords.validation.tsv": "7149d625612530b51a460bac7bec94e250a83921fe3e0d35fb7582fe75d830ba",
    "sets/quantities.test.tsv": "cc7106ac72f0c048a336e4e93d1b480b01afd329acdb09f99dcb274cd4d0f8bb",
}


def test_the_held_out_files_are_frozen():
    paths = [*FOLDER.glob("validation/*"), *FOLDER.glob("test/*")]
    paths += [SETS.parent / name for name in FROZEN if name.startswith("sets/")]
    found = {f"{p.parent.name}/{p.name}": p.read_bytes().replace(b"\r\n", b"\n") for p in paths}
    assert {name: hashlib.sha256(content).hexdigest() for name, content in found.items()} == FROZEN


def test_every_table_parses_into_chinese_and_uyghur():
    records = list(written_records())
    tables = [path for split in SPLITS for path in (FOLDER / split).glob("*.tsv")]
    assert {record.source for record in records} == {f"xlsim/{path.stem}" for path in tables}
    for record in [*records, *written_queries()]:
        for pair in (record, *record.variants):
            assert not regex.search("[{}|]", pair.zh + pair.ug), record
            assert regex.search(r"\p{Han}", pair.zh) and not regex.search(r"\p{Arabic}", pair.zh), record
            assert regex.search(r"\p{Arabic}", pair.ug) and not regex.search(r"\p{Han}", pair.ug), record


def test_no_business_of_the_faq_sets_is_trained_on():
    held_out, trained = (
        {row["domain"] for path in paths for row in read_table(path)}
        for paths in (SETS.glob("faq.*"), FOLDER.glob("queries/*"))
    )
    assert held_out and trained and not held_out & trained


def edits(paths):
    found = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
    assert found
    return found


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_every_error_is_well_formed(split):
    for edit in edits(FOLDER.glob(f"{split}/*-errors*.jsonl")):
        assert edit["kind"] in (*errors.KINDS, "same") and edit["line"] >= 1, edit
        sides = [side for side in (edit["zh"], edit["ug"]) if side]
        assert len(sides) == (2 if split == "train" else 1) or (sides and edit["kind"] == "same"), edit
        for side in sides:
            offsets = [offset for start, end, _ in side for offset in (start, end)]
            assert offsets == sorted(offsets) and offsets[0] >= 0, edit


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("words-*.tsv")))
def test_every_word_has_a_translation(name):
    rows = read_table(FOLDER / name)
    assert rows and not [row for row in rows if not regex.search(r"\p{Arabic}", row["ug"])]
    assert not [row for row in rows if not regex.search(r"\p{Han}", row["zh"])]


def test_the_readme_describes_every_file():
    named = regex.findall(r"`([\w*/-]+\.(?:tsv|jsonl))`", (FOLDER / "README.md").read_text(encoding="utf-8"))
    paths = [path for path in FOLDER.rglob("*.*") if path.suffix != ".md"]
    assert not [path for path in paths if not any(map(path.match, named))]


def test_every_span_is_well_formed():
    for edit in edits(path for path in FOLDER.glob("*/*.jsonl") if "-errors" not in path.name):
        assert edit["kind"] in KINDS and edit["line"] >= 1, edit
        assert all(0 <= start <= end and isinstance(new, str) for start, end, new in (edit["zh"], edit["ug"]))


def test_a_span_edits_the_line_that_it_names(tmp_path):
    record = Record("水很热", "سۇ ئىسسىق", "train", "ours", "CC0-1.0", HUMAN)
    edit = {"line": 2, "kind": "ant", "zh": [2, 3, "冷"], "ug": [3, 9, "سوغۇق"]}
    (tmp_path / "spans.jsonl").write_text(f"{json.dumps(edit)}\n{json.dumps(edit | {'line': 3})}\n")
    add_written_edits({2: record}, tmp_path / "spans.jsonl")
    assert record.variants == [Variant("antonym", "水很冷", "سۇ سوغۇق", MODEL)]
