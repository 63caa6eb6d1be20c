"""Writes a model's whole pipeline as one int8 ONNX graph, beside its tokenizer. Imports no torch."""

import json
from pathlib import Path
from typing import Any

from onnx.external_data_helper import set_external_data

from xlsim_st.models import onnx_folder
from xlsim_st.models.calibration import CONFIG_KEY
from xlsim_st.models.judge_file import carry, judge_of
from xlsim_st.models.network import Network
from xlsim_st.models.onnx_graph import Graph

_INLINE = 4096  # bytes; larger constants go to the weights' file, which is mapped and not read


def write_network(network: Network, folder: Path, **more_settings: Any) -> Graph:
    graph = Graph(network)
    settings = {
        "format": onnx_folder.FORMAT,
        "fingerprint": network.fingerprint,
        "dimension": network.dimension,
        "states": graph.states,
        CONFIG_KEY: network.calibration.to_config(),
        **more_settings,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / onnx_folder.SETTINGS).write_text(json.dumps(settings, indent=2), encoding="utf-8")
    (folder / onnx_folder.TOKENIZER).write_text(network.tokenizer.to_str(), encoding="utf-8")
    model = graph.whole()
    with (folder / onnx_folder.WEIGHTS).open("wb") as file:
        for tensor in model.graph.initializer:
            if len(content := tensor.raw_data) > _INLINE:
                file.write(bytes(-file.tell() % 64))  # aligned, to be used where it is mapped
                set_external_data(tensor, onnx_folder.WEIGHTS, file.tell(), len(content))
                tensor.ClearField("raw_data")
                file.write(content)
    (folder / onnx_folder.GRAPH).write_bytes(model.SerializeToString())
    return graph


def write_onnx(model: Any, folder: Path) -> None:
    """Export a `SentenceTransformer`, with its judge."""
    network = Network.of_model(model)
    write_network(network, folder)
    carry(judge_of(model), folder, network.fingerprint, network.fingerprint)
