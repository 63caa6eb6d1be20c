"""`xlsim check`."""

import argparse
import os
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from xlsim_st.checks.checker import CHUNK, Checked, Checker
from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, encoder_from, note, print_json
from xlsim_st.formats.document import read_document
from xlsim_st.formats.outputs import require_output
from xlsim_st.report import files as results
from xlsim_st.report.summary import Summary
from xlsim_st.report.terminal import printable
from xlsim_st.segment import Segment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, XLSX, JSON Lines, TMX or XLIFF")
    parser.add_argument(
        "second",
        type=Path,
        nargs="?",
        metavar="FILE2",
        help="the other language, for two line-aligned text files or two gettext catalogues",
    )
    parser.add_argument("--out", type=Path, help="write every row to a .csv, .xlsx or .html file")
    parser.add_argument("--json", action="store_true", help="print a JSON line for each pair")
    parser.add_argument(
        "--strict", action="store_true", help="exit with status 1 unless every pair is a match"
    )
    add_file_options(parser)
    add_model_options(parser)


def _progress(results: Iterator[tuple[Segment, Checked]], total: int, hidden: bool) -> tqdm:
    """Results come a chunk at a time, so only the end of a chunk gives a true rate."""
    pace = {"miniters": CHUNK, "maxinterval": 3600}
    return tqdm(results, total=total, unit="pair", leave=False, disable=hidden or total <= CHUNK, **pace)


def _print_line(pair: Segment, result: Checked, must_finish: bool) -> None:
    try:
        print_json(result.line() | {"row": pair.origin.row, "id": pair.origin.id})
        sys.stdout.flush()
    except BrokenPipeError:
        if not must_finish:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(args: argparse.Namespace) -> int:
    if args.out:
        require_output(args.out, results.SUFFIXES, [args.file, args.second])
    pairs = read_document(
        args.file, args.second, columns=args.columns, encoding=args.encoding, sheet=args.sheet
    )
    if args.out:
        results.require_room(args.out, pairs.parts[0])
    for line in pairs.notes:
        note(printable(line))
    encoder = encoder_from(args)
    encoder.progress = len(pairs) <= CHUNK  # a longer file has one bar over all its chunks
    summary = Summary()

    def judged() -> Iterator[tuple[Segment, Checked]]:
        both = Checker(encoder).results(pairs)
        for pair, result in _progress(both, len(pairs), hidden=args.json and sys.stdout.isatty()):
            summary.add(pair, result)
            if args.json:
                _print_line(pair, result, must_finish=bool(args.out or args.strict))
            yield pair, result

    if args.out:
        title = " + ".join(path.name for path in (args.file, args.second) if path)
        results.write_results(args.out, pairs.parts[0], judged(), title)
        note(printable(f"Wrote {args.out}"))
    else:
        deque(judged(), maxlen=0)
    if args.json:
        note(summary.totals())
    else:
        print(*summary.worst(), summary.totals(), sep="\n\n")
    return int(args.strict and summary.counts["match"] < summary.counts.total())
