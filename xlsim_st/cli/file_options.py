"""The options that say how to read a file."""

import argparse


def add_file_options(parser: argparse.ArgumentParser, *, sheet: bool = True, columns: bool = True) -> None:
    parser.add_argument(
        "--encoding", help="of text files, such as big5 (default: found among UTF-8, UTF-16 and GB18030)"
    )
    if sheet:
        parser.add_argument(
            "--sheet", help="one sheet of a workbook or table of a Word document, by name or number"
        )
    if columns:
        parser.add_argument(
            "--columns",
            metavar="A,B",
            help="the two columns, by name or number (default: found by their script)",
        )
