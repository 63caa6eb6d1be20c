"""The names of the shipped models, and their place in the cache. Imports no torch."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from xlsim_st.atomic import clear_drafts, staged
from xlsim_st.models.cache import cache_root

DELTAS = Path(__file__).with_name("deltas")
NAMES = ("base", "small", "features")
_PACKAGE = Path(__file__).parents[1]
# What a built folder depends on besides its delta.
_RECIPE = (
    "models/assemble.py",
    "models/export.py",
    "models/fingerprint.py",
    "modules/*.py",
    "text/spelling.py",
    "text/prefix*",
    "text/lengths.py",
    "text/sentiment.py",
)


def delta_path(model: object) -> Path | None:
    """The delta that `model` stands for: a shipped name, or the file that `training.release` wrote."""
    if isinstance(model, str) and model in NAMES:
        return DELTAS / f"{model}.safetensors"
    if isinstance(model, str | Path) and Path(model).suffix == ".safetensors" and Path(model).is_file():
        return Path(model)
    return None


def cache_name(delta: Path) -> str:
    digest = hashlib.sha256(delta.read_bytes())
    for pattern in _RECIPE:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    return f"{delta.stem}-{digest.hexdigest()[:16]}"


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """A folder of the cache, which `build` writes once however many processes ask for it."""
    folder = cache_root() / "models" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not folder.exists():
                clear_drafts(folder)
                with staged(folder) as draft:
                    build(draft)
    return folder
