"""Judges whether each pair says the same thing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from xlsim_st.encoder import Encoder
from xlsim_st.text.numbers import number_conflict
from xlsim_st.text.scripts import language, normalize, normalize_uyghur

VERDICTS = ("match", "conflict", "unrelated", "unchecked")
CHUNK = 256  # pairs held at a time
_SIDES = {"zh": "Chinese", "ug": "Uyghur"}


@dataclass(frozen=True)
class Checked:
    """One pair, with its text as given."""

    zh: str
    ug: str
    score: float | None  # the cosine; None where the verdict is `unchecked`
    verdict: str
    reason: str | None


def _in_order(first: str, second: str) -> tuple[str, str]:
    rank = {"zh": 0, None: 1, "ug": 2}
    return (second, first) if rank[language(first)] > rank[language(second)] else (first, second)


def _obstacle(
    given: tuple[str, str], clean: tuple[str, str], tokens: Sequence[int], limit: int
) -> str | None:
    """Why a pair cannot be judged, if it cannot."""
    empty = [name for name, text in zip(_SIDES.values(), clean, strict=True) if not text.strip()]
    if empty:
        return f"empty: no {' or '.join(empty)} text"
    if given[0].split() == given[1].split():
        return "untranslated: both sides are the same"
    for (code, name), text in zip(_SIDES.items(), clean, strict=True):
        if language(text) != code:
            return f"untranslated: the {name} side is not {name}"
    for name, count in zip(_SIDES.values(), tokens, strict=True):
        if count > limit:
            return f"too long: the {name} side has {count} tokens, and the model reads {limit}"
    return None


def _check_chunk(given: list[tuple[str, str]], encoder: Encoder) -> Iterator[Checked]:
    clean = [(normalize(zh), normalize_uyghur(ug)) for zh, ug in given]
    tokens = encoder.token_counts([text for pair in clean for text in pair])
    obstacles = [
        _obstacle(given[at], clean[at], tokens[2 * at : 2 * at + 2], encoder.max_tokens)
        for at in range(len(given))
    ]
    vectors = encoder(
        [text for pair, obstacle in zip(clean, obstacles, strict=True) if not obstacle for text in pair]
    )
    zh, ug = vectors[::2], vectors[1::2]
    judged = zip((zh * ug).sum(axis=1).tolist(), encoder.calibration.verdicts(zh, ug).tolist(), strict=True)
    for pair, texts, obstacle in zip(given, clean, obstacles, strict=True):
        if obstacle:
            yield Checked(*pair, None, "unchecked", obstacle)
        else:
            score, verdict = next(judged)
            reason = number_conflict(*texts) if verdict != "unrelated" else None
            yield Checked(*pair, round(score, 4), "conflict" if reason else verdict, reason)


def check_pairs(pairs: Iterable[tuple[str, str]], encoder: Encoder) -> Iterator[Checked]:
    """One result for each pair, in order. Either side of a pair may come first."""
    ordered = (_in_order(*pair) for pair in pairs)
    while chunk := list(islice(ordered, CHUNK)):
        yield from _check_chunk(chunk, encoder)
