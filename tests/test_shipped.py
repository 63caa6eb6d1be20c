"""The real models. They download LaBSE once."""

import csv
import json
from pathlib import Path

import pytest

import xlsim_st
from hub_card.dataset.files import read_table
from training import figures
from training.benchmark import page
from xlsim_st.cli import main
from xlsim_st.models import shipped
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.runtime.judge.judge import own_judge

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module", params=shipped.NAMES)
def model(request):
    return open_encoder(request.param)


@pytest.mark.parametrize("name", shipped.NAMES)
def test_a_delta_is_small(name):
    assert shipped.delta_path(name).stat().st_size <= 20_000_000


@pytest.mark.parametrize("name", page.PAGES)
def test_the_docs_give_the_recorded_figures(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    assert page.MARKED.search(text)
    assert page.filled(text) == text


@pytest.mark.shipped
def test_the_figures_are_of_these_weights(model):
    assert figures.read("quality")["models"][model.name]["fingerprint"] == model.fingerprint
    assert model.calibration.fingerprint == model.fingerprint


@pytest.mark.shipped
@pytest.mark.parametrize("place", range(4))
def test_it_tells_the_papers_pairs_from_their_inversions(model, place):
    row = read_table(ROOT / "tests/cases/paper_examples.tsv")[place]
    (pair,) = xlsim_st.check([(row["zh"], row["ug"])], model)
    assert (pair.verdict == "match") == (row["label"] == "1")


@pytest.mark.shipped
def test_the_demo_gives_the_verdicts_in_its_notes(capsys):
    demo = ROOT / "examples/pairs.csv"
    verdicts = {
        "true": "match",
        "flip": "conflict",
        "wron": "conflict",
        "unre": "unrelated",
        "untr": "unchecked",
    }
    notes = [row["note"] for row in csv.DictReader(demo.read_text(encoding="utf-8").splitlines())]
    assert main(["check", str(demo), "--json"]) == 0
    found = [json.loads(line)["verdict"] for line in capsys.readouterr().out.splitlines()]
    assert found == [verdicts[note[:4]] for note in notes]


def rows_checked(name, model="base", **options):
    lines = (ROOT / "tests/cases" / name).read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t" if name.endswith(".tsv") else ","))
    return zip(rows, xlsim_st.check([(row["zh"], row["ug"]) for row in rows], model, **options), strict=True)


@pytest.mark.shipped
@pytest.mark.parametrize("name", ["base", "small"])
def test_the_judge_is_of_these_weights_and_is_the_one_measured(name):
    encoder = open_encoder(name)
    assert own_judge(encoder)
    assert figures.read("judge")["models"][name]["fingerprint"] == encoder.fingerprint


@pytest.mark.shipped
@pytest.mark.parametrize("name", ["leaflet.csv", "paragraphs.csv"])
def test_it_flags_the_faulty_rows_and_no_others(name):
    found = [(row, result) for row, result in rows_checked(name) if "glossary form" not in row["note"]]
    assert [row for row, result in found if (result.verdict == "match") != (row["expected"] == "clean")] == []
    for row, result in found:
        if row["note"].startswith("sentence"):
            assert result.reason.startswith(" ".join(row["note"].split()[:2]) + ":")


@pytest.mark.shipped
def test_it_names_a_dropped_clause():
    found = {row["id"]: result for row, result in rows_checked("partial.tsv")}
    assert [result.verdict for result in found.values()] == ["unchecked", "conflict", "match", "match"]
    assert found["clause-dropped"].reason == "missing from the translation: “服药期间禁止开车”"


@pytest.mark.shipped
@pytest.mark.parametrize(
    ("zh", "ug", "matches"),
    [
        ("商店已经关门了吗？", "دۇكان تاقالدى.", False),
        ("商店已经关门了。", "دۇكان تاقالدىمۇ؟", False),
        ("商店已经关门了吗？", "دۇكان تاقالدىمۇ؟", True),
        ("订单 AB-2024-XYZ-99812-QWERTY 已发货。", "AB-2024-XYZ-99812-QWERTY پارولى خاتا.", False),
        (
            "请访问 https://example.com/a/long/path?id=12345",
            "مۈشۈك ئۇخلىدى https://example.com/a/long/path?id=12345",
            False,
        ),
        ("押金为人民币陆仟元整。", "كاپالەت پۇلى ئالتە مىڭ يۈەن.", True),
        ("会议在下午三点开始。", "يىغىن 15:00 دە باشلىنىدۇ.", True),
    ],
)
def test_questions_copied_codes_and_spellings_of_a_time(zh, ug, matches):
    (result,) = xlsim_st.check([(zh, ug)])
    assert (result.verdict == "match") == matches


@pytest.mark.shipped
def test_both_backends_judge_alike():
    onnx, torch = (
        [each.risk for _, each in rows_checked("leaflet.csv", backend=b)] for b in ("onnx", "torch")
    )
    assert onnx == pytest.approx(torch, abs=0.06)


@pytest.mark.shipped
def test_a_negated_verb_differs_and_is_not_added():
    (result,) = xlsim_st.check([("这家药店晚上也营业。", "بۇ دورىخانا كەچتىمۇ تىجارەت قىلمايدۇ.")])
    assert result.reason.startswith("meaning differs") and result.reason.endswith("قىلمايدۇ”")
