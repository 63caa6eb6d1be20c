"""The name of a model's weights and tokenizer, and the thresholds that are tied to it."""

import hashlib
import json
from dataclasses import replace
from typing import Any

import torch

from xlsim_st.models.calibration import CONFIG_KEY, Calibration

# Their tokens change with the spelling rules and with a prefix.
_PROBES = [
    "这家店的服务很好，价格也不贵。",
    "Wi-Fi 2 سائەت ئىشلىمىدى",
    "\ufe8b\ufe8e\ufee7\ufe8e ك\u0647لد\u06cc ٣",
]


def fingerprint(model: Any) -> str:
    """Unchanged by saving, by moving to another device and by half precision."""
    digest = hashlib.sha256()
    for weight in model.state_dict().values():
        if weight.is_floating_point():
            digest.update(weight.detach().to("cpu", torch.float16).contiguous().numpy())
    prompt = model.prompts.get(model.default_prompt_name)
    tokens = model.preprocess(_PROBES)["input_ids"].tolist()
    vocabulary = sorted(model.tokenizer.get_vocab().items())
    digest.update(json.dumps([vocabulary, tokens, prompt, model.get_embedding_dimension()]).encode())
    return digest.hexdigest()[:32]


def stored_calibration(model: Any, name: str) -> Calibration:
    config = getattr(model.transformers_model, "config", None)
    return Calibration.from_config(getattr(config, CONFIG_KEY, None), name)


def store_calibration(model: Any, calibration: Calibration) -> None:
    """Record that `calibration` was fitted on `model` as it is now."""
    fitted = replace(calibration, fingerprint=fingerprint(model))
    setattr(model.transformers_model.config, CONFIG_KEY, fitted.to_config())
