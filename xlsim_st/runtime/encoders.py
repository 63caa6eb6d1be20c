"""Opens a model on a backend, importing only that backend."""

import hashlib
import sys
from functools import cache
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.models import shipped
from xlsim_st.models.judge_file import beside
from xlsim_st.runtime import onnx_encoder
from xlsim_st.runtime.encoder import Encoder


def _torch(model: Any, device: str | None) -> Any:
    from xlsim_st.runtime.torch_encoder import TorchEncoder

    return TorchEncoder.open(model, device)


def _onnx_folder(model: Any) -> Path:
    """The model's ONNX form, converted once. A shipped model is found again without importing torch."""
    source = cache(lambda: _torch(model, "cpu"))

    def build(folder: Path) -> None:
        from xlsim_st.models.onnx_export import write_onnx

        loaded = source().model
        print(f"Converting {model} to ONNX; this happens once.", file=sys.stderr)
        write_onnx(loaded, folder)

    converter = b"".join(
        path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("models/onnx_*.py"))
    )
    if delta := shipped.delta_path(model):
        name, thresholds = shipped.cache_name(delta), b""
    else:
        name, thresholds = source().fingerprint[:16], repr(source().stored_calibration).encode()
    return shipped.cached_folder(
        f"{name}-onnx-{hashlib.sha256(converter + thresholds).hexdigest()[:8]}", build
    )


def open_encoder(
    model: Any = "base", device: str | None = None, backend: str | None = None, progress: bool = False
) -> Encoder:
    """`model` is a shipped name, a folder, a Hub id, a `SentenceTransformer` or an `Encoder`."""
    if isinstance(model, Encoder):
        return model
    named = isinstance(model, str | Path) and not shipped.delta_path(model)
    exported = named and Path(model, onnx_encoder.SETTINGS).is_file()
    if exported and backend == "torch":
        raise InputError(f"{model} is an ONNX export, which the torch backend cannot run")
    if exported or backend == "onnx":
        if device not in (None, "cpu"):
            raise InputError(f"the ONNX backend runs on the CPU, not on {device}")
        encoder: Encoder = onnx_encoder.OnnxEncoder(
            Path(model) if exported else _onnx_folder(model), str(model)
        )
        if delta := shipped.delta_path(model):
            encoder.judge_file = beside(delta)
    else:
        encoder = _torch(model, device)
    encoder.progress = progress
    return encoder
