"""Writes a model's whole pipeline as one int8 ONNX graph, beside its tokenizer."""

import json
import logging
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from xlsim_st.errors import InputError
from xlsim_st.models.calibration import CONFIG_KEY
from xlsim_st.models.export import has_prefix
from xlsim_st.models.fingerprint import fingerprint, stored_calibration
from xlsim_st.models.judge_file import carry, judge_of
from xlsim_st.runtime import onnx_encoder

_SAMPLE = [
    "市政府宣布，由于连日大雨，三条公路将从2025年6月起暂停通行。",
    "شەھەرلىك ھۆكۈمەت يامغۇر سەۋەبىدىن ئۈچ تاشيولنىڭ 2025-يىلى 6-ئايدىن باشلاپ تاقىلىدىغانلىقىنى ئۇقتۇردى.",
    "你明天不来吗？",
    "سەن ئەتە كەلمەمسەن؟",
    "无法打开 PDF 文件：%s",
    "PDF ھۆججەتنى ئاچالمىدى: %s",
    "下一页",
    "كېيىنكى بەت",
]


class _Pipeline(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model({"input_ids": input_ids, "attention_mask": attention_mask})["sentence_embedding"]


def _spreads(model: Any) -> list[np.ndarray]:
    """The largest value in each input channel of each dense layer, in the order that they run."""
    found = []
    with ExitStack() as hooks, torch.no_grad():
        for layer in model.modules():
            if isinstance(layer, torch.nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(lambda _, given: found.append(given[0])))
        model(model.preprocess(_SAMPLE))
    return [tokens.abs().amax((0, 1)).numpy() for tokens in found if tokens.ndim == 3]


def _graph(model: Any) -> Any:
    example = model.preprocess(_SAMPLE)
    axes = {0: "batch", 1: "tokens"}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _Pipeline(model).eval(),
            (example["input_ids"], example["attention_mask"]),
            output_names=["sentence_embedding"],
            dynamic_shapes=(axes, axes),
            opset_version=21,
            dynamo=True,
            verbose=False,
        )
    graph = program.model_proto
    for node in graph.graph.node:
        del node.metadata_props[:]  # stack traces, with the paths of this machine
    return graph


def write_onnx(model: Any, folder: Path) -> None:
    if has_prefix(model):
        raise InputError("ONNX cannot compute a feature prefix: use base or small, or the torch backend")
    try:
        import onnxscript  # noqa: F401

        from xlsim_st.models.onnx_int8 import quantize
    except ImportError as error:
        raise InputError(onnx_encoder.NEEDS_EXTRA) from error
    model.cpu().float().eval()
    graph = _graph(model)
    norms = [node.output[0] for node in graph.graph.node if node.op_type == "LayerNormalization"]
    settings = {
        "states": norms[2::2],
        "format": onnx_encoder.FORMAT,
        "fingerprint": fingerprint(model),
        "dimension": model.get_embedding_dimension(),
        CONFIG_KEY: stored_calibration(model, "the model").to_config(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / onnx_encoder.SETTINGS).write_text(json.dumps(settings, indent=2))
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.enable_truncation(model.max_seq_length)
    tokenizer.enable_padding(pad_id=model.tokenizer.pad_token_id, pad_token=model.tokenizer.pad_token)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    carry(judge_of(model), folder, settings["fingerprint"], settings["fingerprint"])
    quantize(graph, iter(_spreads(model)), folder / onnx_encoder.GRAPH)
