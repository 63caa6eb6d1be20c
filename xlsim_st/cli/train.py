"""`xlsim train`."""

import argparse
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from xlsim_st.atomic import require_vacant, staged
from xlsim_st.cli.file_options import add_file_options
from xlsim_st.cli.options import add_model_options, note
from xlsim_st.errors import InputError
from xlsim_st.formats.document import Pairs, read_document
from xlsim_st.text.scripts import language, normalize, normalize_uyghur

MOST_PAIRS = 200_000
_LABEL_COLUMNS = ("label", "labels", "标签", "標籤")
_LABELS = dict.fromkeys(["1", "1.0", "true", "yes", "match", "是", "对", "正确"], True) | dict.fromkeys(
    ["0", "0.0", "false", "no", "conflict", "unrelated", "否", "错", "错误"], False
)


def _epochs(text: str) -> float:
    if not 0.1 <= float(text) <= 100:
        raise argparse.ArgumentTypeError(f"expected a number from 0.1 to 100, got {text}")
    return float(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="pairs in any format that `check` reads; a label column is optional",
    )
    parser.add_argument(
        "second", type=Path, nargs="?", metavar="FILE2", help="the other language, if it is apart"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--labels", metavar="COLUMN", help="the name or number of the column that marks false pairs, or none"
    )
    parser.add_argument("--epochs", type=_epochs, default=2.0, help="passes over the pairs (default: 2)")
    parser.add_argument("--seed", type=int, default=0)
    add_file_options(parser)
    add_model_options(parser, backend=False)


def _label_column(path: Path, pairs: Pairs, chosen: str | None) -> str | None:
    """The chosen column, or one named label, or a nameless one that holds just the two labels."""
    others = list(next(iter(pairs)).fields)
    if chosen == "none":
        return None
    if chosen:
        by_name = {name.strip().lower(): name for name in others}
        by_number = {str(pairs.header.index(name) + 1): name for name in others}
        if column := (by_number | by_name).get(chosen.strip().lower()):
            return column
        raise InputError(f"{path} has no column “{chosen}”: --labels takes {', '.join([*others, 'none'])}")
    if named := [name for name in others if name.strip().lower() in _LABEL_COLUMNS]:
        return named[0]
    held = {(name, _LABELS.get(cell.strip().lower())) for pair in pairs for name, cell in pair.fields.items()}
    alike = [name for name in others if {label for each, label in held if each == name} == {True, False}]
    if len(alike) > 1 or alike and alike[0] != f"column {pairs.header.index(alike[0]) + 1}":
        raise InputError(
            f"{path}: the column “{alike[0]}” may say which pairs are translations. "
            f"If so, add --labels {pairs.header.index(alike[0]) + 1}; if all of them are, add --labels none"
        )
    return alike[0] if alike else None


def _rows(path: Path, pairs: Pairs, column: str | None) -> Iterator[tuple[str, str, bool]]:
    """The pairs that have both languages, normalised."""
    note(
        f"Labels from the column “{column}”"
        if column
        else "No label column: every pair counts as a translation"
    )
    for pair in pairs:
        zh, ug = normalize(pair.zh.words.strip()), normalize_uyghur(pair.ug.words.strip())
        if (language(zh), language(ug)) == ("zh", "ug"):
            label = pair.fields[column].strip() if column else "1"
            if label.lower() not in _LABELS:
                raise InputError(f"{path}, row {pair.origin.row}: expected the label 1 or 0, got {label!r}")
            yield zh, ug, _LABELS[label.lower()]


def _report(outcome: Any) -> None:
    print(f"Trained on {outcome.trained:,} pairs and held out {outcome.held:,}.")
    print(f"{'On the held-out pairs':28}{'before':>8}{'after':>8}")
    titles = ("Translation found first, %", "Verdict right, %")
    for title, before, after in zip(titles, outcome.before, outcome.after, strict=True):
        if after is None:
            note("Too few false or edited pairs were held out to refit the thresholds, so the old ones stay")
        else:
            print(f"{title:28}{before:8.1f}{after:8.1f}")


def run(args: argparse.Namespace) -> None:
    require_vacant(args.out)
    pairs = read_document(
        args.file, args.second, columns=args.columns, encoding=args.encoding, sheet=args.sheet
    ).parts[0]
    if pairs.table.size > MOST_PAIRS:
        raise InputError(
            f"{args.file} has {pairs.table.size:,} pairs, and training takes at most {MOST_PAIRS:,}"
        )
    rows = list(_rows(args.file, pairs, _label_column(args.file, pairs, args.labels)))
    if not (find_spec("accelerate") and find_spec("datasets")):
        raise InputError('training needs more packages: pip install "xlsim-st[train]"')

    from accelerate import PartialState

    from xlsim_st.fit.examples import Example, split
    from xlsim_st.fit.finetune import finetune
    from xlsim_st.models.export import write_folder
    from xlsim_st.models.loading import quiet_weights
    from xlsim_st.runtime.torch_encoder import TorchEncoder

    encoder = TorchEncoder.open(args.model, args.device)
    lengths = encoder.token_counts([text for row in rows for text in row[:2]])
    examples = [
        Example(*row)
        for at, row in enumerate(rows)
        if max(lengths[2 * at : 2 * at + 2]) <= encoder.max_tokens
    ]
    if skipped := pairs.table.size - len(examples):
        note(f"Leaving out {skipped:,} pairs with an empty, untranslated or too long side")
    try:
        training, held = split(examples, args.seed)
    except InputError as error:
        raise InputError(f"{args.file}: {error}") from error
    out = args.out.resolve()
    checkpoints = out.with_name(f"{out.name}.xlsim-checkpoints")
    outcome = finetune(encoder.model, training, held, checkpoints, args.epochs, args.seed)
    if PartialState().is_main_process:
        require_vacant(out)
        with staged(out) as draft, quiet_weights():
            write_folder(encoder.model, draft)
        shutil.rmtree(checkpoints)
        _report(outcome)
        note(f"Wrote {args.out}")
