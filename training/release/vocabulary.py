"""Which of the backbone's tokens to keep, so that Chinese and Uyghur are tokenised as before."""

import json
from pathlib import Path

import regex

from xlsim_st.text.spelling import LETTERS

_ALWAYS = regex.compile(rf"\[[A-Z]+\]|(?:##)?(?:[{LETTERS}]+|[0-9]+)|\p{{Han}}|[^\p{{L}}\p{{M}}]")
_FALLBACK = regex.compile(r"(?:##)?[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Common}]")
_LATIN = regex.compile(r"(?:##)?[A-Za-z0-9]+")


def kept_tokens(backbone: Path, size: int) -> list[int]:
    """Uyghur, Han, digits, signs and single letters, filled up to `size` with the commonest Latin pieces."""
    vocabulary = json.loads((backbone / "tokenizer.json").read_bytes())["model"]["vocab"]
    kept = {
        index for token, index in vocabulary.items() if _ALWAYS.fullmatch(token) or _FALLBACK.fullmatch(token)
    }
    # WordPiece numbers its longer tokens by falling frequency.
    latin = sorted(
        index for token, index in vocabulary.items() if index not in kept and _LATIN.fullmatch(token)
    )
    return sorted(kept.union(latin[: max(size - len(kept), 0)]))
