"""`xlsim align`: two documents, sentence by sentence."""

import argparse

from xlsim_st.cli import two_texts
from xlsim_st.cli.options import encoder_from, note
from xlsim_st.tasks.align import AlignedGroup, align_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    two_texts.add_arguments(parser, "document, as text or .docx")
    parser.add_argument("--no-split", action="store_true", help="take each line as one sentence")


def run(args: argparse.Namespace) -> None:
    zh, ug = two_texts.read_sides(args)
    groups = align_lines(zh, ug, encoder_from(args), split=not args.no_split)
    two_texts.report(args, groups, AlignedGroup, verdicts=True)
    only_zh, only_ug = sum(not group.ug for group in groups), sum(not group.zh for group in groups)
    paired = [group for group in groups if group.zh and group.ug]
    note(f"{len(paired)} pair(s); {only_zh} sentence(s) only in Chinese, {only_ug} only in Uyghur")
    if faulty := [group for group in paired if group.verdict != "match"]:
        note(f"{len(faulty)} of the pairs did not pass the checks: {two_texts.counted(faulty)}")
