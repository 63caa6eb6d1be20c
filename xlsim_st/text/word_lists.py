"""Uyghur words, derived from the dictionary and the corrections of UyghurEdit++ (MIT)."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

LISTS = Path(__file__).with_name("word_lists.json.gz")


class WordLists(NamedTuple):
    misspellings: dict[str, str]  # each with its right form
    doubled: frozenset[str]  # words that are rightly said twice


@cache
def word_lists() -> WordLists:
    lists = json.loads(gzip.decompress(LISTS.read_bytes()))
    return WordLists(lists["misspellings"], frozenset(lists["doubled"]))
