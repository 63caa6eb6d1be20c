"""Opens a model on a backend, importing only that backend."""

import reprlib
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.models import built, cache, shipped
from xlsim_st.models.delta import Delta
from xlsim_st.models.judge_file import beside
from xlsim_st.models.onnx_folder import is_export
from xlsim_st.models.repository import Repository, is_remote
from xlsim_st.runtime import devices
from xlsim_st.runtime.encoder import Encoder

BACKENDS = ("onnx", "torch")
_KEPT = 2  # models that stay loaded between calls


def _torch(model: Any, device: str | None) -> Any:
    devices.share_openmp()
    from xlsim_st.runtime.torch_encoder import TorchEncoder

    return TorchEncoder.open(model, device)


def _onnx(folder: Path, name: str) -> Encoder:
    from xlsim_st.runtime.onnx_encoder import OnnxEncoder

    return OnnxEncoder(folder, name)


def _cached(entry: cache.Entry, build: Callable[[Path], None], name: str, judge: Path | None) -> Encoder:
    def read(folder: Path) -> Encoder:
        try:
            return _onnx(folder, name)
        except InputError as error:
            raise InputError(f"{error}; delete that folder to build it again") from error

    encoder = cache.opened(entry, build, read)
    encoder.judge_file = judge
    return encoder


def _converted(model: Any) -> Encoder:
    """A torch model, exported into the cache."""
    source = _torch(model, "cpu" if isinstance(model, str | Path) else None)

    def build(folder: Path) -> None:
        from xlsim_st.models.network import Network
        from xlsim_st.models.onnx_export import write_network

        network = Network.of_model(source.model)
        print(f"Converting {source.name} to ONNX; this happens once.", file=sys.stderr)
        write_network(network, folder)

    modules = [(type(module).__name__, module.get_config_dict()) for module in list(source.model)[1:]]
    key = cache.key_of(
        ascii((source.fingerprint, modules, source.max_tokens, source.stored_calibration)).encode()
    )
    return _cached(
        cache.Entry(cache.slot_of(source.name), key, "onnx"), build, source.name, source.judge_file
    )


def _without_torch(model: Any) -> Encoder | None:
    """The model on ONNX, if it is shipped or comes with an export."""
    if not isinstance(model, str | Path):
        return None
    if delta := shipped.delta_path(model):
        if Delta.load(delta).prefix:
            return None
        return _cached(
            shipped.entry(delta, "onnx"), partial(built.onnx_form, delta), str(model), beside(delta)
        )
    folder = Repository(str(model)).export_folder() if is_remote(model) else Path(model)
    return _onnx(folder, str(model)) if folder and is_export(folder) else None


def only_onnx(model: Any) -> bool:
    """Whether `model` is an export, which has no form for torch."""
    if not isinstance(model, str | Path) or shipped.delta_path(model):
        return False
    return Repository(str(model)).is_export() if is_remote(model) else is_export(Path(model))


def _open(model: Any, device: str | None, backend: str | None) -> Encoder:
    if device not in (None, "cpu") and (backend == "onnx" or (backend is None and only_onnx(model))):
        raise InputError(f"the ONNX backend runs on the CPU, not on {device}")
    if backend == "onnx":
        return _without_torch(model) or _converted(model)
    if backend is None and (device == "cpu" or (not device and (not devices.has_gpu() or only_onnx(model)))):
        return _without_torch(model) or _torch(model, device)
    return _torch(model, device)


def _state(model: str | Path) -> object:
    """Changes when the files that a name stands for do."""
    delta = shipped.delta_path(model)
    if not delta and is_remote(model):
        return None
    files = [delta, beside(delta)] if delta else [*Path(model).glob("*"), *Path(model).glob("*/*")]
    found = {path.resolve(): path.stat() for path in files if path and path.is_file()}
    return cache.cache_root(), frozenset((path, x.st_mtime_ns, x.st_size) for path, x in found.items())


@lru_cache(_KEPT)
def _remembered(model: str | Path, device: str | None, backend: str | None, _: object) -> Encoder:
    return _open(model, device, backend)


def open_encoder(
    model: Any = "base", device: Any = None, backend: str | None = None, progress: bool = False
) -> Encoder:
    """`model` is a shipped name, a folder, a Hub id, a `SentenceTransformer` or an `Encoder`.

    The default backend is torch where there is a GPU, and wherever the model has no ONNX form yet; otherwise
    onnx. A name gives the same encoder again while its files are unchanged, so do not alter its model.
    """
    if backend is not None and backend not in BACKENDS:
        raise InputError(f"expected the backend to be {' or '.join(BACKENDS)}, got {backend!r}")
    if isinstance(model, Encoder):
        return model
    device = f"cuda:{device}" if isinstance(device, int) else str(device) if device else None
    if isinstance(model, str | Path):
        encoder = _remembered(model, device, backend, _state(model))
    elif hasattr(model, "get_embedding_dimension"):
        encoder = _open(model, device, backend)
    else:
        raise InputError(
            f"expected the model to be a name or a SentenceTransformer, got {reprlib.repr(model)}"
        )
    encoder.progress = progress
    return encoder
