"""`python -m training.judge.lexicon`: builds the judge's word list from the model-written one and CLDR."""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import regex

from hub_card.dataset.files import Files, read_table
from hub_card.dataset.written import FOLDER
from xlsim_st.atomic import staged
from xlsim_st.text.lexicon import PATH
from xlsim_st.text.spelling import LETTERS, clean

_UYGHUR, _CHINESE = regex.compile(f"[{LETTERS}]{{2,}}"), regex.compile(r"\p{Han}{1,6}")
_NAMES = ("territories", "languages", "currencies", "units")


def _twins(zh: Any, ug: Any) -> Iterator[tuple[str, str]]:
    if isinstance(zh, dict) and isinstance(ug, dict):
        for key in zh.keys() & ug.keys():
            yield from _twins(zh[key], ug[key])
    elif isinstance(zh, str) and isinstance(ug, str):
        yield zh, ug


def entries(files: Files) -> dict[str, set[str]]:
    """Of a Uyghur phrase, every word stands for the Chinese."""
    pairs = [
        (zh, row["ug"])
        for path in FOLDER.glob("words*.tsv")
        for row in read_table(path)
        for zh in row["zh"].split()
    ]
    for name in _NAMES:
        both = (
            json.loads(files.path(f"cldr/{code}/{name}.json").read_bytes())["main"][code]
            for code in ("zh", "ug")
        )
        pairs += _twins(*both)
    found: dict[str, set[str]] = {}
    for zh, ug in pairs:
        for word in _UYGHUR.findall(clean(ug)) if _CHINESE.fullmatch(zh) else ():
            found.setdefault(word, set()).add(zh)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    found = entries(Files(parser.parse_args().data_dir))
    lines = ["\t".join([word, *sorted(chinese)]) for word, chinese in sorted(found.items())]
    with staged(PATH) as draft:
        draft.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(found):,} stems with {sum(map(len, found.values())):,} translations")


if __name__ == "__main__":
    main()
