"""The tables of docs/checks.md."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from training.benchmark.markdown import table
from xlsim_st.checks.registry import RULES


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
    return f"{table(header, rows)}\n{table(['True pairs flagged by', *run['true']], by_check)}"


def _planted(run: Any, tools: Sequence[str]) -> str:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    severities = {rule.id: rule.severity for rule in RULES}
    for row in run["planted"]:
        totals[f"**All {severities[row['check']]}s**"].update({key: row[key] for key in ("faults", *tools)})
    named = [*((f"`{row['check']}`: {row['kind']}", row) for row in run["planted"]), *totals.items()]
    rows = [
        [name, row["faults"], *(f"{100 * row[x] / row['faults']:.1f}" for x in tools)] for name, row in named
    ]
    return table(["Planted fault", "Pairs", *(f"{tool}, % caught" for tool in tools)], rows)


def _quantities(run: Any, tools: Sequence[str]) -> str:
    titles = {"fault": "Wrong quantities", "clean": "True quantities"}
    rows = [
        [titles[kind], found["pairs"], *(_share(found[tool], found["pairs"]) for tool in tools)]
        for kind, found in run["quantities"].items()
    ]
    return table(["Model-written pairs", "Pairs", *(f"Flagged by {tool}" for tool in tools)], rows)


def _inflected(run: Any, _: Sequence[str]) -> str:
    forms = run["inflected"]["forms"]
    known = _share(run["inflected"]["known"], forms)
    return f"Of {forms:,} inflected nouns and verbs in the Uyghur treebank, `glossary` knows {known}.\n"


def section(run: Any) -> str:
    tools = ["xlsim", "pofilter"] if run["peer"] else ["xlsim"]
    peer = [f"The peer is {run['peer']}.\n"] if run["peer"] else []
    return "\n".join([*peer, *(part(run, tools) for part in (_alarms, _planted, _quantities, _inflected))])
