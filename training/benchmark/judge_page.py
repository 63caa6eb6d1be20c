"""The table of docs/judge.md."""

from typing import Any

from training.benchmark.markdown import cell, table
from training.benchmark.quality import LENGTHS

_LENGTHS = [f"up to {[*LENGTHS.values()][1]}", *[*LENGTHS][2:]]
_TITLES = {
    "true/flores": "**True FLORES pairs left alone**",
    **{f"true/length{at}": f"… {name} Chinese characters" for at, name in enumerate(_LENGTHS)},
    "true/same": "Harmless rewordings of them left alone",
    "true/firefox": "True Firefox for Android strings left alone",
    "true/news": "True pairs of held-out NTREX documents left alone",
    "errors": "**Realistic errors caught**",
    "errors/omit": "… a dropped clause",
    "errors/add": "… an added clause",
    "errors/name": "… a wrong name",
    "errors/word": "… a wrong word",
    "errors/role": "… swapped roles",
    **{f"errors/length{at}": f"… {name} Chinese characters" for at, name in enumerate(_LENGTHS)},
    "errors/level": "… all, at 5% false alarms",
    "spans": "Caught words that a span points at",
    "quads/written": "Model-written quads",
    "quads/flores": "Minimal edits of FLORES",
    "quads/software": "Human-translated minimal pairs",
    "paragraphs/everyday/caught": "Everyday paragraphs: one faulty sentence in five caught",
    "paragraphs/everyday/clean": "… clean ones left alone",
    "paragraphs/flores/caught": "FLORES paragraphs: one faulty sentence in three caught",
    "paragraphs/flores/clean": "… clean ones left alone",
    "one side": "Shown one side only (50 is chance)",
}
_COLUMNS = {
    "`base`": ("base", "judge"),
    "`base`, vectors alone": ("base", "read-out"),
    "Untrained alignment": ("base", "alignment"),
    "`small`": ("small", "judge"),
}


def section(run: Any) -> str:
    models = run["models"]
    columns = {title: models[name][way] for title, (name, way) in _COLUMNS.items() if name in models}
    first = next(iter(columns.values()))
    rows = [
        [title, first[key]["n"], *(cell(column.get(key)) for column in columns.values())]
        for key, title in _TITLES.items()
    ]
    return table(["%", "Items", *columns], rows)
