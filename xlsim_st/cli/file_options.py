"""The options that say how to read a file."""

import argparse


def add_file_options(parser: argparse.ArgumentParser, *, sheet: bool = True, columns: bool = True) -> None:
    parser.add_argument(
        "--encoding", help="of files without a byte-order mark, such as gb18030 (default: utf-8)"
    )
    if sheet:
        parser.add_argument("--sheet", help="the workbook's sheet, by name or number")
    if columns:
        parser.add_argument(
            "--columns",
            metavar="A,B",
            help="the two columns, by name or number (default: found by their script)",
        )
