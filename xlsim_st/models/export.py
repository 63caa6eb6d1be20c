"""Writes a model as a folder that loads without this package."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer

from xlsim_st.errors import InputError
from xlsim_st.models.fingerprint import fingerprint, store_calibration, stored_calibration
from xlsim_st.models.judge_file import carry, judge_of
from xlsim_st.modules.fusion_head import FusionHead
from xlsim_st.modules.pooling import PenultimateMeanPooling
from xlsim_st.modules.whitening import Whitening

_PACKAGE = Path(__file__).parents[1]
_POOLINGS = {
    "cls": "pooling_mode_cls_token",
    "mean": "pooling_mode_mean_tokens",
    "max": "pooling_mode_max_tokens",
}
_ENTRY = '''"""Saving copies only the first module's code to the root, so this imports the others."""

{imports}


class {name}(_First):
    pass
'''


def has_prefix(model: Any) -> bool:
    return hasattr(model[0], "prefixed")


def _as_stock(module: Any) -> Any:
    if isinstance(module, PenultimateMeanPooling) and module.layer == -1:
        return Pooling(module.embedding_dimension, "mean")
    if isinstance(module, Whitening):
        weight = module.matrix.T.contiguous()
        bias = (-module.mean.double() @ module.matrix.double()).to(weight.dtype)
        return Dense(*module.matrix.shape, activation_function=None, init_weight=weight, init_bias=bias)
    if not type(module).__module__.startswith("sentence_transformers."):
        raise InputError(f"stock modules cannot do the work of {type(module).__name__}: use --format plugin")
    return module


def _as_plugin(module: Any) -> Any:
    if isinstance(module, Pooling) and module.pooling_mode == "mean" and module.include_prompt:
        return PenultimateMeanPooling(module.get_embedding_dimension(), layer=-1)
    plain = isinstance(module, Dense) and isinstance(module.activation_function, torch.nn.Identity)
    if plain and module.bias and module.out_features <= module.in_features:
        whitening = Whitening(module.in_features, module.out_features)
        weight, bias = (
            module.linear.weight.detach().double().cpu(),
            module.linear.bias.detach().double().cpu(),
        )
        whitening.load_state_dict({"matrix": weight.T, "mean": -torch.linalg.pinv(weight) @ bias})
        return whitening
    return module


def _save(model: Any, modules: list[Any], folder: Path) -> list[dict[str, Any]]:
    """Save `modules` in the place of the model's own, with thresholds as fresh or as stale as they were."""
    calibration = stored_calibration(model, "the model")
    before = fingerprint(model)
    fresh = calibration.fingerprint == before
    converted = SentenceTransformer(
        modules=modules,
        device=str(model.device),
        prompts=model.prompts,
        default_prompt_name=model.default_prompt_name,
    )
    if fresh:
        store_calibration(converted, calibration)
    converted.save(str(folder), create_model_card=False)
    carry(judge_of(model), folder, before, fingerprint(converted))
    if fresh:
        store_calibration(model, calibration)  # the two share one config
    for weights in folder.rglob("*.safetensors"):
        shutil.copymode(folder / "modules.json", weights)  # safetensors lets only their owner read them
    tokenizer = json.loads((folder / "tokenizer_config.json").read_bytes())
    if tokenizer.get("tokenizer_class") == "TokenizersBackend":
        tokenizer["tokenizer_class"] = "PreTrainedTokenizerFast"  # its name in every version
    _write(
        folder / "tokenizer_config.json",
        {k: v for k, v in tokenizer.items() if k not in ("is_local", "local_files_only")},
    )
    return json.loads((folder / "modules.json").read_bytes())


def _write(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=2), encoding="utf-8")


def write_stock(model: Any, folder: Path) -> None:
    """Only the library's own modules, under the names and keys that its versions 3 to 6 all read."""
    modules = [_as_stock(module) for module in model if not isinstance(module, FusionHead)]
    entries = _save(model, modules, folder)
    for entry, module in zip(entries, modules, strict=True):
        entry["type"] = f"sentence_transformers.models.{type(module).__name__}"
        path = folder / entry["path"] / module.config_file_name
        if isinstance(module, Transformer):
            _write(path, {"max_seq_length": module.max_seq_length, "do_lower_case": module.do_lower_case})
        elif isinstance(module, Pooling) and module.pooling_mode in _POOLINGS:
            modes = {key: mode == module.pooling_mode for mode, key in _POOLINGS.items()}
            modes |= {} if module.include_prompt else {"include_prompt": False}
            _write(path, {"word_embedding_dimension": module.get_embedding_dimension(), **modes})
        elif isinstance(module, Dense):
            keys = ("in_features", "out_features", "bias", "activation_function")
            _write(path, {key: module.get_config_dict()[key] for key in keys})
        elif type(module).__name__ == "Normalize":
            shutil.rmtree(path.parent)
    _write(folder / "modules.json", entries)


def _copy_code(source: Path, folder: Path) -> None:
    """Remote code has to be flat files that import each other by relative name."""
    code = source.read_text(encoding="utf-8")
    ours = re.compile(r"^(\s*from )(xlsim_st[.\w]*)?\.(\w+)(?= import)", re.MULTILINE)
    (folder / source.name).write_text(ours.sub(r"\1.\3", code), encoding="utf-8")
    for _, package, name in ours.findall(code):
        if not (folder / f"{name}.py").exists():
            home = _PACKAGE.joinpath(*package.split(".")[1:]) if package else source.parent
            _copy_code(home / f"{name}.py", folder)


def write_plugin(model: Any, folder: Path) -> None:
    """This package's modules with their code, to load with `trust_remote_code=True`."""
    modules = [_as_plugin(module) for module in model]
    entries = _save(model, modules, folder)
    imports = []
    for entry in entries:
        home, _, name = entry["type"].rpartition(".")
        if home.startswith("xlsim_st."):
            _copy_code(_PACKAGE.joinpath(*home.split(".")[1:]).with_suffix(".py"), folder)
            home = home[home.rindex(".") :]
            entry["type"] = f"{home[1:]}.{name}"
        if entry["idx"] == 0 or home.startswith("."):
            imports.append(
                f"from {home} import {name}" + (" as _First" if entry["idx"] == 0 else "  # noqa: F401")
            )
    name = type(modules[0]).__name__
    (folder / "xlsim_modules.py").write_text(_ENTRY.format(imports="\n".join(imports), name=name))
    entries[0]["type"] = f"xlsim_modules.{name}"
    _write(folder / "modules.json", entries)


def write_folder(model: Any, folder: Path) -> None:
    """Stock, unless the model has a prefix, which no stock module can make."""
    (write_plugin if has_prefix(model) else write_stock)(model, folder)
