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

ROOT = Path(__file__).parents[1]
MISSED = pytest.mark.xfail(strict=True, raises=AssertionError, reason="see hub_card/model/failures.md")


@pytest.fixture(scope="module", params=shipped.NAMES)
def model(request):
    return open_encoder(request.param)


@pytest.mark.parametrize("name", shipped.NAMES)
def test_a_delta_is_small(name):
    assert shipped.delta_path(name).stat().st_size <= 15_000_000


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
def test_it_tells_the_papers_pairs_from_their_inversions(model, place, request):
    if place == 3 and model.name == "small":
        request.applymarker(MISSED)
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
