"""What the command does with its arguments."""

import json
from argparse import Namespace
from pathlib import Path

from hub_card.dataset.corpora import treebank
from hub_card.dataset.files import Files
from training.paper.data import OURS, from_file, from_folder
from training.paper.page import write_page
from training.paper.scales import SCALES
from training.paper.store import Store, write_json
from training.paper.study import Study
from training.paper.summary import summarise
from training.paper.tables import CELLS
from training.paper.toy import QUADS, toy_data
from xlsim_st.errors import InputError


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


def _report(store: Store, root: Path | None) -> None:
    """Write the page beside the cells, and under `root` as the project's own."""
    summary = summarise(store)
    write_page(summary, store.folder)
    if root is None:
        return
    settings, results = summary["settings"], root / "training" / "results" / "paper.json"
    if settings and (settings["scale"]["name"] == "smoke" or settings["data"] != OURS):
        raise InputError(f"{store.folder} holds no results on our dataset at the cpu or paper scale")
    if results.exists() and (held := json.loads(results.read_bytes())["cells"][0]) > summary["cells"][0]:
        raise InputError(
            f"{results} holds {held} cells and {store.folder} only {summary['cells'][0]}: "
            "run the rest, or remove that file"
        )
    write_json(results, summary)
    write_page(summary, root / "docs")


def run(args: Namespace, root: Path) -> None:
    store = Store(args.out)
    if not args.report_only:
        study = _study(args, store)
        for name in args.tables or CELLS:
            for cell in CELLS[name]:
                study.run(cell)
    _report(store, root if args.update_docs else None)
