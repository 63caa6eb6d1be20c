"""Publish the three models and the dataset to the Hugging Face Hub, in one commit each."""

import argparse
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import HfApi

from hub_card.dataset.files import Files
from training.dataset import add_source_options, write_dataset
from training.publish import hub
from training.publish.models import DATASET, MODELS, is_read_by_package, read_quality, write_model
from xlsim_st.atomic import staged
from xlsim_st.errors import InputError
from xlsim_st.models import ready, shipped

OUT = Path("dist", "hub")
# The dataset is first, since the models' cards link to it.
_KINDS = {DATASET: "dataset"} | dict.fromkeys(MODELS.values(), "model")


def _refuse_foreign(remotes: Iterable[hub.Remote]) -> None:
    if lines := [f"  {each.name}: {', '.join(sorted(each.foreign))}\n" for each in remotes if each.foreign]:
        raise InputError(
            "nothing was published, since it would delete or overwrite what someone else wrote:\n"
            f"{''.join(lines)}Pass --keep to leave those files as they are, or --overwrite to lose them"
        )


def _record(model: str, remote: hub.Remote, revision: str, folder: Path, spared: Collection[str]) -> str:
    """Tell the package where the ready model is, if anyone can fetch it there. Says what was done."""
    delta = shipped.DELTAS / f"{model}.safetensors"
    hashes = hub.read_manifest(folder / hub.MANIFEST)
    files = {file: each["sha256"] for file, each in hashes.items() if is_read_by_package(file)}
    if not remote.public:
        ready.forget(delta, remote.name)
        return "not public, so the package will not fetch it"
    if files.keys() & spared:
        return "part of the model is someone else's, so the package will not fetch this revision"
    ready.record(delta, remote.name, revision, files)
    return f"recorded in {delta.with_name(ready.NAME)}, for you to commit"


def _upload(api: HfApi, org: str, foreign: str | None) -> None:
    remotes = {name: hub.survey(api, f"{org}/{name}", kind, OUT / name) for name, kind in _KINDS.items()}
    if not foreign:
        _refuse_foreign(remotes.values())
    models = {repository: model for model, repository in MODELS.items()}
    for name, remote in remotes.items():
        spared = remote.foreign if foreign == "keep" else set()
        revision = hub.push(api, remote, OUT / name, f"Publish xlsim-st {version('xlsim-st')}", spared)
        report = [f"{remote.name}: {'unchanged' if revision == remote.head else 'published'}"]
        if spared:
            report.append(f"kept {', '.join(sorted(spared))}")
        if name in models:
            report.append(_record(models[name], remote, revision, OUT / name, spared))
        print("; ".join(report))


def publish(org: str, files: Files, private: bool, dry_run: bool, foreign: str | None = None) -> None:
    """Nothing is built until the Hub has agreed, and nothing is uploaded until everything is built.

    `foreign` is what to do with files that someone else wrote: "keep", "overwrite", or None to stop.
    """
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", org):
        raise InputError(f"expected --org to be a user or organisation name, got {org!r}")
    quality = read_quality()
    api = HfApi()
    if not dry_run:
        hub.reserve(api, {f"{org}/{repository}": kind for repository, kind in _KINDS.items()}, private)
    with staged(OUT) as draft:
        for name, repository in MODELS.items():
            write_model(name, draft / repository, org, quality)
        write_dataset(files, draft / DATASET, f"{org}/{DATASET}")
        for repository in _KINDS:
            hub.write_manifest(draft / repository)
    if not dry_run:
        _upload(api, org, foreign)
        return
    for repository, kind in _KINDS.items():
        print(f"{org}/{repository} ({kind}): written to {OUT / repository}")
        for file, path in hub.files_of(OUT / repository).items():
            print(f"{path.stat().st_size:>14,}  {file}")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.publish", description=__doc__)
    parser.add_argument("--org", required=True, help="your user name on the Hub, or an organisation's")
    parser.add_argument(
        "--private", action="store_true", help="create the repositories as private (default: as ORG's are)"
    )
    foreign = parser.add_mutually_exclusive_group()
    for name, effect in ("keep", "leave as they are"), ("overwrite", "delete or overwrite"):
        foreign.add_argument(
            f"--{name}",
            dest="foreign",
            action="store_const",
            const=name,
            help=f"{effect} others' files and edits",
        )
    parser.add_argument(
        "--dry-run", action="store_true", help=f"only write the folders to {OUT} and list them"
    )
    add_source_options(parser)
    args = parser.parse_args(argv)
    try:
        files = Files(args.data_dir, packages=not args.no_packages)
        publish(args.org, files, args.private, args.dry_run, args.foreign)
    except (InputError, OSError) as error:
        print(f"publish: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
