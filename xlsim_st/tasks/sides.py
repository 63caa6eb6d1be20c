"""What mining, aligning and indexing ask of their texts before encoding them."""

from collections import Counter
from collections.abc import Sequence

from xlsim_st.encoder import Encoder
from xlsim_st.errors import InputError
from xlsim_st.text.scripts import language

_SAMPLE = 1000
_CHUNK = 4096


def main_language(texts: Sequence[str]) -> str | None:
    """`zh` or `ug`, whichever most texts are in, or None if hardly any is in either."""
    filled = [text for text in texts if text.strip()]
    sample = filled[:: len(filled) // _SAMPLE + 1]
    votes = Counter(found for text in sample if (found := language(text[:500])))
    return votes.most_common(1)[0][0] if 5 * votes.total() > len(sample) else None


def chinese_first(
    first: Sequence[str], second: Sequence[str], names: tuple[str, str] = ("the first text", "the second")
) -> tuple[Sequence[str], Sequence[str]]:
    """The Chinese side and the Uyghur side, whichever way round they were given."""
    one, other = main_language(first), main_language(second)
    if one and one == other:
        both = "Chinese" if one == "zh" else "Uyghur"
        raise InputError(
            f"expected a Chinese and a Uyghur side, but {names[0]} and {names[1]} are both {both}"
        )
    return (second, first) if one == "ug" or other == "zh" else (first, second)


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
