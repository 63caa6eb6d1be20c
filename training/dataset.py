"""Build the dataset: Parquet, a card and the builder's source, in a folder that `load_dataset` opens."""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hub_card.dataset.builder import ChineseUyghurPairs, all_sources
from hub_card.dataset.files import Files
from hub_card.dataset.words import MISSPELLINGS
from hub_card.dataset.written import FOLDER
from hub_card.render import write_card
from training.benchmark.sets import set_sentences
from xlsim_st.atomic import require_vacant, staged
from xlsim_st.errors import InputError


def write_dataset(files: Files, folder: Path, name: str = "path/to/this/folder") -> None:
    """`name` is what the card tells its reader to load. The same sources give the same bytes."""
    sources = all_sources(files, set_sentences())
    sizes: dict[str, dict[str, int]] = {}
    origins: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        for config in ChineseUyghurPairs.builder_configs:
            builder = ChineseUyghurPairs(cache_dir=cache, config_name=config, sources=sources)
            builder.download_and_prepare()
            splits = builder.as_dataset()
            (folder / config).mkdir(parents=True)
            for split, rows in splits.items():
                rows.to_parquet(folder / config / f"{split}.parquet")
            sizes[config] = splits.num_rows
            origins[config] = Counter(origin for rows in splits.values() for origin in rows["origin"][:])
    # In a subfolder, since `datasets` refuses a repository that has a script of its own name.
    shutil.copytree(
        FOLDER.parent, folder / "builder", ignore=shutil.ignore_patterns("__pycache__", "card.md")
    )
    records = [*sources.records, *sources.added]
    counts = Counter((record.source.partition("/")[0], record.licence) for record in records)
    counts["uyghureditpp", files.pins[MISSPELLINGS]["licence"]] = sizes["misspellings"]["train"]
    write_card("dataset", folder, name=name, sizes=sizes, origins=origins, sources=counts)


def add_source_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", type=Path, metavar="DIR", help="read the manifest's files from here, and fetch the rest"
    )
    parser.add_argument(
        "--no-packages", action="store_true", help="leave out the strings that come through pip and apt"
    )


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.dataset", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    add_source_options(parser)
    args = parser.parse_args(argv)
    try:
        require_vacant(args.out)
        with staged(args.out) as draft:
            write_dataset(Files(args.data_dir, packages=not args.no_packages), draft)
    except (InputError, OSError) as error:
        print(f"dataset: {error}", file=sys.stderr)
        return 2
    print(f"Wrote the dataset to {args.out}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
