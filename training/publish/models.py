"""The folder of each model's repository: its exports, its card and its licence."""

import json
import shutil
from pathlib import Path
from typing import Any

from hub_card.render import write_card
from training import figures
from training.benchmark import verdicts
from xlsim_st.errors import InputError
from xlsim_st.models import hub, onnx_folder
from xlsim_st.models.export import has_prefix, write_folder
from xlsim_st.models.fingerprint import fingerprint, stored_calibration
from xlsim_st.models.judge_file import NAME as JUDGE
from xlsim_st.models.judge_file import beside, carry
from xlsim_st.models.loading import load, quiet_weights
from xlsim_st.models.network import Network
from xlsim_st.models.onnx_export import write_network

_ROOT = Path(__file__).parents[2]
QUALITY = _ROOT / "training" / "results" / "quality.json"
MODELS = {"base": "xlsim-zh-ug", "small": "xlsim-zh-ug-small", "features": "xlsim-zh-ug-features"}
DATASET = "xlsim-zh-ug-pairs"
# One graph under two names: transformers.js looks for the second in a browser.
_GRAPHS = ("onnx/model.onnx", "onnx/model_quantized.onnx")
_TEXTS = ("LICENSE", "NOTICE")


def read_quality() -> dict[str, Any]:
    """The benchmark's results, which the cards report."""
    quality = json.loads(QUALITY.read_bytes()) if QUALITY.exists() else {"models": {}}
    if missing := [name for name in ("LaBSE", *MODELS) if name not in quality["models"]]:
        raise InputError(
            f"{QUALITY} has no results for {', '.join(missing)}: run `python -m training.benchmark`"
        )
    return quality


def is_read_by_package(file: str) -> bool:
    """Whether a file of a repository is part of the ready model. The package has the judge already."""
    return file not in (*_GRAPHS, *_TEXTS, "README.md") and Path(file).name != JUDGE


def _write_onnx(model: Any, folder: Path) -> None:
    """Beside a stock export: this package's ONNX form, and that of other libraries."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != JUDGE)
    source = {path.relative_to(folder).as_posix(): hub.sha256(path) for path in files}
    network = Network.of_model(model)
    graph = write_network(network, folder / onnx_folder.PUBLISHED, source=source)
    carry(beside(folder), folder / onnx_folder.PUBLISHED, network.fingerprint, network.fingerprint)
    stored = graph.with_tokens().SerializeToString()
    for name in _GRAPHS:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(stored)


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
    if not has_prefix(model):
        _write_onnx(model, folder)
    for file in _TEXTS:
        shutil.copyfile(_ROOT / file, folder / file)
    write_card(
        "model",
        folder,
        name=name,
        judged=bool(beside(folder)),
        ids={key: f"{org}/{repository}" for key, repository in (MODELS | {"dataset": DATASET}).items()},
        quality=quality,
        verdicts=verdicts.quoted(figures.read("judge", QUALITY.parent), name, found),
        verdict_titles=verdicts.TITLES,
        calibration=stored_calibration(model, name),
        layers=model.transformers_model.config.num_hidden_layers,
        parameters=sum(weight.numel() for weight in model.parameters()),
        dimension=model.get_embedding_dimension(),
        max_tokens=model.max_seq_length,
    )
