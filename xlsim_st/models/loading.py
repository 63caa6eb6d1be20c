"""`load`: a shipped model, a folder or a Hub id as a plain `SentenceTransformer`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Transformer
from sentence_transformers.util import import_from_string
from transformers.utils import logging

from xlsim_st.errors import InputError
from xlsim_st.models import built, cache, judge_file, shipped
from xlsim_st.models.onnx_folder import is_export
from xlsim_st.models.repository import Repository, is_remote

_PLUGIN = {
    "FeaturePrefix": "feature_prefix",
    "PenultimateMeanPooling": "pooling",
    "Whitening": "whitening",
    "FusionHead": "fusion_head",
}


@contextmanager
def quiet_weights() -> Iterator[None]:
    """Hide the bars that transformers draws for work that takes no time."""
    previous = logging.set_tqdm_hook(lambda make, args, kwargs: make(*args, **kwargs | {"disable": True}))
    try:
        yield
    finally:
        logging.set_tqdm_hook(previous)


def _installed_class(reference: str) -> Any:
    """Our own classes come from this package, so that no code of the model's is run."""
    name = reference.rpartition(".")[2]
    if reference.startswith("sentence_transformers."):
        return import_from_string(reference)
    if reference == "xlsim_modules.Transformer":
        return Transformer
    if name not in _PLUGIN:
        raise ValueError(f"it needs the custom module {reference}")
    return import_from_string(f"xlsim_st.modules.{_PLUGIN[name]}.{name}")


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _open(folder: Path, device: str | None) -> SentenceTransformer:
    entries = _read_json(folder / "modules.json")
    if not entries and not (folder / "config.json").exists():
        if is_export(folder):
            raise ValueError("it is an ONNX export, which torch cannot run; name the model that it came from")
        raise ValueError("the folder has no modules.json or config.json")
    source, safe = str(folder), {"use_safetensors": True}
    for entry in entries:
        dense = entry["type"].endswith(".Dense")
        if dense and not (folder / entry["path"] / "model.safetensors").exists():
            raise ValueError(f"it has no {entry['path']}/model.safetensors, and pickled weights are not read")
    if all(entry["type"].startswith("sentence_transformers.") for entry in entries):
        return SentenceTransformer(source, device=device, model_kwargs=safe)
    classes = [(_installed_class(entry["type"]), entry["path"]) for entry in entries]
    settings = _read_json(folder / "config_sentence_transformers.json")
    return SentenceTransformer(
        modules=[module.load(source, subfolder=path, model_kwargs=safe) for module, path in classes],
        device=device,
        **{key: settings.get(key) for key in ("prompts", "default_prompt_name", "similarity_fn_name")},
    )


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def require_device(device: str) -> None:
    try:
        torch.zeros(1, device=device).cpu()
    except Exception as error:  # of another type for each backend
        cause = _first_line(error).partition(". ")[0]
        raise InputError(f"cannot use the device {device} ({cause}); cpu always works") from error


def _loaded(folder: Path, name: str | Path, device: str | None) -> SentenceTransformer:
    delta = shipped.delta_path(name)
    try:
        model = _open(folder, device)
    except Exception as error:  # each library on the way has errors of its own for a damaged folder
        remedy = f"; delete {folder} to build it again" if delta else ""
        raise InputError(f"could not load the model {name}: {_first_line(error)}{remedy}") from error
    model.xlsim_judge = judge_file.beside(delta or folder)
    return model


def load(model: str | Path = "base", device: str | None = None) -> SentenceTransformer:
    """Load "base", "small" or "features", a folder, or a Hub id.

    The first use of a shipped model downloads it, or LaBSE to build it from, into the user's cache.
    """
    if device is not None:
        require_device(device)
    read = partial(_loaded, name=model, device=device)
    with quiet_weights():
        if delta := shipped.delta_path(model):
            return cache.opened(shipped.entry(delta), partial(built.torch_form, delta), read)
        return read(Repository(str(model)).torch_folder() if is_remote(model) else Path(model))
