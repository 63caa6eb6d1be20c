"""An encoder over an ONNX export. Imports no torch."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from xlsim_st.errors import InputError
from xlsim_st.models.calibration import CONFIG_KEY, Calibration
from xlsim_st.models.judge_file import beside
from xlsim_st.runtime.encoder import Encoder, Reading, readings

FORMAT = 1
GRAPH, SETTINGS = "model.onnx", "xlsim_onnx.json"
NEEDS_EXTRA = 'ONNX needs more packages: pip install "xlsim-st[onnx]"'


def _output(name: str) -> bytes:
    """Protobuf merges messages that follow each other, so these bytes give a graph one more output."""
    field = name.encode()
    for tag in b"\x0a", b"\x62", b"\x3a":  # ValueInfoProto.name, GraphProto.output, ModelProto.graph
        field = tag + bytes([len(field)]) + field
    return field


class OnnxEncoder(Encoder):
    """It has the fingerprint of the model that it was exported from, so one index serves both backends."""

    batch_tokens = 512

    def __init__(self, folder: Path, name: str) -> None:
        try:
            import onnxruntime
        except ImportError as error:
            raise InputError(NEEDS_EXTRA) from error
        try:
            self.settings = json.loads((folder / SETTINGS).read_bytes())
            if (found := self.settings["format"]) != FORMAT:
                raise ValueError(f"expected format {FORMAT}, got {found}; upgrade xlsim-st")
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            truncation: Any = self.tokenizer.truncation
            padding: Any = self.tokenizer.padding
            self.max_tokens, self.pad_id = truncation["max_length"], padding["pad_id"]
            graph = (folder / GRAPH).read_bytes() + b"".join(map(_output, self.settings.get("states", [])))
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", 0))
            self.session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # tokenizers and onnxruntime raise nothing narrower
            raise InputError(f"could not load the ONNX model in {folder}: {error}") from error
        self.name = name
        self.judge_file = beside(folder)
        self.dimension = self.settings["dimension"]
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.stored_calibration = Calibration.from_config(self.settings[CONFIG_KEY], name)

    @property
    def fingerprint(self) -> str:
        return str(self.settings["fingerprint"])

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return [len(encoding) for encoding in self.tokenizer.encode_batch_fast(list(texts))]

    def _run(self, rows: list[list[int]], outputs: list[str]) -> list[np.ndarray]:
        ids = np.full((len(rows), min(max(map(len, rows)), self.max_tokens)), self.pad_id, dtype=np.int64)
        mask = np.zeros_like(ids)
        for at, row in enumerate(rows):
            row = [*row[:-1][: self.max_tokens - 1], row[-1]]  # a cut sentence keeps its closing token
            ids[at, : len(row)], mask[at, : len(row)] = row, 1
        return self.session.run(["sentence_embedding", *outputs], {"input_ids": ids, "attention_mask": mask})

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        rows = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(list(texts))]
        return self._run(rows, [])[0][:, : self.dimension]

    def read_batch(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        encodings = self.tokenizer.encode_batch(list(texts))
        names = [self.settings["states"][number - 1] for number in layers]
        vectors, *states = self._run([encoding.ids for encoding in encodings], names)
        offsets = [encoding.offsets[: self.max_tokens - 1] for encoding in encodings]
        return readings(vectors[:, : self.dimension], states, offsets)
