"""One side of a pair as the judge sees it, and the links between two sides that need no model."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from xlsim_st.finding import Span
from xlsim_st.text.grammar import MARKS, marks
from xlsim_st.text.lexicon import chinese_words, glosses
from xlsim_st.text.sounds import echoes, sounds

FLAGS, LINKS = 7 + len(MARKS), 4
SURE_LINKS = [0, 2, 3]  # one shared character is often chance
_WORD = regex.compile(r"[\p{Arabic}&&\p{L}]+|\p{Latin}+|\d+(?:[.,:]\d+)*|\S", regex.V1)
_CLAUSE_END = frozenset("，。；：！？、,.;:!?،؛؟")


class Tokens(NamedTuple):
    text: str
    offsets: np.ndarray  # [token, 2]
    views: np.ndarray  # [view, token, width]: the states of some layers, in a space that both languages share
    spans: list[Span]  # the words
    words: np.ndarray  # each token's place in `spans`
    clauses: np.ndarray
    flags: np.ndarray  # [token, FLAGS]


def _word_spans(text: str) -> list[Span]:
    """A Chinese character is a word of its own, unless the lexicon knows a longer one."""
    longer, spans = dict(chinese_words(text)), [(0, 0)]
    for found in _WORD.finditer(text):
        if found.start() >= spans[-1][1]:
            spans.append((found.start(), longer.get(found.start(), found.end())))
    return spans[1:]


def _kind(word: str) -> tuple[bool, ...]:
    known = len(word) > 1 if "\u4e00" <= word[0] <= "\u9fff" else bool(glosses(word))
    return not word[0].isalnum(), word[0].isdigit(), word.isascii() and word.isalpha(), known, *marks(word)


def tokens_of(text: str, offsets: np.ndarray, views: np.ndarray) -> Tokens:
    spans = _word_spans(text)
    words = np.searchsorted([end for _, end in spans], offsets[:, 0], side="right").clip(max=len(spans) - 1)
    ends = np.array([text[start:end] in _CLAUSE_END for start, end in spans])
    kinds = np.array([_kind(text[start:end]) for start, end in spans])
    first, last = np.diff(words, prepend=-1) > 0, np.diff(words, append=len(spans)) > 0
    flags = np.column_stack([kinds[words], first, last, 1 / np.bincount(words)[words]]).astype(np.float32)
    return Tokens(text, offsets, views, spans, words, (np.cumsum(ends) - ends)[words], flags)


def joined(parts: Sequence[Tokens], text: str, starts: Sequence[int]) -> Tokens:
    """Sentences that were read one by one, and that begin at `starts` in `text`, as one side."""
    offsets = np.concatenate([part.offsets + start for part, start in zip(parts, starts, strict=True)])
    return tokens_of(text, offsets, np.concatenate([part.views for part in parts], axis=1))


def links(zh: Tokens, ug: Tokens) -> np.ndarray:
    """[LINKS, Chinese token, Uyghur token]: by the lexicon, by a character of it, by sound, by spelling."""
    found = np.zeros((LINKS, len(zh.words), len(ug.spans)), dtype=np.float32)
    pieces = [zh.text[start:end] for start, end in zh.offsets.tolist()]
    heard = [sounds(piece) if piece.isalpha() else "" for piece in pieces]
    starts = zh.offsets[:, 0]
    by_piece, by_word = defaultdict(list), defaultdict(list)
    for at, (piece, word) in enumerate(zip(pieces, zh.words.tolist(), strict=True)):
        by_piece[piece].append(at)
        by_word[zh.text[slice(*zh.spans[word])].lower()].append(at)
    for column, (start, end) in enumerate(ug.spans):
        word = ug.text[start:end]
        if word[0].isalnum() and (same := by_word.get(word.lower())):
            found[3, same, column] = 1
        if not word.isalpha():
            continue
        for gloss in glosses(word):
            for character in gloss:
                for at in by_piece.get(character, ()):
                    found[1, at, column] = 1
                    if zh.text.startswith(gloss, starts[at]):
                        stretch = found[0, at : at + len(gloss), column]
                        stretch[:] = np.maximum(stretch, 1 if len(gloss) > 1 else 0.6)
        for first, last, strength in echoes(sounds(word), heard):
            found[2, first:last, column] = np.maximum(found[2, first:last, column], strength)
    return found[:, :, ug.words]
