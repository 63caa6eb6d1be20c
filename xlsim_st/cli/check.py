"""`xlsim check`."""

import argparse
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from tqdm import tqdm

from xlsim_st.checks.baseline import Baseline
from xlsim_st.checks.checker import CHUNK, Checked, Checker
from xlsim_st.cli.check_options import add_check_options, glossary_from, terminal_from
from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, encoder_from, note, print_json
from xlsim_st.errors import InputError
from xlsim_st.finding import Message
from xlsim_st.formats.document import Document, read_document
from xlsim_st.formats.folder.named import read_each
from xlsim_st.formats.outputs import require_output
from xlsim_st.formats.registry import FORMATS
from xlsim_st.report import files
from xlsim_st.report.lines import json_line
from xlsim_st.report.summary import Summary
from xlsim_st.report.terminal import printable
from xlsim_st.segment import Origin, Segment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = ", ".join(f"{each.name} ({' '.join(each.suffixes)})" for each in FORMATS if each.suffixes)
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=f"a file of pairs, or a folder of catalogues: {formats}"
    )
    parser.add_argument(
        "others",
        type=Path,
        nargs="*",
        default=[],
        metavar="FILE2",
        help="the other language's file or folder, where each holds one",
    )
    parser.add_argument(
        "--each",
        action="store_true",
        help="check any number of files, as pre-commit passes them: each alone, or with the catalogue in the "
        "other language that is found for it",
    )
    parser.add_argument(
        "--out",
        type=Path,
        help="write every row to a .html, .xlsx, .csv or .xml (JUnit) file, or write the input again with "
        f"its findings ({' '.join(files.COPIES)})",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON line for each pair")
    parser.add_argument(
        "--strict", action="store_true", help="exit with status 1 if a pair has an error; warnings pass"
    )
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="leave out the findings it accepts")
    parser.add_argument(
        "--update-baseline", action="store_true", help="accept all of this run's findings into --baseline"
    )
    add_check_options(parser)
    add_file_options(parser)
    add_model_options(parser)


def _document(args: argparse.Namespace, paths: list[Path]) -> Document:
    """Everything that can be refused without the model is refused here."""
    if args.update_baseline and not args.baseline:
        raise InputError("--update-baseline needs --baseline FILE")
    if args.out:
        require_output(args.out, files.SUFFIXES, [*paths, *args.glossary])
        if args.baseline and args.out.resolve() == args.baseline.resolve():
            raise InputError(f"--out {args.out} is also the baseline; name another file")
    options = {"columns": args.columns, "encoding": args.encoding, "sheet": args.sheet}
    if args.each:
        document = read_each(paths, **options)
    elif len(paths) <= 2:
        document = read_document(*paths, **options)
    else:
        raise InputError(f"expected one file, or two to join, not {len(paths)}; add --each to check them all")
    if args.out:
        require_output(args.out, files.SUFFIXES, document.files)
        files.require_fit(args.out, document)
    return document


def _progress(results: Iterator[tuple[Segment, Checked]], total: int, hidden: bool) -> tqdm:
    """Results come a chunk at a time, so only the end of a chunk gives a true rate."""
    pace = {"miniters": CHUNK, "maxinterval": 3600}
    return tqdm(results, total=total, unit="pair", leave=False, disable=hidden or total <= CHUNK, **pace)


@contextmanager
def _printing(must_finish: bool) -> Iterator[None]:
    """A reader that leaves early, as `head` does, must not cost the run its files or its status."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        if not must_finish:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(args: argparse.Namespace) -> int:
    paths = [args.file, *args.others]
    document, glossary, terminal = _document(args, paths), glossary_from(args), terminal_from(args)
    baseline = Baseline.read(args.baseline, args.update_baseline) if args.baseline else Baseline()
    places = (Origin(part.table.file, part.table.sheet) for part in document.parts)
    covered = baseline.covered(places, whole=args.sheet is None, ignore=args.ignore)
    summary = Summary(document)
    for line in document.notes:
        note(printable(line))

    def results() -> Iterator[tuple[Segment, Checked]]:
        if not document.parts:
            return
        encoder = encoder_from(args)
        encoder.progress = len(document) <= CHUNK  # a longer file has one bar over all its chunks
        accepted = baseline.accept if args.update_baseline else baseline.accepts
        both = Checker(encoder, glossary, args.ignore, accepted).results(baseline.watching(document))
        for segment, result in _progress(both, len(document), hidden=args.json and sys.stdout.isatty()):
            summary.add(segment, result)
            if args.json:
                with _printing(must_finish=bool(args.out or args.strict or args.update_baseline)):
                    print_json(json_line(segment, result, args.lang))
            yield segment, result

    def remarks() -> list[Message]:
        return [*summary.remarks(), *([baseline.outcome(covered)] if args.baseline else [])]

    with baseline.updating(args.baseline, covered) if args.update_baseline else nullcontext():
        if args.out:
            title = " + ".join(path.absolute().name for path in paths)
            files.write_results(args.out, document, results(), lang=args.lang, title=title, remarks=remarks)
        else:
            deque(results(), maxlen=0)
    for path in filter(None, (args.out, args.update_baseline and args.baseline)):
        note(terminal.say(Message("Wrote {path}", path=path)))
    if args.json:
        note(summary.totals(terminal, remarks()))
    else:
        with _printing(must_finish=True):
            print(*summary.worst(terminal), summary.totals(terminal, remarks()), sep="\n\n")
    return int(args.strict and not summary.passed)
