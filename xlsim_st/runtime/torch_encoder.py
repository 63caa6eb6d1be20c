"""An encoder over a `SentenceTransformer`."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from sentence_transformers.util import batch_to_device

from xlsim_st.finding import Span
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.fingerprint import fingerprint, stored_calibration
from xlsim_st.models.judge_file import judge_of
from xlsim_st.models.loading import load, require_device
from xlsim_st.runtime.encoder import Encoder, Reading, readings, refit_command
from xlsim_st.runtime.tokens import Tokens

_UNNAMED = "the model"


class TorchEncoder(Encoder):
    def __init__(self, model: Any, name: str = _UNNAMED) -> None:
        self.model = model
        self.name = name
        self.dimension = model.get_embedding_dimension()
        self.max_tokens = model.max_seq_length
        self.judge_file = judge_of(model)
        if model.device.type != "cpu":
            self.batch_tokens = 16384
        self._prompt = model.prompts.get(model.default_prompt_name) or ""
        self._tokens = Tokens(self._tokenise, self.max_tokens, model.tokenizer.pad_token_id or 0)
        # Any other model may want more inputs than ids and a mask, so it prepares its own.
        self._plain = not self._prompt and model.transformers_model.config.model_type == "bert"
        self._running = threading.RLock()  # a hook would catch another thread's states

    @classmethod
    def open(cls, model: Any, device: str | None = None) -> Self:
        if isinstance(model, str | Path):
            return cls(load(model, device), str(model))
        if device:
            require_device(device)
            model.to(device)
        return cls(model)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.model)

    @cached_property
    def stored_calibration(self) -> Calibration:  # type: ignore[override]
        return stored_calibration(self.model, self.name)

    def how_to_refit(self) -> str:
        if self.name != _UNNAMED:
            return super().how_to_refit()
        return f"Save it as FOLDER, fit them with `{refit_command('FOLDER')}`, then use DIR as the model"

    def _tokenise(self, texts: list[str]) -> Iterator[tuple[list[int], list[Span]]]:
        read = getattr(self.model[0], "prefixed", list)([self._prompt + text for text in texts])
        found = self.model.tokenizer(read, truncation=False, verbose=False, return_offsets_mapping=True)
        for text, whole, ids, spans in zip(
            texts, read, found["input_ids"], found["offset_mapping"], strict=True
        ):
            shift = len(whole) - len(text)
            yield ids, [(max(a - shift, 0), max(b - shift, 0)) for a, b in spans] if shift else spans

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        with self._running:
            return self._tokens.counts(texts)

    @torch.inference_mode()
    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        with self._running:
            if self._plain:
                features = {name: torch.from_numpy(x) for name, x in self._tokens.padded(texts).items()}
            else:
                features = self.model.preprocess(list(texts), prompt=self._prompt or None)
            vectors = self.model.eval()(batch_to_device(features, self.model.device))["sentence_embedding"]
        return vectors[:, : self.dimension].float().cpu().numpy()

    def read_batch(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        states: dict[int, np.ndarray] = {}
        with self._running, ExitStack() as hooks:
            for number in layers:
                layer = self.model.transformers_model.encoder.layer[number - 1].output
                hooks.enter_context(
                    layer.register_forward_hook(
                        lambda _, __, output, at=number: states.update({at: output.float().cpu().numpy()})
                    )
                )
            vectors, offsets = self.embed_batch(texts), self._tokens.offsets(texts)
        return readings(vectors, [states[number] for number in layers], offsets)
