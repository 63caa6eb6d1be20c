"""The file that holds a model's judge, and how it travels with the model. Imports no torch."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError

FORMAT = 1
NAME = "judge.safetensors"  # in a model's folder


@dataclass(frozen=True)
class JudgeFile:
    fingerprint: str  # of the model whose token states it reads
    layers: tuple[int, ...]  # those states: 1 is the first layer's output
    weights: dict[str, np.ndarray]

    def save(self, path: Path) -> None:
        settings = {"format": FORMAT, "fingerprint": self.fingerprint, "layers": self.layers}
        weights = {name: np.ascontiguousarray(x, np.float16) for name, x in self.weights.items()}
        with staged(path) as draft:
            draft.write_bytes(save(weights, {"xlsim_judge": json.dumps(settings)}))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "np") as file:
                settings = json.loads((file.metadata() or {})["xlsim_judge"])
                weights = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
            if (found := settings["format"]) == FORMAT:
                return cls(settings["fingerprint"], tuple(settings["layers"]), weights)
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is damaged, or is not an xlsim judge") from error
        raise InputError(f"{path}: expected format {FORMAT}, got {found}; upgrade xlsim-st")


def beside(source: Path) -> Path | None:
    """The judge of a delta or of a model's folder, if it has one."""
    path = source / NAME if source.is_dir() else source.with_suffix(f".{NAME}")
    return path if path.is_file() else None


def judge_of(model: Any) -> Path | None:
    """The judge that `load` found beside a SentenceTransformer, or that lies in the folder it came from."""
    if path := getattr(model, "xlsim_judge", None):
        return Path(path)
    source = getattr(getattr(model.transformers_model, "config", None), "_name_or_path", "")
    return beside(Path(source)) if source and Path(source).is_dir() else None


def carry(path: Path | None, folder: Path, before: str, after: str) -> None:
    """Copy a judge into an export of its model, whose fingerprint goes from `before` to `after`."""
    if path and (judge := JudgeFile.load(path)).fingerprint == before:
        replace(judge, fingerprint=after).save(folder / NAME)
