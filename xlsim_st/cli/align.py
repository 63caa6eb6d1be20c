"""`xlsim align`: two documents, sentence by sentence."""

import argparse

from xlsim_st.cli import two_texts
from xlsim_st.cli.options import encoder_from, note
from xlsim_st.tasks.align import AlignedGroup, align_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    two_texts.add_arguments(parser, "document")
    parser.add_argument("--no-split", action="store_true", help="take each line as one sentence")


def run(args: argparse.Namespace) -> None:
    zh, ug = two_texts.read_sides(args)
    groups = align_lines(zh, ug, encoder_from(args), split=not args.no_split)
    two_texts.report(args, groups, AlignedGroup)
    only_zh, only_ug = sum(not group.ug for group in groups), sum(not group.zh for group in groups)
    paired = len(groups) - only_zh - only_ug
    note(f"{paired} pair(s); {only_zh} sentence(s) only in Chinese, {only_ug} only in Uyghur")
