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
from xlsim_st.tasks.mine import MinedPair, Miner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    two_texts.add_arguments(parser, "sentences, one on a line")
    parser.add_argument(
        "--threshold",
        type=two_texts.finite,
        metavar="MARGIN",
        help="the least ratio margin, about 1 to 2; higher gives fewer, surer pairs (default: the model's)",
    )
    parser.add_argument(
        "--all", action="store_true", help="also return the pairs that fail the checks, with their verdicts"
    )


def _mine(args: argparse.Namespace, zh: Sequence[str], ug: Sequence[str], shards: Shards) -> None:
    miner = Miner(zh, ug, encoder_from(args), shards)
    threshold = miner.default_threshold if args.threshold is None else args.threshold
    found = miner.pairs(threshold)
    if not shards.leads:
        return
    pairs = [pair for pair in found if args.all or pair.verdict == "match"]
    two_texts.report(args, pairs, MinedPair, verdicts=args.all)
    note(f"{len(pairs)} pair(s) in {len(zh)} Chinese and {len(ug)} Uyghur lines, margin {threshold:.3g}")
    if refused := [pair for pair in found if pair.verdict != "match"]:
        failed = f"did not pass the checks: {two_texts.counted(refused)}"
        note(f"{len(refused)} of them {failed}" if args.all else f"{len(refused)} more {failed}; see --all")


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
