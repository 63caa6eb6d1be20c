"""JUnit XML, which CI servers draw: a test case for each pair."""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from xlsim_st.checks.checker import Checked, is_skipped
from xlsim_st.formats.document import Document
from xlsim_st.formats.outputs import NOT_XML
from xlsim_st.report.lines import row_name
from xlsim_st.report.terminal import printable, side_lines
from xlsim_st.segment import Segment


def _case(segment: Segment, result: Checked | None) -> bytes:
    origin = segment.origin
    # CI servers follow a case by its name, so that is the same in every language, and no two share one.
    name = row_name(segment, None) + (f" #{origin.part + 1}" if origin.part else "")
    group = ", ".join(filter(None, (origin.file, origin.sheet)))
    case = Element("testcase", classname=printable(group), name=printable(name), time="0")
    case.attrib |= {"file": printable(origin.file or ""), "line": str(origin.row or 0)}
    if result is None:
        SubElement(case, "skipped")
    elif result.findings:
        lines = [
            *side_lines(result.zh, result.findings, "zh", colour=False),
            *side_lines(result.ug, result.findings, "ug", colour=False),
            *(f"{finding.severity} [{finding.check}] {finding.message}" for finding in result.findings),
        ]
        if result.reason is None:
            body = SubElement(case, "system-out")
        else:
            body = SubElement(case, "failure", message=result.reason, type=result.findings[0].check)
        body.text = "\n".join(lines)
    return (NOT_XML.sub("\ufffd", tostring(case, encoding="unicode")) + "\n").encode("utf-8", "replace")


def write_junit(path: Path, document: Document, results: Iterable[tuple[Segment, Checked]]) -> None:
    checked = failures = 0
    with tempfile.TemporaryFile(dir=path.parent) as cases, path.open("wb") as file:
        for segment, result in results:  # they wait on disk, since their totals come first
            cases.write(_case(segment, result))
            checked += 1
            failures += result.verdict != "match"
        if skipped := len(document) - checked:
            cases.writelines(_case(segment, None) for segment in document if is_skipped(segment))
        totals = f'name="xlsim" tests="{len(document)}" failures="{failures}" errors="0"'
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write(f'<testsuites {totals}>\n<testsuite {totals} skipped="{skipped}" time="0">\n'.encode())
        cases.seek(0)
        shutil.copyfileobj(cases, file)
        file.write(b"</testsuite>\n</testsuites>\n")
