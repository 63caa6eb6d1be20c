"""A random delta over the tiny backbone, with the parts that a shipped one has."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from training.tiny import tiny_backbone
from xlsim_st.models.backbone import weights_hash
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.delta import Backbone, Delta
from xlsim_st.models.last_layer import RESERVED
from xlsim_st.models.loading import quiet_weights

CALIBRATION = Calibration(match=0.71, related=0.32, meaning_dimensions=(0, 1), meaning_weight=2.0)
_DROPPED = 45  # a Latin letter's token, so that the ids after it move
_PRUNED, _NEURONS = "encoder.layer.0.output.dense", np.arange(1, 64, 3, dtype=np.int16)


def tiny_delta(folder: Path, prefix: bool = False, folded: bool = False) -> Path:
    """Write `base.safetensors`, or with a prefix `features.safetensors`, and the backbone beside it.

    A `folded` one is pruned too, and has its linear map in the last layer.
    """
    with quiet_weights():
        backbone = tiny_backbone(folder.resolve() / "backbone")
    size, width = load_file(backbone / "model.safetensors")["embeddings.word_embeddings.weight"].shape
    shapes = {
        "encoder.layer.1.attention.self.value.up": (width, 2),
        "encoder.layer.1.attention.self.value.down": (2, width),
        "whitening.mean": (width,),
        "whitening.matrix": (width, width),
    }
    if folded:
        shapes = {name: shape for name, shape in shapes.items() if not name.startswith("whitening")}
        shapes |= {"fold.mean": (width,), "fold.matrix": (width, width - RESERVED)}
        shapes |= {
            f"{_PRUNED}.up": (width, 2),
            f"{_PRUNED}.down": (2, len(_NEURONS)),
            f"{_PRUNED}.shift": (width,),
        }
    if prefix:
        shapes |= {"head.weight": (2, 3 * width), "head.bias": (2,)}
    generator = torch.Generator().manual_seed(0)
    tensors = {
        name: (0.2 * torch.randn(shape, generator=generator)).numpy() for name, shape in shapes.items()
    }
    tensors["vocabulary"] = np.delete(np.arange(size, dtype=np.int32), _DROPPED)
    if folded:
        tensors |= {"encoder.layer.0.heads": np.array([1], np.int16), "encoder.layer.0.neurons": _NEURONS}
    path = folder / f"{'features' if prefix else 'base'}.safetensors"
    Delta(Backbone(str(backbone), None, weights_hash(backbone)), (0, 1), tensors, prefix, CALIBRATION).save(
        path
    )
    return path
