"""A model as its difference from a backbone: the form in which the package ships it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError
from xlsim_st.models.calibration import Calibration

FORMAT = 2  # format 1 has no `heads`, `neurons`, `shift` or `fold`


@dataclass(frozen=True)
class Backbone:
    name: str  # a Hub id or a folder
    revision: str | None
    sha256: str  # of its model.safetensors


@dataclass(frozen=True)
class Delta:
    """`tensors` holds these, of which only the first is needed:

    - `vocabulary`: the backbone's ids of the tokens that are kept
    - `encoder.layer.<n>.heads`, `encoder.layer.<n>.neurons`: those that are kept
    - `<layer>.up`, `<layer>.down`: a layer's weight, once pruned, gains their product
    - `<layer>.shift`: its bias gains this
    - `whitening.mean`, `whitening.matrix`: a linear map after the pooling
    - `fold.mean`, `fold.matrix`: the same, in the place of the last feed-forward block
    - `head.weight`, `head.bias`: the classifier over [U;V;|U-V|]
    """

    backbone: Backbone
    layers: tuple[int, ...]  # the backbone's layers that are kept
    tensors: dict[str, np.ndarray]
    prefix: bool = False
    calibration: Calibration = Calibration()

    def part(self, module: str) -> dict[str, np.ndarray]:
        start = f"{module}."
        return {
            name.removeprefix(start): x.astype(np.float32)
            for name, x in self.tensors.items()
            if name.startswith(start)
        }

    def save(self, path: Path) -> None:
        settings = {
            "format": FORMAT,
            "backbone": asdict(self.backbone),
            "layers": self.layers,
            "prefix": self.prefix,
            "calibration": self.calibration.to_config(),
        }
        tensors = {
            name: np.ascontiguousarray(x, np.float16 if x.dtype.kind == "f" else None)
            for name, x in self.tensors.items()
        }
        with staged(path) as draft:
            draft.write_bytes(save(tensors, {"xlsim": json.dumps(settings)}))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "np") as file:
                settings = json.loads((file.metadata() or {})["xlsim"])
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except (SafetensorError, KeyError, ValueError) as error:
            raise InputError(f"{path} is not an xlsim delta; for a model, name its folder") from error
        if (found := settings["format"]) not in range(1, FORMAT + 1):
            raise InputError(f"{path}: expected format {FORMAT}, got {found}; upgrade xlsim-st")
        calibration = Calibration.from_config(settings["calibration"], str(path))
        backbone = Backbone(**settings["backbone"])
        return cls(backbone, tuple(settings["layers"]), tensors, settings["prefix"], calibration)
