"""What the command does with its arguments."""

from argparse import Namespace
from pathlib import Path

from hub_card.dataset.corpora import treebank
from hub_card.dataset.files import Files
from training.paper.data import from_file, from_folder
from training.paper.page import write_page
from training.paper.scales import SCALES
from training.paper.store import Store
from training.paper.study import Study
from training.paper.summary import summarise
from training.paper.tables import CELLS
from training.paper.toy import QUADS, toy_data


def _study(args: Namespace, store: Store) -> Study:
    scale, files = SCALES[args.scale], Files(args.data_dir)
    if args.pairs:
        data = from_file(args.pairs, scale)
    else:
        data = from_folder(args.dataset, scale) if args.dataset else toy_data(scale)

    def grammatical() -> list[str]:
        if scale.name == "smoke":
            return [quad[1] for quad in QUADS]
        return [sentence for part in ("train", "dev", "test") for sentence in treebank(files, part)]

    return Study(scale, data, store, grammatical, args.vectors)


def run(args: Namespace, page_folder: Path) -> None:
    store = Store(args.out)
    best = Store(args.out / "whole") if args.update_docs else store
    if not args.report_only:
        study = _study(args, best if args.scale == "whole" else store)
        for name in args.tables or (["best"] if args.scale == "whole" else CELLS):
            for cell in CELLS[name]:
                study.run(cell)
    write_page(summarise(store, best), page_folder)
