"""`load`: a shipped model, a folder or a Hub id as a plain `SentenceTransformer`."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Transformer
from sentence_transformers.util import import_from_string, load_file_path
from transformers.utils import logging

from xlsim_st.errors import InputError
from xlsim_st.models import judge_file, shipped
from xlsim_st.models.assemble import assemble
from xlsim_st.models.delta import Delta
from xlsim_st.models.export import write_folder
from xlsim_st.models.fingerprint import store_calibration

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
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


def _assembled(path: Path) -> Path:
    def build(folder: Path) -> None:
        delta = Delta.load(path)
        print(f"Building {path.stem} from {delta.backbone.name}; this happens once.", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            model = assemble(delta, Path(scratch))
            store_calibration(model, delta.calibration)
            write_folder(model, folder)

    return shipped.cached_folder(shipped.cache_name(path), build)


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


def _read_json(source: str, name: str) -> Any:
    path = load_file_path(source, name)
    return json.loads(Path(path).read_bytes()) if path else {}


def _open(source: str, device: str | None) -> SentenceTransformer:
    entries = _read_json(source, "modules.json")
    if not entries and Path(source).is_dir() and not Path(source, "config.json").exists():
        raise ValueError("the folder has no modules.json or config.json")
    safe = {"use_safetensors": True}
    for entry in entries:
        dense = entry["type"].endswith(".Dense")
        if dense and not load_file_path(source, "model.safetensors", entry["path"]):
            raise ValueError(f"it has no {entry['path']}/model.safetensors, and pickled weights are not read")
    if all(entry["type"].startswith("sentence_transformers.") for entry in entries):
        return SentenceTransformer(source, device=device, model_kwargs=safe)
    classes = [(_installed_class(entry["type"]), entry["path"]) for entry in entries]
    settings = _read_json(source, "config_sentence_transformers.json")
    return SentenceTransformer(
        modules=[module.load(source, subfolder=path, model_kwargs=safe) for module, path in classes],
        device=device,
        **{key: settings.get(key) for key in ("prompts", "default_prompt_name", "similarity_fn_name")},
    )


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def _require_device(device: str) -> None:
    try:
        torch.zeros(1, device=device).cpu()
    except Exception as error:  # of another type for each backend
        cause = _first_line(error).partition(". ")[0]
        raise InputError(f"cannot use the device {device} ({cause}); cpu always works") from error


def load(model: str | Path = "base", device: str | None = None) -> SentenceTransformer:
    """Load "base", "small" or "features", a folder, or a Hub id.

    The first use of a shipped model downloads LaBSE and builds the model in the user's cache.
    """
    if device is not None:
        _require_device(device)
    delta = shipped.delta_path(model)
    remote = not delta and not (model and Path(model).is_dir())
    if remote and not (isinstance(model, str) and _HUB_ID.fullmatch(model)):
        raise InputError(
            f"expected the model to be {', '.join(shipped.NAMES)}, a folder, or a Hub id such as org/name, "
            f"got {str(model)!r}"
        )
    with quiet_weights():
        source = str(_assembled(delta) if delta else model)
        try:
            loaded = _open(source, device)
            loaded.xlsim_judge = (
                judge_file.beside(delta) if delta else load_file_path(source, judge_file.NAME)
            )
            return loaded
        except Exception as error:  # each library on the way has errors of its own for a damaged folder
            remedy = f"; delete {source} to build it again" if delta else ""
            if remote:
                remedy = "; no folder has that name. If the Hub is out of reach, set HF_ENDPOINT to a mirror"
            raise InputError(f"could not load the model {model}: {_first_line(error)}{remedy}") from error
