"""`xlsim index`: add a file's rows to an index."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, encoder_from, note
from xlsim_st.cli.ranks import shared_shards
from xlsim_st.formats.registry import read_table
from xlsim_st.formats.table.build import find_column
from xlsim_st.formats.table.header import fold, names_an_id
from xlsim_st.formats.table.rows import Table
from xlsim_st.formats.table.searched import searched_columns
from xlsim_st.runtime.saved_shards import FOLDER
from xlsim_st.store.index import IndexFolder, model_name
from xlsim_st.store.rows import Entry

_SERIAL = (
    "no",
    "no.",
    "#",
    "序号",
    "序號",
    "نومۇر",
)  # these count a file's rows, from 1 again in the next file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a list of sentences, an FAQ or a translation memory"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the index, new or to add to")
    parser.add_argument(
        "--columns",
        metavar="A[,B]",
        help="the columns to search, by name or number (default: the questions, or one column a language)",
    )
    ids = parser.add_mutually_exclusive_group()
    ids.add_argument(
        "--id", metavar="COLUMN", help="a row replaces those of its id (default: the file's own ids)"
    )
    ids.add_argument("--no-id", action="store_true", help="ignore the file's ids, and know a row by its text")
    add_file_options(parser, columns=False)
    add_model_options(parser, default=None)


def _entries(table: Table, searched: list[str], id_place: int | None, own_ids: bool) -> Iterator[Entry]:
    for row in table:
        id_ = row.cells[id_place].strip() if id_place is not None else row.id if own_ids else None
        yield Entry(id_, dict(zip(table.header, map(str, row.cells), strict=True)), searched)


def run(args: argparse.Namespace) -> None:
    index = IndexFolder(args.out)
    named = args.columns.replace("，", ",").split(",") if args.columns else []
    expected = [] if any(name.strip().isdigit() for name in named) else named
    table = read_table(args.file, encoding=args.encoding, sheet=args.sheet, expected=expected)
    searched = list(dict.fromkeys(table.header[find_column(args.file, table.header, name)] for name in named))
    searched = searched or searched_columns(table.header, table.sample, str(args.file))
    ids = sorted(filter(names_an_id, table.header), key=lambda name: fold(name) != "id")
    id_name = args.id or next((name for name in ids if fold(name) not in _SERIAL), None)
    id_place = find_column(args.file, table.header, id_name) if id_name and not args.no_id else None
    entries = _entries(table, searched, id_place, own_ids=not ids and not args.no_id)
    model = args.model or index.model()
    with shared_shards(args, args.out / FOLDER) as shards:
        changes = index.add(entries, encoder_from(args, model), model_name(model), shards)
    if shards.leads:
        note(
            f"{args.out}: wrote {changes.written} row(s), replacing {changes.replaced}; "
            f"it now holds {changes.total}. Searched columns: {', '.join(searched)}"
        )
