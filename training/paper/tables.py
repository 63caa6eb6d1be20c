"""Which cells each table and figure shows, beside the figures that the paper reports."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from training.paper.cells import BEST, FEATURES, FULL, HEADS, Cell


class Column(NamedTuple):
    title: str
    split: str
    metric: str
    reading: str | None = None  # by default the line's


class Line(NamedTuple):
    labels: list[str]
    reported: float | str | None
    cells: list[Cell]  # several are seeds of one setting
    reading: str = "head"


_F1 = [
    Column(f"{split.title()} {kind} F1", split, metric)
    for split in ("validation", "test")
    for kind, metric in (("macro", "macro_f1"), ("binary", "f1"))
]


class Table(NamedTuple):
    labels: list[str]
    lines: list[Line]
    columns: list[Column] = _F1


def _grid(reported: Sequence[float], reading: str = "head", **settings: Any) -> list[Line]:
    return [
        Line([features, HEADS[head]], figure, [Cell(features=features, head=head, **settings)], reading)
        for (features, head), figure in zip(product(FEATURES, HEADS), reported, strict=True)
    ]


_WHITENED = {"no": "head", "yes": "whitened"}
_CONTROL = Column("Test macro F1, refitted without whitening", "test", "macro_f1", "refitted")
_COSINES = [
    Column("Test macro F1 by cosine", "test", "macro_f1", "cosine"),
    Column("The same, whitened", "test", "macro_f1", "whitened_cosine"),
]
_REPORTED: dict[str, Any] = {
    "5": [33.13, 66.16, 83.22, 39.82, 84.73, 64.97, 31.78, 96.85, 97, 33.58, 80.15, 97.51],
    "6": [33.01, 42.02, 84.53, 48.25, 97.69, 97.71, 33.47, 97.71, 98, 33.58, 98.07, 97.78],
    "7": [60.27, 70.31, 85.04, 63.29, 96.53, 96.88, 61, 97.77, 97.29, 60.41, 98.33, 98.16],
    "8": [34.83, 98.83, 97.41, 61.97, 98.97, 98.32] + [None] * 6,
    "9": [71.73, 75.29, 72.41, 76.4, 71.74, 77.12, 75.91, 80.19],
    "11": [60, 70, 80, 80],
}
UYGHUR_ONLY = BEST.but(model="uyghur_only", head="uv")
TABLES = {
    "best": Table(
        ["System"],
        [
            Line(["The best setting"], 98.83, [BEST]),
            Line(["… whitened"], 98.97, [BEST], "whitened"),
            Line(["… whitened, on its strongest directions"], None, [BEST], "strongest"),
            Line(["… with its head refitted, not whitened"], None, [BEST], "refitted"),
            Line(["… without features"], None, [BEST.but(features="none")]),
            Line(["… on the last layer"], None, [BEST.but(layer="last")]),
            Line(["… with [U;V]"], 34.83, [BEST.but(head="uv")]),
            Line(["… without backstitch"], 98.07, [FULL]),
            Line(["Uyghur only"], None, [UYGHUR_ONLY]),
            Line(["LSTM-attention"], 79.16, [Cell("lstm_attention")]),
            Line(["BiLSTM-CNN"], 71.73, [Cell("bilstm_cnn")]),
        ],
    ),
    "4": Table(
        ["Model"],
        [
            Line(["BiLSTM-CNN"], "P 68.64, R 75.12, F1 71.73", [Cell("bilstm_cnn")]),
            Line(["LSTM-attention"], "P 76.15, R 82.42, F1 79.16", [Cell("lstm_attention")]),
        ],
        [Column(f"{s.title()} {m}", s, m) for s in ("validation", "test") for m in ("precision", "recall")]
        + _F1,
    ),
    "5": Table(["Features", "Head"], _grid(_REPORTED["5"], layer="last")),
    "6": Table(["Features", "Head"], _grid(_REPORTED["6"])),
    "7": Table(["Features", "Head"], _grid(_REPORTED["7"], "whitened"), [*_F1, _CONTROL, *_COSINES]),
    "8": Table(
        ["Regulariser", "Whitened", "Head"],
        [
            Line(
                [name, whitened, HEADS[head]],
                figure,
                [FULL.but(head=head, regulariser=name)],
                _WHITENED[whitened],
            )
            for (name, whitened, head), figure in zip(
                product(("backstitch", "flooding"), _WHITENED, HEADS), _REPORTED["8"], strict=True
            )
        ],
    ),
    "9": Table(
        ["Features", "Whitened"],
        [
            Line([features, whitened], figure, [Cell("bilstm_cnn", features)], _WHITENED[whitened])
            for (features, whitened), figure in zip(product(FEATURES, _WHITENED), _REPORTED["9"], strict=True)
        ],
        [*_F1, _CONTROL],
    ),
    "11": Table(
        ["Features"],
        [
            Line([features], figure, [Cell("probe", features, "diff")])
            for features, figure in zip(FEATURES, _REPORTED["11"], strict=True)
        ],
        [Column(f"{split.title()} accuracy", split, "accuracy") for split in ("validation", "test")],
    ),
    "sides": Table(
        ["Config", "Model"],
        [
            Line([config, name], None, [cell.but(config=config, seed=seed) for seed in range(3)], reading)
            for config in ("paper", "pairs")
            for name, cell, reading in (
                ("best setting", BEST, "head"),
                ("best setting, whitened", BEST, "whitened"),
                ("Uyghur only", UYGHUR_ONLY, "head"),
            )
        ],
    ),
}
CURVES = {name: FULL.but(regulariser=name) for name in ("plain", "backstitch", "flooding")}
SAMPLE_COLUMNS = {
    "Word2vec": (Cell("word2vec"), "head"),
    "LSTM-attention": (Cell("lstm_attention"), "head"),
    "Best setting": (BEST, "head"),
    "Whitened": (BEST, "whitened"),
}
_CELLS = {name: [cell for line in table.lines for cell in line.cells] for name, table in TABLES.items()} | {
    "1": [FULL],
    "10": [cell for cell, _ in SAMPLE_COLUMNS.values()],
    "curves": list(CURVES.values()),
}
# In running order: what says most for its cost comes first.
_ORDER = ("best", "1", "4", "10", "curves", "sides", "6", "7", "9", "8", "11", "5")
CELLS = {name: _CELLS[name] for name in _ORDER}
WHITENED = {c for t in TABLES.values() for line in t.lines if line.reading == "whitened" for c in line.cells}
