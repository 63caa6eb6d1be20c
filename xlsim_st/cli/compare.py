"""`xlsim compare`."""

import argparse

from xlsim_st.checks.checker import Checker
from xlsim_st.cli.check_options import add_check_options, glossary_from, terminal_from
from xlsim_st.cli.options import add_model_options, encoder_from, print_json
from xlsim_st.errors import InputError
from xlsim_st.formats.lines import NOT_TEXT
from xlsim_st.report.language import translate_result
from xlsim_st.tasks.check import segment_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a Chinese or Uyghur sentence, in quotes")
    parser.add_argument("second", metavar="B", help="a sentence in the other language")
    parser.add_argument("--json", action="store_true", help="print one JSON line")
    add_check_options(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> None:
    if NOT_TEXT.search(args.first + args.second):
        raise InputError("the sentences are not valid text; set the terminal to UTF-8")
    glossary = glossary_from(args)
    checker = Checker(encoder_from(args), glossary, args.ignore)
    (result,) = checker.check([segment_of((args.first, args.second))])
    if args.json:
        print_json(translate_result(result, args.lang).line())
    else:
        print(terminal_from(args).pair(result))
