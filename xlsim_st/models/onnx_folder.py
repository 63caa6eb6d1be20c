"""The files of an ONNX export."""

from pathlib import Path

FORMAT = 1
GRAPH, WEIGHTS, TOKENIZER, SETTINGS = "model.onnx", "model.onnx_data", "tokenizer.json", "xlsim_onnx.json"
OUTPUT = "sentence_embedding"
PUBLISHED = "xlsim"  # the folder that holds the export, in a published repository


def is_export(folder: Path) -> bool:
    return (folder / SETTINGS).is_file()
