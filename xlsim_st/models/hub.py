"""Downloads from the Hugging Face Hub, or from the mirror that `HF_ENDPOINT` names."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cause(error: Exception) -> str:
    """A download's failure in a few words, such as a full disk."""
    return getattr(error, "strerror", None) or type(error).__name__


def snapshot(repository: str, files: Iterable[str], token: bool | None, **options: Any) -> Path:
    """The folder, in the Hub's cache, that holds `files`. Those already there draw no progress bar."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import tqdm

    class Late(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs | {"delay": 2})

    return Path(
        snapshot_download(repository, allow_patterns=list(files), token=token, tqdm_class=Late, **options)
    )


def download_public(repository: str, revision: str | None, files: Iterable[str]) -> Path:
    """The client would otherwise send the user's token, to a mirror too."""
    return snapshot(repository, files, token=False, revision=revision)
