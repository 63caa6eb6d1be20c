"""The folder of each model's repository: its export, its card and its licence."""

import json
import shutil
from pathlib import Path
from typing import Any

from hub_card.render import write_card
from xlsim_st.errors import InputError
from xlsim_st.models.export import write_folder
from xlsim_st.models.fingerprint import fingerprint, stored_calibration
from xlsim_st.models.loading import load, quiet_weights

_ROOT = Path(__file__).parents[2]
QUALITY = _ROOT / "training" / "results" / "quality.json"
MODELS = {"base": "xlsim-zh-ug", "small": "xlsim-zh-ug-small", "features": "xlsim-zh-ug-features"}
DATASET = "xlsim-zh-ug-pairs"


def read_quality() -> dict[str, Any]:
    """The benchmark's results, which the cards report."""
    quality = json.loads(QUALITY.read_bytes()) if QUALITY.exists() else {"models": {}}
    if missing := [name for name in ("LaBSE", *MODELS) if name not in quality["models"]]:
        raise InputError(
            f"{QUALITY} has no results for {', '.join(missing)}: run `python -m training.benchmark`"
        )
    return quality


def write_model(name: str, folder: Path, org: str, quality: dict[str, Any]) -> None:
    model = load(name, "cpu")
    measured, found = quality["models"][name]["fingerprint"], fingerprint(model)
    if measured != found:
        raise InputError(
            f"{QUALITY} describes another {name} model (fingerprint {measured}, not {found}): "
            "run `python -m training.benchmark`"
        )
    with quiet_weights():
        write_folder(model, folder)
    for file in ("LICENSE", "NOTICE"):
        shutil.copyfile(_ROOT / file, folder / file)
    write_card(
        "model",
        folder,
        name=name,
        ids={key: f"{org}/{repository}" for key, repository in (MODELS | {"dataset": DATASET}).items()},
        quality=quality,
        calibration=stored_calibration(model, name),
        layers=model.transformers_model.config.num_hidden_layers,
        parameters=sum(weight.numel() for weight in model.parameters()),
        dimension=model.get_embedding_dimension(),
        max_tokens=model.max_seq_length,
    )
