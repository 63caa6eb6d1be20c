"""`xlsim mine`: the translations in two unordered files."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext

from xlsim_st.cli import two_texts
from xlsim_st.cli.options import encoder_from, note
from xlsim_st.cli.ranks import launched, shared_shards
from xlsim_st.errors import InputError
from xlsim_st.runtime.saved_shards import FOLDER
from xlsim_st.runtime.shards import Shards
from xlsim_st.tasks.mine import MinedPair, mine_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    two_texts.add_arguments(parser, "sentences, one on a line")
    parser.add_argument(
        "--threshold",
        type=two_texts.finite,
        metavar="MARGIN",
        help="the least ratio margin, about 1 to 2; higher gives fewer, surer pairs (default: the model's)",
    )


def _mine(args: argparse.Namespace, zh: Sequence[str], ug: Sequence[str], shards: Shards) -> None:
    encoder = encoder_from(args)
    threshold = encoder.calibration.margin if args.threshold is None else args.threshold
    pairs = mine_lines(zh, ug, encoder, threshold, shards)
    if shards.leads:
        two_texts.report(args, pairs, MinedPair)
        note(f"{len(pairs)} pair(s) in {len(zh)} Chinese and {len(ug)} Uyghur lines, margin {threshold:.3g}")


def run(args: argparse.Namespace) -> None:
    if launched() and not args.out:
        raise InputError("under torchrun, mine needs --out FILE in a folder that every process sees")
    zh, ug = two_texts.read_sides(args)
    if args.out:
        with (
            shared_shards(args, args.out.with_name(f"{args.out.name}.{FOLDER}")) as shards,
            shards.holding(nullcontext()),
        ):
            _mine(args, zh, ug, shards)
    else:
        _mine(args, zh, ug, Shards(progress=True))
