"""An encoder over a `SentenceTransformer`."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from sentence_transformers.util import batch_to_device

from xlsim_st.encoder import Encoder
from xlsim_st.pretrained.fingerprint import fingerprint, stored_calibration
from xlsim_st.pretrained.loading import load


class TorchEncoder(Encoder):
    def __init__(self, model: Any, name: str = "the model") -> None:
        self.model = model
        self.name = name
        self.dimension = model.get_embedding_dimension()
        self.max_tokens = model.max_seq_length
        self.stored_calibration = stored_calibration(model, name)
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
