"""The name of a model's weights and tokenizer, and the thresholds that are tied to it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from xlsim_st.models.calibration import CONFIG_KEY, Calibration

# Their tokens change with the spelling rules and with a prefix.
PROBES = [
    "这家店的服务很好，价格也不贵。",
    "Wi-Fi 2 سائەت ئىشلىمىدى",
    "\ufe8b\ufe8e\ufee7\ufe8e ك\u0647لد\u06cc ٣",
]


def digest(
    weights: Iterable[np.ndarray],
    vocabulary: Mapping[str, int],
    probes: list[list[int]],
    prompt: str | None,
    dimension: int,
) -> str:
    """`weights` come in torch's order, and `probes` holds the padded ids of `PROBES`."""
    state = hashlib.sha256()
    for weight in weights:
        state.update(np.ascontiguousarray(weight, np.float16).data)
    state.update(json.dumps([sorted(vocabulary.items()), probes, prompt, dimension]).encode())
    return state.hexdigest()[:32]


def fingerprint(model: Any) -> str:
    """Unchanged by saving, by moving to another device and by half precision."""
    return digest(
        (x.detach().half().cpu().numpy() for x in model.state_dict().values() if x.is_floating_point()),
        model.tokenizer.get_vocab(),
        model.preprocess(PROBES)["input_ids"].tolist(),
        model.prompts.get(model.default_prompt_name),
        model.get_embedding_dimension(),
    )


def stored_calibration(model: Any, name: str) -> Calibration:
    config = getattr(model.transformers_model, "config", None)
    return Calibration.from_config(getattr(config, CONFIG_KEY, None), name)


def store_calibration(model: Any, calibration: Calibration) -> None:
    """Record that `calibration` was fitted on `model` as it is now."""
    fitted = replace(calibration, fingerprint=fingerprint(model))
    setattr(model.transformers_model.config, CONFIG_KEY, fitted.to_config())
