"""Derive the lists of `spelling` and `repeat` from UyghurEdit++: python -m training.word_lists."""

import argparse
import gzip
import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from hub_card.dataset.files import Files
from hub_card.dataset.words import corrections
from xlsim_st.text.inflection import is_form
from xlsim_st.text.spelling import clean
from xlsim_st.text.word_lists import LISTS

# The vowels that are typed for one another, since each pair shares a key.
_SLIPS = {"ۆ": "ۆو", "ۈ": "ۈۇ", "ې": "ېى"}
_COMMONEST, _SHORTEST = 4000, 4


def dictionary(files: Files) -> list[str]:
    """The well-spelt word forms, the commonest first."""
    counted = [line.split() for line in files.lines("uyghureditpp/uyghur_imla.txt")]
    return [clean(word) for word, _ in sorted(counted, key=lambda entry: -int(entry[1]))]


def _slips(word: str) -> Iterator[str]:
    return map("".join, product(*(_SLIPS.get(letter, letter) for letter in word)))


def misspellings(files: Files) -> dict[str, str]:
    """The editor's own corrections, and the commonest words with a wrong vowel.

    None is a word of the dictionary or a form of a common one, and a slip is not even the start of one.
    """
    words = dictionary(files)
    right, starts = set(words), {word[:end] for word in words for end in range(len(word) + 1)}
    slips = {
        slip: word for word in reversed(words[:_COMMONEST]) for slip in _slips(word) if slip not in starts
    }
    common = set(words[: 3 * _COMMONEST])

    def is_inflected(wrong: str, word: str) -> bool:
        roots = (wrong[:end] for end in range(3, len(wrong)))
        return any(root in common and not word.startswith(root) and is_form(wrong, root) for root in roots)

    listed = {clean(wrong): clean(right) for wrong, right in corrections(files)}
    return {
        wrong: word
        for wrong, word in sorted((slips | listed).items())
        if wrong not in right
        and len(wrong) >= _SHORTEST - (wrong in listed)
        and wrong.isalpha()
        and not is_inflected(wrong, word)
    }


def doubled(files: Files) -> list[str]:
    """The words that the dictionary doubles, such as ئاستا-ئاستا. On its own, نى is a case ending."""
    halves = (word.partition("-") for word in dictionary(files))
    return sorted({first for first, _, second in halves if first and second.startswith(first)} - {"نى"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that holds the corpora already")
    files = Files(parser.parse_args().data_dir)
    lists = {"misspellings": misspellings(files), "doubled": doubled(files)}
    LISTS.write_bytes(gzip.compress(json.dumps(lists, ensure_ascii=False).encode(), mtime=0))
    print(", ".join(f"{len(entries):,} {name}" for name, entries in lists.items()))


if __name__ == "__main__":
    main()
