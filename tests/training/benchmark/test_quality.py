import copy
import json
from types import SimpleNamespace

import pytest

from tests.fit.pairs import PAIRS
from training import figures
from training.benchmark import page, quality, quality_run, verdicts
from training.benchmark.sets import Sets
from training.benchmark.usts import Scored, scored_pairs


def test_the_halves_of_usts_share_no_pair(tmp_path):
    (tmp_path / "usts").mkdir()
    for name in "uc":
        rows = {n: {"s1": f"{name}{n}", "s2": "句", "mean_score": n} for n in range(4)}
        (tmp_path / f"usts/usts{name}-dev.json").write_text(json.dumps(rows))
    files = SimpleNamespace(path=tmp_path.joinpath)
    assert [pair.first for pair in scored_pairs(files, "validation")] == ["u0", "u2", "c0", "c2"]
    assert scored_pairs(files, "test") == [(f"{name}{n}", "句", n) for name in "uc" for n in (1, 3)]


@pytest.fixture
def measure(encoder):
    scored = [Scored(a, b, float(a == b)) for _, a in PAIRS[:5] for _, b in PAIRS[:5]]
    contenders = {"ours": quality_run.Contender(encoder, "torch", ("scripts", "usts"))}
    sets = Sets({}, {"strings": PAIRS[:20]}, scored, [])
    return lambda recorded, save=id, again=(): quality_run.measure(contenders, sets, recorded, save, again)


def test_a_stopped_run_keeps_its_groups_and_resumes(measure, monkeypatch):
    saved = []
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(quality, "usts", lambda *_: 1 / 0)
        measure({}, lambda run: saved.append(copy.deepcopy(run)))
    monkeypatch.delattr(quality, "to_latin")  # the group that was done cannot run again
    found = measure(saved[-1])["models"]["ours"]["measures"]
    assert found["script_latin"]["n"] == 20 and found["usts"]["value"] > 50


@pytest.mark.parametrize(
    ("other", "again", "kept"), [("", (), True), ("0", (), False), ("", ["usts"], False)]
)
def test_a_figure_is_kept_only_for_the_same_weights(measure, encoder, other, again, kept):
    known = {"fingerprint": encoder.fingerprint + other, "measures": {"usts": {"value": -1}}}
    found = measure({"models": {"ours": known}}, again=again)["models"]["ours"]["measures"]
    assert (found["usts"]["value"] == -1) == kept


@pytest.mark.parametrize("other", ["", "0"])
def test_the_headline_quotes_the_judge_of_these_weights(monkeypatch, other):
    run = figures.read("quality")
    judge = dict.fromkeys(verdicts.TITLES, {"value": 12.3})
    base = {"fingerprint": run["models"]["base"]["fingerprint"] + other, "judge": judge}
    monkeypatch.setattr(figures, "read", {"quality": run, "judge": {"models": {"base": base}}}.get)
    assert ("caught |  | 12.3 |  |" in page.section("headline")) == (not other)
