"""An encoder over a `SentenceTransformer`."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from sentence_transformers.util import batch_to_device

from xlsim_st.models.fingerprint import fingerprint, stored_calibration
from xlsim_st.models.judge_file import judge_of
from xlsim_st.models.loading import load
from xlsim_st.runtime.encoder import Encoder, Reading, readings


class TorchEncoder(Encoder):
    def __init__(self, model: Any, name: str = "the model") -> None:
        self.model = model
        self.name = name
        self.dimension = model.get_embedding_dimension()
        self.max_tokens = model.max_seq_length
        self.stored_calibration = stored_calibration(model, name)
        self.judge_file = judge_of(model)
        if model.device.type != "cpu":
            self.batch_tokens = 16384

    @classmethod
    def open(cls, model: Any, device: str | None = None) -> Self:
        return cls(load(model, device), str(model)) if isinstance(model, str | Path) else cls(model)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.model)

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        if not texts:
            return []
        read = getattr(self.model[0], "prefixed", list)(texts)
        tokens = self.model.tokenizer(read, truncation=False, verbose=False)["input_ids"]
        return [len(ids) for ids in tokens]

    @torch.inference_mode()
    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        prompt = self.model.prompts.get(self.model.default_prompt_name)
        features = batch_to_device(self.model.preprocess(list(texts), prompt=prompt), self.model.device)
        return self.model.eval()(features)["sentence_embedding"][:, : self.dimension].float().cpu().numpy()

    def read_batch(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        states: dict[int, np.ndarray] = {}
        with ExitStack() as hooks:
            for number in layers:
                layer = self.model.transformers_model.encoder.layer[number - 1].output
                hooks.enter_context(
                    layer.register_forward_hook(
                        lambda _, __, output, at=number: states.update({at: output.float().cpu().numpy()})
                    )
                )
            vectors = self.embed_batch(texts)
        offsets = self.model.tokenizer(list(texts), truncation=True, return_offsets_mapping=True)
        return readings(vectors, [states[number] for number in layers], offsets["offset_mapping"])
