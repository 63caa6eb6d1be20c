"""Measure the checks that need no model, on true pairs and on planted faults, beside pofilter."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from hub_card.dataset import corpora
from hub_card.dataset.files import Files, read_table
from training.benchmark import pofilter, rules_page
from training.benchmark.planted import Fault, Planter
from xlsim_st.checks.check import Pair, Settings, Term
from xlsim_st.checks.checker import is_skipped
from xlsim_st.checks.registry import RULES
from xlsim_st.finding import Finding
from xlsim_st.formats.document import read_document
from xlsim_st.segment import Origin, Segment, Text
from xlsim_st.text.inflection import is_form

SETS = Path(__file__).parents[1] / "sets"
_SPLITS = {
    "test": ("FLORES devtest", "firefox-android"),
    "validation": ("FLORES dev", "android"),
}
_FAULTS_OF_A_KIND = 200
_ERRORS = {rule.id for rule in RULES if rule.severity == "error"}


def _segment(zh: str, ug: str, line: int | None = None) -> Segment:
    return Segment(Text(zh), Text(ug), Origin(row=line, id=str(line)))


def _strings(files: Files, project: str) -> Iterator[tuple[str, Segment]]:
    """As `xlsim check` reads them, with their markup. A string that one language lacks is no pair."""
    for name in files.pins:
        if name.startswith(f"{project}/") and "values-ug" in name:
            for segment in read_document(files.path(name.replace("-ug", "-zh-rCN")), files.path(name)):
                if segment.zh.words.strip() and segment.ug.words.strip() and not is_skipped(segment):
                    yield f"{name.split('/')[1]}/{segment.origin.id}", segment


def true_pairs(files: Files, split: str) -> dict[str, list[tuple[str, Segment]]]:
    prose, project = _SPLITS[split]
    lines = corpora.flores_lines(files, split).items()
    return {
        prose: [(str(line), _segment(record.zh, record.ug, line)) for line, record in lines],
        project: list(_strings(files, project)),
    }


def by_rule(segments: Iterable[Segment], glossary: tuple[Term, ...] = ()) -> Iterator[list[Finding]]:
    """The findings of each segment of one run."""
    rules = [rule(Settings(glossary)) for rule in RULES]
    for pair in map(Pair.of, segments):
        findings: list[Finding] = []
        for rule in rules:
            findings += rule.findings(pair)
            if findings and rule.blocks:
                break
        yield findings


def _texts(segments: Iterable[Segment]) -> list[tuple[str, str]]:
    return [(segment.zh.words, segment.ug.words) for segment in segments]


def _tally(failed: Sequence[set[str]], wrong: Sequence[bool], errors: Iterable[str]) -> dict[str, Any]:
    errors = set(errors)
    true = [checks for checks, is_wrong in zip(failed, wrong, strict=True) if not is_wrong]
    return {
        "errors": sum(bool(checks & errors) for checks in true),
        "really_wrong": sum(bool(checks & errors) for checks, bad in zip(failed, wrong, strict=True) if bad),
        "warnings": sum(bool(checks - errors) for checks in true),
        "checks": dict(sorted(Counter(check for checks in true for check in checks).items())),
    }


def _alarms(name: str, pairs: Sequence[tuple[str, Segment]], peer: str | None, show: bool) -> dict[str, Any]:
    known = {row["id"] for row in read_table(SETS / "wrong_pairs.test.tsv") if row["set"] == name}
    segments, wrong = [segment for _, segment in pairs], [identity in known for identity, _ in pairs]
    found = list(by_rule(segments))
    for (identity, segment), findings in zip(pairs, found, strict=True) if show else ():
        if errors := [finding.message for finding in findings if finding.severity == "error"]:
            print(name, identity, "; ".join(errors), segment.zh.words, segment.ug.words, sep="\t")
    ours = [{finding.check for finding in findings} for findings in found]
    result = {"pairs": len(pairs), "xlsim": _tally(ours, wrong, _ERRORS)}
    if peer:
        result["pofilter"] = _tally(pofilter.failed_tests(peer, _texts(segments)), wrong, pofilter.ERRORS)
    return result


def is_caught(fault: Fault) -> bool:
    """Whether the right check finds something that it did not find in the true pair."""
    true, faulty = (
        {(each.message, len(each.ug)) for each in findings if each.check == fault.check}
        for findings in by_rule(
            [_segment(fault.zh, fault.true), _segment(fault.zh, fault.faulty)], fault.glossary
        )
    )
    return bool(faulty - true)


def _planted(faults: Sequence[Fault], peer: str | None) -> list[dict[str, Any]]:
    """Any new failure of any of its tests counts for the peer."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for fault in faults:
        counts[fault.check, fault.kind].update(faults=1, xlsim=int(is_caught(fault)))
    if peer:
        failed = pofilter.failed_tests(
            peer, [(each.zh, ug) for each in faults for ug in (each.true, each.faulty)]
        )
        for fault, true, faulty in zip(faults, failed[::2], failed[1::2], strict=True):
            counts[fault.check, fault.kind].update(pofilter=int(bool(faulty - true)))
    return [{"check": check, "kind": kind, **found} for (check, kind), found in counts.items()]


