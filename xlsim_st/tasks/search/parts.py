"""What the model reads of a row: each searched text, and each sentence of a long one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.store.database import Fingerprint
from xlsim_st.store.entry import Entry
from xlsim_st.store.labels import MAX_PARTS, label
from xlsim_st.text.codes import find_codes
from xlsim_st.text.prepared import PREPARATION, prepare
from xlsim_st.text.sentences import split_sentences

# Raise this whenever the parts of a text or their search terms change: indexes then embed their rows again.
_CUTTING = 1
_LONG = 64  # tokens; above this one vector blurs what each sentence says
_CHUNK = 4096
_BREAKS = re.compile("[，,،；;؛：:、]"), re.compile(r"\s")


class Part(NamedTuple):
    label: int
    text: str
    words: str  # what its search terms are taken from


def fingerprint(encoder: Encoder) -> Fingerprint:
    return Fingerprint(encoder.fingerprint, encoder.dimension, f"{PREPARATION}.{_CUTTING}")


def read(given: str) -> tuple[str, str]:
    """A text or a query as the model reads it, and its links, which count only as words."""
    links = (given[code.start : code.end] for code in find_codes(given) if code.kind == "link")
    text = prepare(given).text
    return text if text.strip() else given, "".join(f" {link}" for link in links)


def _halves(text: str) -> list[str]:
    """Cut near the middle, after a clause or a word if there is one."""
    middle, third = len(text) // 2, len(text) // 3
    for pattern in _BREAKS:
        if cuts := [found.end() for found in pattern.finditer(text, third, 2 * third)]:
            middle = min(cuts, key=lambda cut: abs(cut - len(text) // 2))
            break
    return [text[:middle], text[middle:]]


def _short(texts: Sequence[str], encoder: Encoder, limit: int) -> Iterator[str]:
    for text, tokens in zip(texts, encoder.token_counts(texts), strict=True):
        yield from _short(_halves(text), encoder, limit) if tokens > limit and len(text) > 1 else [text]


def parts(entries: Iterable[tuple[int, Entry]], encoder: Encoder) -> Iterator[Part]:
    """Of numbered rows, in order."""
    limit = min(_LONG, encoder.max_tokens)
    cells = ((row, at, *read(text)) for row, entry in entries for at, text in enumerate(entry.texts))
    while chunk := list(islice(cells, _CHUNK)):
        counts = encoder.token_counts([text for _, _, text, _ in chunk])
        for (row, place, text, links), tokens in zip(chunk, counts, strict=True):
            pieces = dict.fromkeys(_short(split_sentences(text), encoder, limit)) if tokens > limit else {}
            if len(pieces) >= MAX_PARTS:
                raise InputError(f"the text {text[:20]}… has more sentences than the limit of {MAX_PARTS:,}")
            # A long text as a whole would share words with any query by chance.
            yield Part(label(row, place, 0), text, links if pieces else text + links)
            yield from (Part(label(row, place, at), piece, piece) for at, piece in enumerate(pieces, 1))
