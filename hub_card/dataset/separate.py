"""Keeps every sentence on one side of the splits."""

from collections.abc import Iterable, Sequence

import regex
from sklearn.feature_extraction.text import HashingVectorizer

from xlsim_st.text.spelling import clean

from .records import MODEL, SPLITS, Record

_NEAR = 0.8


def sentence_key(text: str) -> str:
    """Equal for sentences that differ only in spelling, punctuation, spacing or case."""
    return regex.sub(r"[^\p{L}\p{N}]", "", clean(text)).lower()


def near_duplicates(texts: Sequence[str], held_out: Sequence[str]) -> set[str]:
    """The texts that share most of their character trigrams with a held-out sentence."""
    if not texts or not held_out:
        return set()
    trigrams = HashingVectorizer(
        analyzer="char", ngram_range=(3, 3), preprocessor=sentence_key, binary=True, alternate_sign=False
    )
    ours, theirs = trigrams.transform(texts), trigrams.transform(held_out).T.tocsr()
    return {
        texts[start + row]
        for start in range(0, len(texts), 2000)
        for row in (ours[start : start + 2000] @ theirs >= _NEAR).nonzero()[0]
    }


def separate(records: Sequence[Record], never_train: Iterable[str] = ()) -> list[Record]:
    """Drop repeated pairs, and whatever a split shares with a later one.

    Model-written training sentences also go when they nearly repeat a held-out sentence.
    """
    kept: list[Record] = []
    held_out: list[str] = []
    for split in reversed(SPLITS):
        rows = [record for record in records if record.split == split]
        close: set[str] = set()
        if split == "train":
            held_out += never_train
            written = [text for record in rows if record.origin == MODEL for text in (record.zh, record.ug)]
            close = near_duplicates(written, held_out)
        taken = set(map(sentence_key, held_out))
        seen: set[tuple[str, str]] = set()
        for record in rows:
            pair = sentence_key(record.zh), sentence_key(record.ug)
            if pair in seen or taken.intersection(pair) or close.intersection((record.zh, record.ug)):
                continue
            seen.add(pair)
            variants = []
            for variant in record.variants:
                edited = sentence_key(variant.zh), sentence_key(variant.ug)
                both_changed = edited[0] != pair[0] and edited[1] != pair[1]
                if (
                    all(edited)
                    and not taken.intersection(edited)
                    and (both_changed or variant.kind == "same")
                ):
                    variants.append(variant)
            record.variants = list({(v.zh, v.ug): v for v in reversed(variants)}.values())[::-1]
            kept.append(record)
            held_out += record.sentences() if split != "train" else ()
    return kept
