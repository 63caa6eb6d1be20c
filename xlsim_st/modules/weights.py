"""Loading a module that has weights, from safetensors only."""

from collections.abc import Mapping
from typing import Any

from safetensors.torch import load_model


def hub_arguments(subfolder: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a module's `load` that say where its files are."""
    names = ("token", "cache_folder", "revision", "local_files_only")
    return {"subfolder": subfolder} | {name: given[name] for name in names if name in given}


def load_with_weights(module_class: Any, path: str, subfolder: str, given: Mapping[str, Any]) -> Any:
    hub = hub_arguments(subfolder, given)
    weights = module_class.load_file_path(path, "model.safetensors", **hub)
    if weights is None:
        raise FileNotFoundError(f"{path} has no {subfolder}/model.safetensors")
    module = module_class(**module_class.load_config(path, **hub))
    load_model(module, weights)
    return module
