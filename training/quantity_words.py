"""Derives the quantity check's word list: CLDR's names, and the model-written dictionary's words."""

import argparse
import gzip
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from hub_card.dataset.files import Files, read_table
from xlsim_st.text.quantities.words import WORDS
from xlsim_st.text.spelling import LETTERS, clean

_DICTIONARY = Path(__file__).parents[1] / "hub_card" / "dataset" / "written"
_LANGUAGES = ("zh", "ug")


def _cldr(files: Files, name: str, *keys: str) -> list[Any]:
    """One branch of a CLDR file, in Chinese and in Uyghur."""
    branches = []
    for language in _LANGUAGES:
        branch = json.loads(files.path(f"cldr/{language}/{name}.json").read_bytes())["main"][language]
        for key in keys:
            branch = branch[key]
        branches.append(branch)
    return branches


def _names(branches: list[Any], field: str | None = None) -> dict[str, list[str]]:
    """The two names of each entry that is translated: CLDR fills its gaps with Latin symbols."""
    names = {}
    for key in sorted(branches[0].keys() & branches[1].keys()):
        entries = [branch[key].get(field, "") if field else branch[key] for branch in branches]
        zh, ug = (clean(entry.replace("{0}", "")).strip() for entry in entries)
        if zh and ug and set(ug) <= {*LETTERS, " "}:
            names[key] = [zh, ug]
    return names


def _things(files: Files) -> dict[str, list[str]]:
    """The Chinese words for each Uyghur stem."""
    things = defaultdict(set)
    for path in sorted(_DICTIONARY.glob("words-[ab].tsv")):
        for row in read_table(path):
            if row["class"] != "f":
                things[row["ug"]].update(row["zh"].split())
    for zh, ug in _names(_cldr(files, "territories", "localeDisplayNames", "territories")).values():
        things[ug].add(zh)
    return {ug: sorted(zh) for ug, zh in sorted(things.items()) if set(ug) <= set(LETTERS)}


def derive(files: Files) -> dict[str, Any]:
    _, calendar = _cldr(files, "ca-gregorian", "dates", "calendars", "gregorian")
    days = calendar["days"]["format"]["wide"]
    return {
        "units": _names(_cldr(files, "units", "units", "long"), "unitPattern-count-other"),
        "currencies": _names(_cldr(files, "currencies", "numbers", "currencies"), "displayName"),
        "months": [calendar["months"]["format"]["wide"][str(month)] for month in range(1, 13)],
        "weekdays": [days[day] for day in ("mon", "tue", "wed", "thu", "fri", "sat", "sun")],
        "things": _things(files),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that holds the corpora already")
    words = derive(Files(parser.parse_args().data_dir))
    WORDS.write_bytes(gzip.compress(json.dumps(words, ensure_ascii=False).encode(), mtime=0))
    print(f"{WORDS.name}: {WORDS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
