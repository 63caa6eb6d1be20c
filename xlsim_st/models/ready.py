"""The published copies of the shipped models, which are fetched in place of the backbone."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xlsim_st.atomic import staged
from xlsim_st.models import hub, onnx_folder, shipped

NAME = "ready.json"  # beside the deltas


def _records(delta: Path) -> dict[str, Any]:
    path = delta.with_name(NAME)
    return json.loads(path.read_bytes()) if path.exists() else {}


def _write(delta: Path, records: Mapping[str, Any]) -> None:
    with staged(delta.with_name(NAME)) as draft:
        draft.write_text(json.dumps(records, indent=1, sort_keys=True) + "\n", encoding="utf-8")


def record(delta: Path, repository: str, revision: str, files: Mapping[str, str]) -> None:
    """Note where the model of `delta` is published. `files` has the SHA-256 of what the backends read."""
    published = {"key": shipped.key(delta), "repository": repository, "revision": revision, "sha256": files}
    _write(delta, _records(delta) | {delta.stem: published})


def forget(delta: Path, repository: str) -> None:
    """Drop the record if it names `repository`."""
    records = _records(delta)
    if records.pop(delta.stem, {}).get("repository") == repository:
        _write(delta, records)


def fetch(delta: Path, backend: str, folder: Path) -> bool:
    """Fill `folder` with the published form for `backend`. False where the model has to be built."""
    published = _records(delta).get(delta.stem)
    if not published or published["key"] != shipped.key(delta):
        return False
    repository, start = published["repository"], f"{onnx_folder.PUBLISHED}/"
    files = {k: v for k, v in published["sha256"].items() if k.startswith(start) == (backend == "onnx")}
    if not files:
        return False
    print(f"Fetching {delta.stem} from {repository}; this happens once.", file=sys.stderr)
    try:
        source = hub.download_public(repository, published["revision"], files)
        wrong = [name for name, expected in files.items() if hub.sha256(source / name) != expected]
        failure = f"{wrong[0]} has another SHA-256" if wrong else ""
    except Exception as error:  # the Hub's client raises those of its HTTP library too
        failure = hub.cause(error)
    if failure:
        print(f"Could not fetch it ({failure}).", file=sys.stderr)
        return False
    for name in files:
        target = folder / name.removeprefix(start)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target)
    return True
