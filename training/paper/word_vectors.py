"""Bilingual word vectors: trained here with gensim, or read from fastText's text format."""

import random
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex

from training.paper.cells import Result
from training.paper.samples import SAMPLES
from xlsim_st.errors import InputError

WordVectors = dict[str, np.ndarray]
_N_GRAMS = {"min_n": 2, "max_n": 5, "bucket": 200_000}


@cache
def words(text: str) -> tuple[str, ...]:
    from snownlp import seg  # slow to import

    runs = regex.findall(r"(\p{Han}+)|([^\W\p{Han}]+|\S)", text.lower())
    return tuple(word for han, other in runs for word in (seg.seg(han) if han else [other]))


def train_vectors(
    translations: Sequence[tuple[str, str]], wanted: Collection[str], size: int, path: Path
) -> None:
    """Skip-gram over each translation's words shuffled together, which puts both languages in one space.

    Every `wanted` word gets a vector, from its letter n-grams. Were only the translations' words known,
    an unknown word would give away a false training pair, and a baseline would learn nothing else.
    """
    from gensim.models import FastText

    rng = random.Random(0)
    bags = [words(zh) + words(ug) for zh, ug in translations]
    mixed = [rng.sample(bag, len(bag)) for bag in bags]
    model = FastText(mixed, vector_size=size, window=10, min_count=1, sg=1, workers=1, seed=0, **_N_GRAMS)
    model.wv.vectors_for_all(sorted(wanted)).save_word2vec_format(str(path))


def read_vectors(paths: Sequence[Path], wanted: Collection[str]) -> WordVectors:
    """The vectors of the `wanted` words only, since a fastText file holds millions."""
    vectors: WordVectors = {}
    size = None
    for path in paths:
        with path.open(encoding="utf-8", errors="replace", newline="\n") as file:
            header = regex.fullmatch(r"\d+ ([1-9]\d*)\s*", file.readline(100))
            if not header or (size := size or int(header[1])) != int(header[1]):
                raise InputError(f"{path}: expected a .vec file whose first line is `COUNT {size or 'SIZE'}`")
            for number, line in enumerate(file, 2):
                word, _, values = line.partition(" ")
                if word in wanted and word not in vectors:
                    try:
                        vectors[word] = np.array(values.split(), np.float32).reshape(size)
                    except ValueError as error:
                        raise InputError(f"{path}, line {number}: expected {size} numbers") from error
    if not vectors:
        raise InputError(f"{', '.join(map(str, paths))}: no word of the data has a vector")
    return vectors


def sample_cosines(vectors: WordVectors) -> Result:
    """Chinese against Chinese by mean word vector; None where a sentence has no known word."""
    cosines = []
    for sample in SAMPLES:
        u, v = (
            sum(vectors.get(word, 0) for word in words(text)) for text in (sample.zh, sample.ug_in_chinese)
        )
        size = np.linalg.norm(u) * np.linalg.norm(v)
        cosines.append(float(np.dot(u, v) / size) if size else None)
    return {"samples": {"head": cosines}}
