"""The names of the shipped models, and their place in the cache. Imports no torch."""

from pathlib import Path

from xlsim_st.models import cache
from xlsim_st.models.delta import Delta
from xlsim_st.text import spelling

DELTAS = Path(__file__).with_name("deltas")
NAMES = ("base", "small", "features")
_PREFIX_RULES = Path(spelling.__file__).with_name("prefix.safetensors")


def delta_path(model: object) -> Path | None:
    """The delta that `model` stands for: a shipped name, or the file that `training.release` wrote."""
    if isinstance(model, str) and model in NAMES:
        return DELTAS / f"{model}.safetensors"
    if isinstance(model, str | Path) and Path(model).suffix == ".safetensors" and Path(model).is_file():
        return Path(model)
    return None


def key(delta: Path) -> str:
    """Names all that the built model holds: the delta, its tokenizer's spelling rules, and any prefix's."""
    prefix = [_PREFIX_RULES.read_bytes()] if Delta.load(delta).prefix else []
    return cache.key_of(delta.read_bytes(), ascii(spelling.rules()).encode(), *prefix)


def entry(delta: Path, backend: str = "torch") -> cache.Entry:
    ours = delta.resolve().parent == DELTAS.resolve()
    return cache.Entry(delta.stem if ours else cache.slot_of(delta), key(delta), backend)
