"""`xlsim train`."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from xlsim_st.atomic import require_vacant
from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, note
from xlsim_st.errors import InputError
from xlsim_st.fit.given import read_examples, require_enough
from xlsim_st.formats.document import Document, read_document
from xlsim_st.formats.folder.named import read_each
from xlsim_st.report.terminal import printable

if TYPE_CHECKING:
    from xlsim_st.fit.adapt import Outcome

_TITLES = ("Translation found first, %", "True pairs passed, %", "False pairs caught, %")


def _epochs(text: str) -> float:
    if float(text) and not 0.1 <= float(text) <= 100:
        raise argparse.ArgumentTypeError(f"expected 0, or a number from 0.1 to 100, got {text}")
    return float(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="pairs in any format that `check` reads; a label column is optional",
    )
    parser.add_argument(
        "others", type=Path, nargs="*", default=[], metavar="FILE2", help="the other language, if it is apart"
    )
    parser.add_argument("--each", action="store_true", help="take the pairs of any number of files")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--labels", metavar="COLUMN", help="the name or number of the column that marks false pairs, or none"
    )
    parser.add_argument(
        "--epochs",
        type=_epochs,
        default=2.0,
        help="passes over the pairs; 0 only refits the thresholds (default: 2)",
    )
    parser.add_argument("--seed", type=int, default=0)
    add_file_options(parser)
    add_model_options(parser, backend=False)


def _document(args: argparse.Namespace) -> Document:
    paths = [args.file, *args.others]
    options = {"columns": args.columns, "encoding": args.encoding, "sheet": args.sheet}
    if args.each:
        return read_each(paths, **options)
    if len(paths) > 2:
        raise InputError(f"expected one file, or two to join, not {len(paths)}; add --each to take them all")
    return read_document(*paths, **options)


def _report(outcome: "Outcome") -> None:
    if outcome.trained:
        print(f"Trained on {outcome.trained:,} pairs and held out {outcome.held:,}.")
    else:
        print(f"Measured on {outcome.held:,} pairs, and trained on none.")
    print(f"{'On the held-out pairs':28}{'before':>8}{'after':>8}")
    for title, before, after in zip(_TITLES, outcome.before, outcome.after, strict=True):
        if after is not None:
            print(f"{title:28}{before:8.1f}{after:8.1f}")
    for line in outcome.notes:
        note(line)


def run(args: argparse.Namespace) -> None:
    require_vacant(args.out)
    document = _document(args)
    given = read_examples(document, args.labels)
    for line in (*document.notes, *given.notes):
        note(printable(line))
    try:
        require_enough(given.examples)
    except InputError as error:
        raise InputError(f"{args.file}: {error}") from error
    if args.epochs and not (find_spec("accelerate") and find_spec("datasets")):
        raise InputError("training needs more packages: pip install accelerate datasets")

    from xlsim_st.fit.adapt import adapt, readable
    from xlsim_st.fit.examples import sample, split
    from xlsim_st.runtime.torch_encoder import TorchEncoder

    encoder = TorchEncoder.open(args.model, args.device)
    examples = readable(encoder, given.examples)
    if long := len(given.examples) - len(examples):
        note(f"Leaving out {long:,} pair{'s' * (long > 1)} with a side above {encoder.max_tokens} tokens")
    training, held = split(examples, args.seed) if args.epochs else ([], sample(examples, args.seed))
    if outcome := adapt(encoder, training, held, args.out.resolve(), args.epochs, args.seed):
        _report(outcome)
        note(f"Wrote {args.out}")
