"""What publishing asks of the Hub."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import CommitOperation, CommitOperationAdd, CommitOperationDelete, HfApi, get_token

from xlsim_st.errors import InputError

_LOG_IN = "run `hf auth login` with a token that can write, or set HF_TOKEN to one"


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
            api.create_repo(name, repo_type=kind, private=private, exist_ok=True)
            api.auth_check(name, repo_type=kind, write=True)
            if private and not api.repo_info(name, repo_type=kind).private:
                raise InputError(f"{name} is public already: make it private on the Hub, or drop --private")


def files_of(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def push(api: HfApi, name: str, kind: str, folder: Path, message: str) -> bool:
    """Make the repository a copy of `folder` in one commit. False if it was one already."""
    files = files_of(folder)
    with _explained(api, f"upload {name}"):
        before = (api.dataset_info if kind == "dataset" else api.model_info)(name)
        stale = {file.rfilename for file in before.siblings or ()} - {*files, ".gitattributes"}
        changes: list[CommitOperation] = [CommitOperationDelete(file) for file in sorted(stale)]
        changes += [CommitOperationAdd(file, path) for file, path in files.items()]
        commit = api.create_commit(name, changes, repo_type=kind, commit_message=message)
    return commit.oid != before.sha
