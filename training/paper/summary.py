"""The figures of a study, without its predictions: all that the page and its plots are made from."""

from collections.abc import Iterable

import numpy as np

from training.paper.cells import FULL, Cell, Result
from training.paper.claims import CLAIMS, judge, on_the_best
from training.paper.intervals import draws, interval, resampled_sums
from training.paper.store import Store
from training.paper.tables import CELLS, CURVES, SAMPLE_COLUMNS, TABLES, Column, Line


def _figures(line: Line, columns: list[Column], store: Store) -> list[list[float]] | None:
    results = [result for cell in line.cells if (result := store.result(cell))]
    if len(results) < len(line.cells):
        return None
    return [
        np.clip(
            interval([draws(r, c.reading or line.reading, c.split, c.metric) for r in results]), 0, 100
        ).tolist()
        for c in columns
    ]


def _distances(result: Result) -> Result:
    distances, truth = np.array(result["l1"]), result["truth"]["test"]
    edges = np.histogram_bin_edges(distances, 30)
    found: Result = {"edges": edges.round(4).tolist()}
    for name, label in (("similar", "1"), ("dissimilar", "0")):
        chosen = np.array(list(truth["labels"])) == label
        values = np.column_stack([distances, np.ones(len(distances))])[chosen]
        total, count = resampled_sums(values, np.array(truth["groups"])[chosen].tolist()).T
        found[name] = {
            "mean": interval([total / count]),
            "counts": np.histogram(values[:, 0], edges)[0].tolist(),
        }
    return found


def _results(cells: Iterable[Cell], store: Store) -> dict[Cell, Result | None]:
    return {cell: store.result(cell) for cell in set(cells)}


def _progress(results: dict[Cell, Result | None], store: Store) -> Result:
    done = [result for result in results.values() if result]
    return {
        "settings": store.settings(),
        "cells": [len(done), len(results)],
        "minutes": round(sum(result["seconds"] for result in done) / 60),
        "machines": sorted({result["machine"] for result in done}),
    }


def summarise(store: Store, best: Store | None = None) -> Result:
    """The table `best` and its verdicts may come from a study of their own."""
    stores = dict.fromkeys(TABLES, store) | {"best": best or store}
    grid = _results((cell for name, cells in CELLS.items() if name != "best" for cell in cells), store)
    done = {cell: result for cell, result in grid.items() if result}
    return {
        **_progress(grid, store),
        "best": _progress(_results(CELLS["best"], stores["best"]), stores["best"]),
        "best_claims": {claim.statement: judge(on_the_best(claim), stores["best"]) for claim in CLAIMS},
        "claims": {claim.statement: judge(claim, store) for claim in CLAIMS},
        "tables": {
            name: [_figures(line, t.columns, stores[name]) for line in t.lines] for name, t in TABLES.items()
        },
        "distances": _distances(done[FULL]) if FULL in done else None,
        "curves": {name: done[cell]["curves"] for name, cell in CURVES.items() if cell in done},
        "samples": {
            n: done[cell]["samples"][way] for n, (cell, way) in SAMPLE_COLUMNS.items() if cell in done
        },
    }