def _quantities(peer: str | None) -> dict[str, Any]:
    rows = read_table(SETS / "quantities.test.tsv")
    segments = [_segment(row["zh"], row["ug"]) for row in rows]
    flagged = {"xlsim": [any(each.severity == "error" for each in found) for found in by_rule(segments)]}
    if peer:
        flagged["pofilter"] = ["numbers" in tests for tests in pofilter.failed_tests(peer, _texts(segments))]
    return {
        expected: {
            "pairs": sum(wanted := [row["expected"] == expected for row in rows]),
            **{name: sum(map(min, wanted, flags)) for name, flags in flagged.items()},
        }
        for expected in ("fault", "clean")
    }


def _inflected(files: Files, split: str) -> dict[str, int]:
    """How many of the treebank's inflected nouns and verbs a glossary knows by their lemmas."""
    lines = files.lines(f"ud-uyghur-udt/ug_udt-ud-{'test' if split == 'test' else 'dev'}.conllu")
    words = (line.split("\t")[1:4] for line in lines if line[:1].isdigit())
    forms = {
        (form, lemma + "ماق" * (kind == "VERB"))
        for form, lemma, kind in words
        if kind in ("NOUN", "VERB") and lemma not in ("_", form) and form.isalpha()
    }
    return {"forms": len(forms), "known": sum(is_form(*each) for each in forms)}


def measure(files: Files, split: str, peer: str | None, show: bool = False) -> dict[str, Any]:
    sets = true_pairs(files, split)
    pool = _texts(segment for pairs in sets.values() for _, segment in pairs)
    plain = [
        (zh, ug) for zh, ug in dict.fromkeys(pool) if re.search("[一-鿿]", zh) and re.search("[ئ-ە]", ug)
    ]
    return {
        "peer": peer and pofilter.version(peer),
        "true": {name: _alarms(name, pairs, peer, show) for name, pairs in sets.items()},
        "planted": _planted(Planter(files, plain, _FAULTS_OF_A_KIND).faults(), peer),
        "inflected": _inflected(files, split),
        "quantities": _quantities(peer) if split == "test" else {},
    }


def main() -> None:
    about = "Prints each true pair that a rule flags, then the figures. Nothing is recorded."
    parser = argparse.ArgumentParser(prog="python -m training.benchmark.rules", description=about)
    parser.add_argument("--data-dir", type=Path, help="a folder that holds the corpora already")
    parser.add_argument("--split", choices=_SPLITS, default="validation")
    options = parser.parse_args()
    print(rules_page.section(measure(Files(options.data_dir), options.split, peer=None, show=True)))


if __name__ == "__main__":
    main()
