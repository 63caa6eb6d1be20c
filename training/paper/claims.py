"""The paper's five claims, each judged on cells that differ in that one thing."""

from itertools import product
from typing import NamedTuple

from training.paper.cells import BEST, FEATURES, FULL, HEADS, Cell, Result
from training.paper.intervals import draws, interval
from training.paper.store import Store

WORTHWHILE = 1.0  # points of macro F1
_GRID = [Cell("encoder", *settings) for settings in product(FEATURES, HEADS, ("penultimate", "last"))]


class Claim(NamedTuple):
    statement: str
    comparison: str
    without: Cell  # the best setting without the thing claimed to help
    couples: list[tuple[Cell, Cell]]  # of the whole grid: with it, and without it
    readings: tuple[str, str] = ("head", "head")


CLAIMS = [
    Claim(
        "Features help",
        "both features against none",
        BEST.but(features="none"),
        [(cell, cell.but(features="none")) for cell in _GRID if cell.features == "both"],
    ),
    Claim(
        "The penultimate layer beats the last",
        "Table 6 against Table 5",
        BEST.but(layer="last"),
        [(cell, cell.but(layer="last")) for cell in _GRID if cell.layer == "penultimate"],
    ),
    Claim(
        "|U−V| matters",
        "[U;V;|U−V|] against [U;V]",
        BEST.but(head="uv"),
        [(cell, cell.but(head="uv")) for cell in _GRID if cell.head == "uv_diff"],
    ),
    Claim(
        "Whitening helps",
        "a refitted head with whitening against one without",
        BEST,
        [(cell, cell) for cell in _GRID if cell.layer == "penultimate"],
        ("whitened", "refitted"),
    ),
    Claim(
        "Backstitch helps",
        "backstitch against plain training",
        FULL,
        [
            (Cell(features="both", head=h, regulariser="backstitch"), Cell(features="both", head=h))
            for h in HEADS
        ],
    ),
]


def on_the_best(claim: Claim) -> Claim:
    return claim._replace(couples=[(BEST, claim.without)])


def judge(claim: Claim, store: Store) -> Result:
    """The verdict, and the mean gain in test macro F1."""
    gains, learnt = [], False
    for couple in claim.couples:
        scores = []
        for cell, reading in zip(couple, claim.readings, strict=True):
            if (result := store.result(cell)) is None:
                return {"verdict": "not run", "gain": None}
            scores.append(draws(result, reading, "test", "macro_f1"))
            learnt |= interval(scores[-1:])[1] > 50
        gains.append(scores[0] - scores[1])
    gain = _, low, high = interval(gains)
    verdict = "holds" if low > 0 else "does not hold" if high < WORTHWHILE else None
    return {"verdict": verdict if verdict and learnt else "cannot be told at this scale", "gain": gain}
