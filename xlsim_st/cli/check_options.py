"""The options that say what to check, and in which language to say it."""

import argparse
import re
import sys
from pathlib import Path

from xlsim_st.checks.check import Term
from xlsim_st.checks.registry import IDS
from xlsim_st.report.language import LANGUAGES, language
from xlsim_st.report.summary import Terminal
from xlsim_st.report.terminal import has_colour


def _check_ids(text: str) -> list[str]:
    names = re.findall(r"[^,，،\s]+", text.lower())
    if unknown := [name for name in names if name not in IDS]:
        raise argparse.ArgumentTypeError(f"no check is named {unknown[0]!r}; the checks are {', '.join(IDS)}")
    return names


def add_check_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--glossary",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="required and forbidden terms, as a table or TBX; may be repeated",
    )
    parser.add_argument(
        "--ignore",
        type=_check_ids,
        action="extend",
        default=[],
        metavar="CHECK",
        help=f"leave a check out; repeat it, or use commas: {', '.join(IDS)}",
    )
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        help="of the messages (default: the locale's on the terminal and in HTML, English elsewhere)",
    )


def glossary_from(args: argparse.Namespace) -> list[Term]:
    if not args.glossary:
        return []
    from xlsim_st.formats.glossary import read_glossary

    return [term for path in args.glossary for term in read_glossary(path)]


def terminal_from(args: argparse.Namespace) -> Terminal:
    return Terminal(language(args.lang), has_colour(sys.stdout))
