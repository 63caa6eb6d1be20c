import hashlib
import json
from pathlib import Path

import regex

from hub_card.dataset.records import HUMAN, MODEL, Record, Variant
from hub_card.dataset.written import FOLDER, KINDS, add_written_edits, written_records

SETS = Path(__file__).parents[2] / "training" / "sets"
FROZEN = {
    "validation/contrast.tsv": "20554f751111ad2be2c92cb72bdefdf5d942e934ff0203a7a3add107ac9c3d2d",
    "validation/flores.jsonl": "b5979f3bc673fca88560f3d3d2ed0cad94c0887082969f2f288478bd5c4b3a4a",
    "validation/fresh.tsv": "f3bb9735434ff4ccdd6245e8fa83280cd4c971c99a07cb486794995f825b1416",
    "test/flores.jsonl": "b81dbd3b4610225b390efacfeac9736de79a55c2331f872c56fd1e4d24b0cece",
    "test/fresh.tsv": "81dd87afad35df19df29a551e1219e9827e1136a858147fbb042f0950fa77e42",
    "sets/faq.validation.tsv": "746508c53931b9fa9a8c15a692002b05c11b749814e009fe1afdd0452ebc46b7",
    "sets/graded.validation.tsv": "19c396ae416ad70947914b5127b08975a934886d7a061ef7a7464ac53d8b2f69",
    "sets/faq.test.tsv": "18676bb31ddc260b91cfd3ab878ff140ebb586f734008784ae1794c762223afb",
    "sets/graded.test.tsv": "97daabf98bd21593684feb998dfbcbbaabe47b754d41d168057bf618c16d32bc",
}


def test_the_held_out_files_are_frozen():
    paths = [*FOLDER.glob("validation/*"), *FOLDER.glob("test/*")]
    paths += [*SETS.glob("*.validation.tsv"), *SETS.glob("*.test.tsv")]
    found = {f"{p.parent.name}/{p.name}": p.read_bytes().replace(b"\r\n", b"\n") for p in paths}
    assert {name: hashlib.sha256(content).hexdigest() for name, content in found.items()} == FROZEN


def test_every_table_parses_into_chinese_and_uyghur():
    records = list(written_records())
    assert {record.source for record in records} == {f"xlsim/{path.stem}" for path in FOLDER.glob("*/*.tsv")}
    for record in records:
        for pair in (record, *record.variants):
            assert not regex.search("[{}|]", pair.zh + pair.ug), record
            assert regex.search(r"\p{Han}", pair.zh) and not regex.search(r"\p{Arabic}", pair.zh), record
            assert regex.search(r"\p{Arabic}", pair.ug) and not regex.search(r"\p{Han}", pair.ug), record


def test_every_span_is_well_formed():
    lines = [line for path in FOLDER.glob("*/*.jsonl") for line in path.read_bytes().splitlines()]
    assert lines
    for edit in map(json.loads, lines):
        assert edit["kind"] in KINDS and edit["line"] >= 1, edit
        assert all(0 <= start <= end and isinstance(new, str) for start, end, new in (edit["zh"], edit["ug"]))


def test_a_span_edits_the_line_that_it_names(tmp_path):
    record = Record("水很热", "سۇ ئىسسىق", "train", "ours", "CC0-1.0", HUMAN)
    edit = {"line": 2, "kind": "ant", "zh": [2, 3, "冷"], "ug": [3, 9, "سوغۇق"]}
    (tmp_path / "spans.jsonl").write_text(f"{json.dumps(edit)}\n{json.dumps(edit | {'line': 3})}\n")
    add_written_edits({2: record}, tmp_path / "spans.jsonl")
    assert record.variants == [Variant("antonym", "水很冷", "سۇ سوغۇق", MODEL)]
