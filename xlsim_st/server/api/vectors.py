"""Vectors of texts, for the protocols that hand them out or compare them."""

from collections.abc import Sequence

import numpy as np
from fastapi import HTTPException

from xlsim_st.runtime.encoder import Encoder
from xlsim_st.tasks.search import parts


def vectors(
    encoder: Encoder, texts: Sequence[str], truncate: bool | None, dimensions: int | None = None
) -> tuple[np.ndarray, int]:
    """Unit vectors of the texts as search reads them, and the number of tokens that were read."""
    if dimensions is not None and not 1 <= dimensions <= encoder.dimension:
        raise HTTPException(422, f"dimensions: expected 1 to {encoder.dimension}, got {dimensions}")
    read = [parts.read(text)[0] for text in texts]
    counts = encoder.token_counts(read)
    if (longest := max(counts)) > encoder.max_tokens and not truncate:
        raise HTTPException(
            413,
            f"the text {texts[counts.index(longest)][:20]}… has {longest:,} tokens, above the model's limit "
            f'of {encoder.max_tokens}; split it, or send "truncate": true to read only its start',
        )
    found = encoder(read)[:, :dimensions]
    found /= np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-12)
    return found, sum(min(count, encoder.max_tokens) for count in counts)
