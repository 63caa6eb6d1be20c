"""The HTML report: one file that holds its rows, strings, styles and scripts."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import jinja2

from xlsim_st.checks.checker import VERDICTS, Checked
from xlsim_st.finding import Message
from xlsim_st.report.columns import Columns
from xlsim_st.report.language import catalogue, page_strings, translate, translate_finding
from xlsim_st.segment import Segment


def _row(columns: Columns, segment: Segment, result: Checked, lang: str) -> dict[str, Any]:
    return {
        "row": segment.origin.row,
        "cells": columns.cells(segment),
        "verdict": result.verdict,
        "score": result.score,
        "risk": result.risk,
        "findings": [translate_finding(finding, lang, isolate=True).line() for finding in result.findings],
    }


def write_page(
    path: Path,
    columns: Columns,
    results: Iterable[tuple[Segment, Checked]],
    lang: str,
    title: str,
    remarks: Callable[[], Sequence[Message]],
) -> None:
    """`remarks` is asked once the results have all come."""
    environment = jinja2.Environment(loader=jinja2.PackageLoader("xlsim_st", "report"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    parts = environment.get_template("report.html").generate(
        title=title,
        source=lambda name: Path(__file__).with_name(name).read_text(encoding="utf-8"),
        language=page_strings(lang),
        layout={key: getattr(columns, key) for key in ("header", "places", "zh", "ug")},
        verdicts=VERDICTS,
        rows=(_row(columns, segment, result, lang) for segment, result in results),
        remarks=lambda: [translate(remark, lang, isolate=True) for remark in remarks()],
        _=lambda text: catalogue(lang).get(text, text),
    )
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(parts)
