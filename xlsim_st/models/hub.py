"""Downloads of public files from the Hugging Face Hub, or from the mirror that `HF_ENDPOINT` names."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cause(error: Exception) -> str:
    """A download's failure in a few words, such as a full disk."""
    return getattr(error, "strerror", None) or type(error).__name__


def download_public(repository: str, revision: str | None, files: Iterable[str]) -> Path:
    """The folder, in the Hub's cache, that holds `files`. The user's token is never sent."""
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(repository, revision=revision, allow_patterns=list(files), token=False))
