"""`python -m training.benchmark.search`: fits search's weights on validation, and measures them on test."""

import argparse
import json
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from training import figures
from training.benchmark.page import MARKED, ROOT
from training.benchmark.remembering import Remembering
from training.benchmark.search_trials import Trial, trials
from xlsim_st.atomic import staged
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.tasks.search import ranking
from xlsim_st.tasks.search.weights import FILE, Weights

_TURNED_AWAY = {"faq": 0.8, "away": 0.9}
_WORDS, _NAMES, _RIVALRY = (0, 0.1, 0.2, 0.3, 0.4), (0, 0.2, 0.4, 0.6), (0, 0.25, 0.5, 0.75, 1)
_ENOUGH = 0.97  # of the queries without an answer stay under `enough`
_KINDS = {
    "faq": "a reworded question",
    "keywords": "a keyword or two",
    "codes": "a question with a code or name",
    "bare": "a bare code or name",
}


def _percent(flags: Sequence[bool]) -> float:
    return round(100 * float(np.mean(flags)), 1)


def _first(trial: Trial, weights: Weights) -> bool:
    return bool(trial.candidates.rows[ranking.merits(trial.candidates, weights).argmax()] == trial.right)


def _top_1(found: Sequence[Trial], weights: Weights) -> dict[str, float]:
    answerable = [trial for trial in found if trial.right]
    return {kind: _percent([_first(t, weights) for t in answerable if t.kind == kind]) for kind in _KINDS}


def _with_bar(weights: Weights, found: Sequence[Trial]) -> Weights:
    """The bar that keeps most right answers, among those that turn away enough queries without one."""
    asked = [trial for trial in found if trial.kind in _TURNED_AWAY]
    merits = [ranking.merits(trial.candidates, weights) for trial in asked]
    best = np.array([merit.max() for merit in merits])
    rivals = np.array([ranking.rivals(t.candidates, m).mean() for t, m in zip(asked, merits, strict=True)])
    right = np.array([_first(trial, weights) for trial in asked])
    none = {kind: np.array([t.kind == kind and not t.right for t in asked]) for kind in _TURNED_AWAY}
    enough = round(float(np.quantile(best[none["faq"]], _ENOUGH)), 3)
    options = []
    for rivalry, least, lead in product(_RIVALRY, np.arange(0, enough, 0.02), np.arange(0, enough, 0.004)):
        offered = best >= (lead + rivalry * rivals).clip(least, enough)
        if all(1 - offered[none[kind]].mean() >= share for kind, share in _TURNED_AWAY.items()):
            options.append((offered[right].mean(), round(float(least), 3), round(float(lead), 3), rivalry))
    _, least, lead, rivalry = max(options)
    return weights._replace(lead=lead, rivalry=rivalry, least=least, enough=enough)


def fit(validation: Sequence[Trial]) -> Weights:
    """Of equally good weights the largest win: a larger index has more rows that only words tell apart."""
    grid = [Weights(words, names) for words, names in product(_WORDS, _NAMES)]
    return _with_bar(max(grid, key=lambda each: (sum(_top_1(validation, each).values()), each)), validation)


def measures(found: Sequence[Trial], weights: Weights) -> dict[str, dict[str, float]]:
    """For each kind of query, in percent. `all` is every kind that meets its own business's rows."""
    outcomes = [(trial, *trial.outcome(weights)) for trial in found]
    result = {}
    for kind in *_KINDS, "all", "away":
        own = [each for each in outcomes if each[0].kind in (_KINDS if kind == "all" else [kind])]
        flags = {
            "alone": [_first(trial, Weights()) for trial, _, _ in own if trial.right],
            "fused": [first for trial, first, _ in own if trial.right],
            "refused": [not offered for trial, _, offered in own if not trial.right],
            "kept": [offered for _, first, offered in own if first],
        }
        result[kind] = {name: _percent(each) for name, each in flags.items() if each}
    return result


def run(encoders: Mapping[str, Encoder]) -> None:
    fitted: dict[str, Any] = json.loads(FILE.read_bytes())
    results = figures.read("search")
    for name, encoder in encoders.items():
        validation, test = trials("validation", encoder), trials("test", encoder)
        weights = fit(validation)
        fitted[name] = {"fingerprint": encoder.fingerprint, "weights": weights._asdict()}
        results[name] = {"validation": measures(validation, weights), "test": measures(test, weights)}
    with staged(FILE) as draft:
        draft.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
    figures.write("search", results)


def _table(results: Mapping[str, Any]) -> str:
    titles = _KINDS | {"all": "all of these", "away": "a question meant for another business"}
    header = ["Model", "Query", "Top-1 by vectors", "With words", "Turned away", "Right answers kept"]
    rows = [
        [
            f"`{name}`",
            title,
            *(found["test"][kind].get(key, "") for key in ("alone", "fused", "refused", "kept")),
        ]
        for name, found in results.items()
        for kind, title in titles.items()
    ]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def write_page() -> None:
    page, table = ROOT / "docs/search.md", _table(figures.read("search"))
    with staged(page) as draft:
        filled = MARKED.sub(lambda marked: marked[1] + table + marked[3], page.read_text(encoding="utf-8"))
        draft.write_text(filled, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.benchmark.search", description=__doc__)
    for name in "base", "small":
        parser.add_argument(f"--{name}", default=name, metavar="MODEL", help=f"a folder that holds {name}")
    models = vars(parser.parse_args())
    run({name: Remembering(open_encoder(model, backend="onnx")) for name, model in models.items()})
    write_page()


if __name__ == "__main__":
    main()
