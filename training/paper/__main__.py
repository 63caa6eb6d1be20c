"""Rerun the paper's experiments, and write a page with its tables and a verdict on each claim."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from training.paper.scales import SCALES
from training.paper.tables import CELLS
from xlsim_st.errors import InputError

ROOT = Path(__file__).parents[2]


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.paper", description=__doc__)
    add, source = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add(
        "tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(CELLS)}; by default all, in that order"
    )
    add("--scale", choices=SCALES, required=True)
    source("--dataset", type=Path, metavar="DIR", help="a folder written by `python -m training.dataset`")
    source("--pairs", type=Path, metavar="FILE", help="your own pairs, with a `label` column of 0 and 1")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--out", type=Path, metavar="DIR", help="for the cells and the page (default: work/paper/SCALE)")
    place("--update-docs", action="store_true", help="go on from the project's cells, into docs/paper.md")
    add("--vectors", type=Path, action="append", default=[], metavar="FILE", help="a fastText .vec file")
    add("--data-dir", type=Path, metavar="DIR", help="read the treebank from here instead of fetching it")
    add("--report-only", action="store_true", help="write the page from the finished cells")
    args = parser.parse_intermixed_args(argv)
    if unknown := [name for name in args.tables if name not in CELLS]:
        parser.error(f"expected tables among {', '.join(CELLS)}, got {unknown[0]}")
    if not (args.dataset or args.pairs or args.report_only or args.scale == "smoke"):
        parser.error("expected --dataset or --pairs")
    if args.update_docs and (args.pairs or args.scale == "smoke"):
        parser.error("--update-docs is for results on our dataset at a scale other than smoke")
    args.out = args.out or ROOT / (
        "training/results/paper" if args.update_docs else f"work/paper/{args.scale}"
    )
    return args


def main(argv: Sequence[str] | None = None) -> int:
    args = _parse(argv)
    from training.paper.command import run  # torch takes seconds, which bad usage need not wait for

    page_folder = ROOT / "docs" if args.update_docs else args.out
    try:
        run(args, page_folder)
    except (InputError, OSError) as error:
        print(f"paper: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("paper: stopped; the same command goes on from the last finished cell", file=sys.stderr)
        return 130
    print(f"Wrote {page_folder / 'paper.md'}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    # Every cell loads the backbone, and would list its unused pretraining weights each time.
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    sys.exit(main())
