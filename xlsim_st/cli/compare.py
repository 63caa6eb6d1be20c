"""`xlsim compare`."""

import argparse

from xlsim_st.cli.options import add_model_options, encoder_from, print_json
from xlsim_st.errors import InputError
from xlsim_st.formats.lines import NOT_TEXT
from xlsim_st.report.summary import describe
from xlsim_st.tasks.check import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a Chinese or Uyghur sentence, in quotes")
    parser.add_argument("second", metavar="B", help="a sentence in the other language")
    parser.add_argument("--json", action="store_true", help="print one JSON line")
    add_model_options(parser)


def run(args: argparse.Namespace) -> None:
    if NOT_TEXT.search(args.first + args.second):
        raise InputError("the sentences are not valid text; set the terminal to UTF-8")
    (result,) = check([(args.first, args.second)], encoder_from(args))
    if args.json:
        print_json(result.line())
    else:
        print(describe(result))
