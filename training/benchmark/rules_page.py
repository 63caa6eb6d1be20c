"""The tables of docs/checks.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from xlsim_st.atomic import staged
from xlsim_st.checks.registry import RULES

PAGE = Path(__file__).parents[2] / "docs" / "checks.md"
_MARKED = re.compile(r"(?<=<!-- figures: rules -->\n).*?(?=<!-- end -->)", re.DOTALL)


def _lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def _share(count: int, of: int) -> str:
    return f"{count:,} ({100 * count / of:.1f}%)"


def _alarms(run: Any, tools: Sequence[str]) -> str:
    rows = [
        [
            f"{name}, {found['pairs']:,} pairs",
            tool,
            _share(found[tool]["errors"], found["pairs"]),
            found[tool]["really_wrong"],
            _share(found[tool]["warnings"], found["pairs"]),
        ]
        for name, found in run["true"].items()
        for tool in tools
    ]
    by_check = [
        [f"`{rule.id}`", *(found["xlsim"]["checks"].get(rule.id, 0) for found in run["true"].values())]
        for rule in RULES
        if rule.id not in ("glossary", "unreviewed", "empty")  # these pairs give them nothing to look at
    ]
    header = ["", "", "Errors on true pairs", "Errors on really wrong pairs", "Warnings"]
    return f"{_lines(header, rows)}\n{_lines(['True pairs flagged by', *run['true']], by_check)}"


def _planted(run: Any, tools: Sequence[str]) -> str:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    severities = {rule.id: rule.severity for rule in RULES}
    for row in run["planted"]:
        totals[f"**All {severities[row['check']]}s**"].update({key: row[key] for key in ("faults", *tools)})
    named = [*((f"`{row['check']}`: {row['kind']}", row) for row in run["planted"]), *totals.items()]
    rows = [
        [name, row["faults"], *(f"{100 * row[x] / row['faults']:.1f}" for x in tools)] for name, row in named
    ]
    return _lines(["Planted fault", "Pairs", *(f"{tool}, % caught" for tool in tools)], rows)


def _quantities(run: Any, tools: Sequence[str]) -> str:
    titles = {"fault": "Wrong quantities", "clean": "True quantities"}
    rows = [
        [titles[kind], found["pairs"], *(_share(found[tool], found["pairs"]) for tool in tools)]
        for kind, found in run["quantities"].items()
    ]
    return _lines(["Model-written pairs", "Pairs", *(f"Flagged by {tool}" for tool in tools)], rows)


def _inflected(run: Any, _: Sequence[str]) -> str:
    forms, known = run["inflected"]["forms"], run["inflected"]["known"]
    return f"Of {forms:,} inflected nouns and verbs in the Uyghur treebank, `glossary` knows {_share(known, forms)}.\n"


def section(run: Any) -> str:
    tools = ["xlsim", "pofilter"] if run["peer"] else ["xlsim"]
    peer = [f"The peer is {run['peer']}.\n"] if run["peer"] else []
    return "\n".join([*peer, *(table(run, tools) for table in (_alarms, _planted, _quantities, _inflected))])


def write(run: Any) -> None:
    page = _MARKED.sub(lambda _: section(run), PAGE.read_text(encoding="utf-8"))
    with staged(PAGE) as draft:
        draft.write_text(page, encoding="utf-8")
