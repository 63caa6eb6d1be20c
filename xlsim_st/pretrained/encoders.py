"""Opens a model on a backend, importing only that backend."""

from typing import Any

from xlsim_st.encoder import Encoder


def open_encoder(
    model: Any = "base", device: str | None = None, backend: str | None = None, progress: bool = False
) -> Encoder:
    """`model` is a shipped name, a folder, a Hub id, a `SentenceTransformer` or an `Encoder`."""
    if isinstance(model, Encoder):
        return model
    from xlsim_st.pretrained.torch_encoder import TorchEncoder

    encoder = TorchEncoder.open(model, device)
    encoder.progress = progress
    return encoder
