"""Publish the three models and the dataset to the Hugging Face Hub, in one commit each."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import HfApi

from hub_card.dataset.files import Files
from training.dataset import add_source_options, write_dataset
from training.publish import hub
from training.publish.models import DATASET, MODELS, read_quality, write_model
from xlsim_st.atomic import staged
from xlsim_st.errors import InputError

OUT = Path("dist", "hub")


def publish(org: str, files: Files, private: bool, dry_run: bool) -> None:
    """Nothing is built until the Hub has agreed, and nothing is uploaded until everything is built."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", org):
        raise InputError(f"expected --org to be a user or organisation name, got {org!r}")
    quality = read_quality()
    # The dataset is first, since the models' cards link to it.
    kinds = {DATASET: "dataset"} | dict.fromkeys(MODELS.values(), "model")
    api = HfApi()
    if not dry_run:
        hub.reserve(api, {f"{org}/{repository}": kind for repository, kind in kinds.items()}, private)
    with staged(OUT) as draft:
        for name, repository in MODELS.items():
            write_model(name, draft / repository, org, quality)
        write_dataset(files, draft / DATASET, f"{org}/{DATASET}")
    for repository, kind in kinds.items():
        name, folder = f"{org}/{repository}", OUT / repository
        if dry_run:
            print(f"{name} ({kind}): written to {folder}")
            for file, path in hub.files_of(folder).items():
                print(f"{path.stat().st_size:>14,}  {file}")
        else:
            changed = hub.push(api, name, kind, folder, f"Publish xlsim-st {version('xlsim-st')}")
            print(f"{name}: {'published' if changed else 'unchanged'}")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.publish", description=__doc__)
    parser.add_argument("--org", required=True, help="your user name on the Hub, or an organisation's")
    parser.add_argument("--private", action="store_true", help="create the repositories as private")
    parser.add_argument(
        "--dry-run", action="store_true", help=f"only write the folders to {OUT} and list them"
    )
    add_source_options(parser)
    args = parser.parse_args(argv)
    try:
        publish(args.org, Files(args.data_dir, packages=not args.no_packages), args.private, args.dry_run)
    except (InputError, OSError) as error:
        print(f"publish: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
