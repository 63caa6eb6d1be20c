"""`load`: a shipped model, a folder or a Hub id as a plain `SentenceTransformer`."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub.utils import validate_repo_id
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Transformer
from sentence_transformers.util import import_from_string, load_file_path
from transformers.utils import logging

from xlsim_st.errors import InputError
from xlsim_st.pretrained import shipped
from xlsim_st.pretrained.assemble import assemble
from xlsim_st.pretrained.delta import Delta
from xlsim_st.pretrained.export import write_folder
from xlsim_st.pretrained.fingerprint import store_calibration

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


def _open(source: str, device: str | None) -> SentenceTransformer:
    listing = load_file_path(source, "modules.json")
    entries = json.loads(Path(listing).read_bytes()) if listing else []
    safe = {"use_safetensors": True}
    for entry in entries:
        if entry["type"].endswith(".Dense") and not load_file_path(
            source, "model.safetensors", entry["path"]
        ):
            raise ValueError(f"it has no {entry['path']}/model.safetensors, and pickled weights are not read")
    if all(entry["type"].startswith("sentence_transformers.") for entry in entries):
        return SentenceTransformer(source, device=device, model_kwargs=safe)
    modules = [
        _installed_class(e["type"]).load(source, subfolder=e["path"], model_kwargs=safe) for e in entries
    ]
    return SentenceTransformer(modules=modules, device=device)


def load(model: str | Path = "base", device: str | None = None) -> SentenceTransformer:
    """Load "base", "small" or "features", a folder, or a Hub id.

    The first use of a shipped model downloads LaBSE and builds the model in the user's cache.
    """
    with quiet_weights():
        delta = shipped.delta_path(model)
        source = str(_assembled(delta) if delta else model)
        try:
            if not Path(source).is_dir():
                validate_repo_id(source)
                if "/" not in source or isinstance(model, Path):
                    raise ValueError(
                        f"expected {', '.join(shipped.NAMES)}, a folder, or a Hub id such as org/name"
                    )
            return _open(source, device)
        except Exception as error:  # each library on the way has errors of its own for a damaged folder
            cause = str(error).strip().partition("\n")[0]
            remedy = f"; delete {source} to build it again" if delta and not device else ""
            place = f" on {device}" if device else ""
            raise InputError(f"could not load the model {model}{place}: {cause}{remedy}") from error
