"""What publishing asks of the Hub."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import CommitOperation, CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.hf_api import RepoFile

from xlsim_st.errors import InputError

MANIFEST = ".xlsim-published"  # the hashes of what this command wrote, by which it knows its own files
_LOG_IN = "run `hf auth login` with a token that can write, or set HF_TOKEN to one"


class Remote(NamedTuple):
    """A repository as it was found."""

    name: str
    kind: str
    head: str
    public: bool
    files: set[str]
    foreign: set[str]  # what someone else wrote, and publishing would delete or overwrite


@contextmanager
def _explained(api: HfApi, action: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # the Hub's client raises those of its HTTP library too
        status = getattr(getattr(error, "response", None), "status_code", None)
        remedy = {
            401: f"the token was not accepted; {_LOG_IN}",
            403: f"permission was refused; check --org, and {_LOG_IN}",
            404: "it was not found; --org must be your user name or an organisation that you belong to",
            412: "someone else committed to it meanwhile, and it is left as they made it; run this again",
        }.get(status or 0, f"{str(error).strip()}\nCheck the connection and HF_ENDPOINT, then run this again")
        raise InputError(f"could not {action} at {api.endpoint}: {remedy}") from error


def reserve(api: HfApi, repositories: Mapping[str, str], private: bool) -> None:
    """Create those of `repositories` (id to type) that are missing, and make sure that all are writable."""
    if not get_token():
        raise InputError(f"no Hub token was found: {_LOG_IN}. --dry-run needs none")
    with _explained(api, "log in"):
        api.whoami()
    for name, kind in repositories.items():
        with _explained(api, f"write to {name}"):
            # None leaves it to the organisation's default, which False would override.
            api.create_repo(name, repo_type=kind, private=private or None, exist_ok=True)
            api.auth_check(name, repo_type=kind, write=True)
            if private and not api.repo_info(name, repo_type=kind).private:
                raise InputError(f"{name} is public already: make it private on the Hub, or drop --private")


def files_of(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def _hashes(path: Path) -> dict[str, str]:
    """The Hub names a large file by the first, and a small one by the second."""
    content = path.read_bytes()
    blob = hashlib.sha1(b"blob %d\0" % len(content), usedforsecurity=False)
    blob.update(content)
    return {"sha256": hashlib.sha256(content).hexdigest(), "git": blob.hexdigest()}


def write_manifest(folder: Path) -> None:
    hashes = {name: _hashes(path) for name, path in files_of(folder).items()}
    (folder / MANIFEST).write_text(json.dumps(hashes, indent=1), encoding="utf-8", newline="\n")


def read_manifest(path: Path) -> dict[str, dict[str, str]]:
    try:
        return {name: dict(hashes) for name, hashes in json.loads(path.read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        return {}  # edited by someone, so it vouches for nothing


def survey(api: HfApi, name: str, kind: str, folder: Path) -> Remote:
    """Compare the repository with what the last run wrote to it, and with `folder`."""
    known = [read_manifest(folder / MANIFEST)]
    with _explained(api, f"read {name}"):
        about = (api.dataset_info if kind == "dataset" else api.model_info)(name)
        head, public = str(about.sha), not (about.private or about.gated)
        found = {
            file.path: file.lfs.sha256 if file.lfs else file.blob_id
            for file in api.list_repo_tree(name, repo_type=kind, revision=head, recursive=True)
            if isinstance(file, RepoFile) and file.path != ".gitattributes"
        }
        if found.pop(MANIFEST, None):
            token = False if public else None
            last = api.hf_hub_download(name, MANIFEST, repo_type=kind, revision=head, token=token)
            known.append(read_manifest(Path(last)))
    ours = {(file, value) for each in known for file, hashes in each.items() for value in hashes.values()}
    return Remote(name, kind, head, public, set(found), {file for file, _ in found.items() - ours})


def push(api: HfApi, remote: Remote, folder: Path, message: str, spared: Collection[str] = ()) -> str:
    """Make the repository a copy of `folder`, but for `spared`, in one commit. Gives its revision."""
    files = files_of(folder)
    stale = sorted(remote.files - {*files, *spared})
    changes: list[CommitOperation] = [CommitOperationDelete(file) for file in stale]
    changes += [CommitOperationAdd(file, path) for file, path in files.items() if file not in spared]
    with _explained(api, f"upload {remote.name}"):
        return api.create_commit(
            remote.name, changes, repo_type=remote.kind, commit_message=message, parent_commit=remote.head
        ).oid
