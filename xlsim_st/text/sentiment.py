"""Sentiment as log-odds: SnowNLP's for Chinese, and a linear model that imitates it for Uyghur."""

import math
import zlib
from functools import lru_cache

import numpy as np

from xlsim_st.errors import InputError
from xlsim_st.text.lengths import uyghur_words

BUCKETS = 1 << 16
_LONGEST = 1000  # characters; SnowNLP is slow, and a model reads no further anyway
_SUREST = 0.999


@lru_cache(maxsize=1 << 16)
def chinese_sentiment(text: str) -> float:
    try:
        from snownlp import sentiment  # takes seconds and 400 MB, hence not before it is needed
    except ImportError as error:
        raise InputError("the sentiment of Chinese needs snownlp: pip install snownlp") from error
    chance = min(max(sentiment.classify(text[:_LONGEST]), 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))


def hashed_ngrams(text: str) -> list[int]:
    """The bucket of each run of three to five letters in each word, the word's edges included."""
    words = [f"<{word}>" for word in uyghur_words(text[:_LONGEST])]
    grams = (word[at : at + n] for word in words for n in (3, 4, 5) for at in range(len(word) - n + 1))
    return [zlib.crc32(gram.encode()) % BUCKETS for gram in grams]


def uyghur_sentiment(text: str, weights: np.ndarray) -> float:
    """Like SnowNLP's naive Bayes, a sum over the sentence. Zero is the score of a sentence with no words."""
    return float(weights[hashed_ngrams(text)].sum(dtype=np.float64))
