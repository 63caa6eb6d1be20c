"""What `mine` and `align` share: a Chinese and a Uyghur file in, and pairs out."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, print_json
from xlsim_st.errors import InputError
from xlsim_st.formats import corpus
from xlsim_st.formats.lines import read_lines, require_file
from xlsim_st.formats.outputs import require_output
from xlsim_st.formats.registry import is_plain, read_table
from xlsim_st.report.terminal import printable
from xlsim_st.text.sides import chinese_first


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


def _lines(path: Path, encoding: str | None) -> list[str]:
    if is_plain(require_file(path)):
        lines = list(read_lines(path, encoding))
        if not any(map(str.strip, lines)):
            raise InputError(f"{path}: holds no text")
        return lines
    if (
        path.suffix.lower() in (".csv", ".xlsx", ".xlsm")
        and len((table := read_table(path, encoding=encoding)).header) == 1
    ):
        cells = {row.number: row.cells[0] for row in table}
        return [cells.get(number, "") for number in range(1, max(cells) + 1)]
    raise InputError(
        f"{path}: expected plain text, or a CSV or XLSX file of one column; save the text as .txt"
    )


def read_sides(args: argparse.Namespace) -> tuple[Sequence[str], Sequence[str]]:
    """The Chinese lines and the Uyghur lines, once `--out` is known to be writable."""
    if args.out:
        require_output(args.out, corpus.SUFFIXES, (args.zh, args.ug))
    first, second = _lines(args.zh, args.encoding), _lines(args.ug, args.encoding)
    return chinese_first(first, second, (str(args.zh), str(args.ug)))


def report(args: argparse.Namespace, pairs: Sequence[Any], kind: type) -> None:
    """Write and print dataclasses of `kind`, which have `zh`, `ug` and `score`."""
    if args.out:
        memory = args.out.suffix.lower() == ".tmx"  # which has no use for a side alone
        rows = (vars(pair) for pair in pairs if not memory or (pair.zh and pair.ug))
        corpus.write_pairs(args.out, rows, [field.name for field in fields(kind)])
    for pair in pairs:
        if args.json:
            print_json(vars(pair))
        elif not args.out:
            print(
                printable(pair.zh),
                printable(pair.ug),
                "" if pair.score is None else f"{pair.score:.3f}",
                sep="\t",
            )
