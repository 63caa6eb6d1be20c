"""`xlsim index`: make an index agree with a file, or remove rows from it."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, note
from xlsim_st.cli.ranks import shared_shards
from xlsim_st.errors import InputError
from xlsim_st.formats.format import Options
from xlsim_st.report.terminal import printable
from xlsim_st.runtime.saved_shards import FOLDER
from xlsim_st.store.entry import OWN_ID, Entry
from xlsim_st.tasks.search import Index
from xlsim_st.tasks.search.entries import file_entries
from xlsim_st.tasks.search.plan import Changes

_SHOWN, _WIDTH = 5, 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a list of sentences, an FAQ or a translation memory",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the index, new or to change")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument(
        "--replace",
        dest="mode",
        action="store_const",
        const="replace",
        help="FILE takes the place of the rows in doubt, or else of other sources' rows with its ids",
    )
    modes.add_argument(
        "--add", dest="mode", action="store_const", const="add", help="FILE's rows are new: keep all others"
    )
    modes.add_argument(
        "--remove",
        nargs="+",
        action="extend",
        metavar="ID",
        help="remove these rows and index nothing; FILE, if given, names their source",
    )
    parser.add_argument(
        "--columns",
        metavar="A[,B]",
        help="the columns to search, by name or number (default: the questions, or one column a language)",
    )
    ids = parser.add_mutually_exclusive_group()
    ids.add_argument("--id", metavar="COLUMN", help="the column of ids (default: the file's own ids)")
    ids.add_argument("--no-id", action="store_true", help="ignore the file's ids, and know a row by its text")
    add_file_options(parser, columns=False)
    add_model_options(parser, default=None)


def _list(verb: str, entries: Sequence[Entry | None]) -> None:
    for entry in entries[:_SHOWN]:
        if entry is None:
            note(f"  {verb} a damaged row")
            continue
        id_, text = f" {entry.id}" if entry.key.startswith(OWN_ID) else "", entry.texts[0]
        note(printable(f"  {verb}{id_}: {text[:_WIDTH]}{'…' * (len(text) > _WIDTH)}"))
    if len(entries) > _SHOWN:
        note(f"  {verb} {len(entries) - _SHOWN} more")


def _report(folder: Path, changes: Changes) -> None:
    for line in changes.notes:
        note(printable(line))
    note(
        f"{folder}: added {changes.added} row(s), changed {len(changes.changed)}, "
        f"removed {len(changes.removed)}, left {changes.unchanged} unchanged; it now holds {changes.total}"
    )
    _list("changed", changes.changed)
    _list("removed", changes.removed)


def run(args: argparse.Namespace) -> None:
    if args.remove:
        index = Index(args.out, model="base")  # none is loaded, so an index of an unnamed model will do too
        removed = index.remove(args.remove, source=args.file, sheet=args.sheet)
        note(f"{args.out}: removed {removed} row(s); it now holds {len(index)}")
        return
    if args.file is None:
        raise InputError("expected a FILE to index, or --remove with the ids of rows")
    columns = re.split("[,，]", args.columns) if args.columns else []
    expected = [] if any(name.strip().isdigit() for name in columns) else columns
    options = Options(args.encoding, args.sheet, expected)
    args.model = Index(args.out, args.model).model  # it decides whether a process takes a GPU
    with shared_shards(args, args.out / FOLDER) as shards:
        index = Index(args.out, args.model, backend=args.backend, device=args.device, progress=True)
        sheets = file_entries(args.file, columns, args.id or not args.no_id, options)
        changes = index.agree(sheets, args.mode, shards)
    if shards.leads:
        _report(args.out, changes)
