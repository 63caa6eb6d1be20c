"""An encoder over an ONNX export. Imports no torch."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from xlsim_st.errors import InputError
from xlsim_st.models.calibration import CONFIG_KEY, Calibration
from xlsim_st.models.judge_file import beside
from xlsim_st.models.onnx_folder import FORMAT, GRAPH, OUTPUT, SETTINGS, TOKENIZER
from xlsim_st.runtime.encoder import Encoder, Reading, readings, refit_command
from xlsim_st.runtime.tokens import Tokens

# On a CPU these fused operators are slower than the ones that they replace.
_SLOWER = ["SkipLayerNormFusion", "BiasGeluFusion"]


def _output(name: str) -> bytes:
    """Protobuf merges messages that follow each other, so these bytes give a graph one more output."""
    field = name.encode()
    for tag in b"\x0a", b"\x62", b"\x3a":  # ValueInfoProto.name, GraphProto.output, ModelProto.graph
        field = tag + bytes([len(field)]) + field
    return field


def _session(folder: Path, states: Sequence[str]) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # its errors come as exceptions too
    threads = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.add_session_config_entry("session.force_spinning_stop", "1")  # frees the cores between runs
    graph: Any = str(folder / GRAPH)
    if states:
        graph = (folder / GRAPH).read_bytes() + b"".join(map(_output, states))
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(folder))
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER)


class OnnxEncoder(Encoder):
    """It has the fingerprint of the model that it was exported from, so one index serves both backends."""

    batch_tokens = 512

    def __init__(self, folder: Path, name: str) -> None:
        self.name, self.folder = name, folder
        try:
            self.settings = json.loads((folder / SETTINGS).read_bytes())
            if (found := self.settings["format"]) != FORMAT:
                raise ValueError(f"expected format {FORMAT}, got {found}; upgrade xlsim-st")
            self.dimension, self._fingerprint = self.settings["dimension"], self.settings["fingerprint"]
            tokenizer: Any = Tokenizer.from_file(str(folder / TOKENIZER))
            self.max_tokens, pad_id = tokenizer.truncation["max_length"], tokenizer.padding["pad_id"]
            self._states = self.settings.get("states", [])
            self.session = _session(folder, self._states)
        except Exception as error:  # tokenizers and onnxruntime raise nothing narrower
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"could not load the ONNX model in {folder}: {cause}") from error
        self.judge_file = beside(folder)
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self._tokens = Tokens(
            lambda texts: ((each.ids, each.offsets) for each in tokenizer.encode_batch(texts)),
            self.max_tokens,
            pad_id,
        )

    @property
    def fingerprint(self) -> str:
        return str(self._fingerprint)

    @cached_property
    def stored_calibration(self) -> Calibration:  # type: ignore[override]
        return Calibration.from_config(self.settings.get(CONFIG_KEY), self.name)

    def how_to_refit(self) -> str:
        if Path(self.name) != self.folder:
            return super().how_to_refit()
        return (
            f"Fit them with `{refit_command('MODEL')}`, where MODEL is what this export was made from, "
            "then export DIR"
        )

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return self._tokens.counts(texts)

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        return self.session.run([OUTPUT], self._tokens.padded(texts))[0][:, : self.dimension]

    def read_batch(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        if missing := [number for number in layers if not 1 <= number <= len(self._states)]:
            raise InputError(f"{self.name} gives no token states of layer {missing[0]}: export it again")
        inputs = self._tokens.padded(texts)
        vectors, *states = self.session.run(
            [OUTPUT, *(self._states[number - 1] for number in layers)], inputs
        )
        return readings(vectors[:, : self.dimension], states, self._tokens.offsets(texts))
