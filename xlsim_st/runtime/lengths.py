"""Which texts are longer than a model reads."""

from collections.abc import Sequence

from xlsim_st.runtime.encoder import Encoder

_CHUNK = 4096


def too_long(texts: Sequence[str], encoder: Encoder) -> set[int]:
    """The positions of the texts whose end the model does not read."""
    # Only texts that could reach the limit are tokenised.
    suspects = [at for at, text in enumerate(texts) if 4 * len(text) > encoder.max_tokens]
    found = set()
    for start in range(0, len(suspects), _CHUNK):
        chunk = suspects[start : start + _CHUNK]
        counts = encoder.token_counts([texts[at] for at in chunk])
        found |= {at for at, count in zip(chunk, counts, strict=True) if count > encoder.max_tokens}
    return found
