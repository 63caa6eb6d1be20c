"""What `mine` and `align` share: a Chinese and a Uyghur file in, and pairs out."""

import argparse
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from xlsim_st.checks.checker import VERDICTS
from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, note, print_json
from xlsim_st.errors import InputError
from xlsim_st.formats import corpus, docx
from xlsim_st.formats.lines import encoding_notes, read_lines, require_file
from xlsim_st.formats.outputs import require_output
from xlsim_st.formats.registry import format_of, is_plain, read_table
from xlsim_st.formats.table.formats import TABLES
from xlsim_st.report.terminal import printable
from xlsim_st.text.sides import chinese_first, languages


def finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def add_arguments(parser: argparse.ArgumentParser, kind: str) -> None:
    parser.add_argument("zh", type=Path, metavar="ZH", help=f"Chinese {kind}")
    parser.add_argument(
        "ug", type=Path, metavar="UG", help=f"Uyghur {kind}; the two may come in either order"
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="write a .tsv or .tmx file")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each pair")
    add_file_options(parser, sheet=False, columns=False)
    add_model_options(parser)


def _column(path: Path, encoding: str | None) -> list[str]:
    """The one column of a table that holds Chinese or Uyghur, beside any of ids or dates."""
    if format_of(path) in TABLES:
        table = read_table(path, encoding=encoding)
        found = [languages(cells) for cells in zip(*table.sample, strict=True)]
        texts = [at for at, each in enumerate(found) if 2 * each[None] < each.total() or len(found) == 1]
        if len(texts) == 1:
            cells = {row.number: row.cells[texts[0]] for row in table}
            return [cells.get(number, "") for number in range(1, max(cells) + 1)]
    raise InputError(
        f"{path}: expected plain text, a Word document, or a table with one column of Chinese or Uyghur; "
        "save the text as .txt"
    )


def _lines(path: Path, encoding: str | None) -> list[str]:
    if format_of(require_file(path)) is docx.FORMAT:
        lines = docx.paragraphs(path)
    else:
        lines = list(read_lines(path, encoding)) if is_plain(path) else _column(path, encoding)
    if not any(map(str.strip, lines)):
        raise InputError(f"{path}: holds no text")
    if is_plain(path) or path.suffix.lower() == ".csv":
        for line in encoding_notes(path, encoding):
            note(printable(line))
    return lines


def read_sides(args: argparse.Namespace) -> tuple[Sequence[str], Sequence[str]]:
    """The Chinese lines and the Uyghur lines, once `--out` is known to be writable."""
    if args.out:
        require_output(args.out, corpus.SUFFIXES, (args.zh, args.ug))
    first, second = _lines(args.zh, args.encoding), _lines(args.ug, args.encoding)
    return chinese_first(first, second, (str(args.zh), str(args.ug)))


def counted(pairs: Sequence[Any]) -> str:
    """Such as `3 conflict, 1 unrelated`."""
    counts = Counter(pair.verdict for pair in pairs)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])


def _row(pair: Any) -> dict[str, Any]:
    return vars(pair) | {"findings": " | ".join(f"[{each.check}] {each.message}" for each in pair.findings)}


def report(args: argparse.Namespace, pairs: Sequence[Any], kind: type, verdicts: bool) -> None:
    """Write and print checked dataclasses of `kind`. `verdicts` adds them to the plain output too."""
    if args.out:
        corpus.write_pairs(args.out, map(_row, pairs), [field.name for field in fields(kind)])
    for pair in pairs:
        if args.json:
            print_json(vars(pair) | {"findings": [finding.line() for finding in pair.findings]})
        elif not args.out:
            cells = [pair.zh, pair.ug, "" if pair.score is None else f"{pair.score:.3f}"]
            print(*map(printable, cells + [pair.verdict, pair.reason or ""] * verdicts), sep="\t")
