"""Rule-made grammatical errors in Uyghur sentences. No speaker has checked them."""

import random
import re
from collections.abc import Iterable

from training.paper.data import Row, Splits
from xlsim_st.errors import InputError
from xlsim_st.text.spelling import LETTERS, clean

_WORD = f"[{LETTERS}]+"
_START, _END = f"(?<![{LETTERS}-])", f"(?![{LETTERS}-])"
_RULES = [
    # The object before the final verb takes the genitive.
    (rf"{_START}([{LETTERS}]{{3,}})نى( {_WORD}[.!؟]$)", r"\1نىڭ\2"),
    # A possessor takes the accusative.
    (rf"{_START}([{LETTERS}]{{2,}})نىڭ( {_WORD})", r"\1نى\2"),
    # A postposition comes before the first word, which it governs.
    (rf"^({_WORD}) (بىلەن|ئۈچۈن|توغرۇلۇق|ھەققىدە){_END}", r"\2 \1"),
    # The plural ending follows the case ending.
    (rf"{_START}({_WORD})(ل[اە]ر)(نى|نىڭ|دىن){_END}", r"\1\3\2"),
    # A past verb loses the person of its subject.
    (rf"^(مەن (?:{_WORD} )*{_WORD}[دت]ى)م([.!؟])$", r"\1ڭلار\2"),
]


def corruptions(sentence: str) -> list[str]:
    return [re.sub(old, new, sentence, count=1) for old, new in _RULES if re.search(old, sentence)]


def grammar_splits(sentences: Iterable[str], count: int) -> Splits:
    """Up to `count` sentences (label 0), each with a corruption (1): two fifths to test on, the rest 6:4."""
    rng = random.Random(0)
    usable = [s for s in dict.fromkeys(map(clean, sentences)) if 4 <= len(s.split()) <= 14 and corruptions(s)]
    if len(usable) < 10:
        raise InputError(f"the grammar probe expected at least 10 sentences to corrupt, got {len(usable)}")
    chosen = rng.sample(usable, min(count, len(usable)))
    splits: Splits = {"train": [], "validation": [], "test": []}
    for group, sentence in enumerate(chosen):
        share = group / len(chosen)
        split = "train" if share < 0.36 else "validation" if share < 0.6 else "test"
        splits[split] += [Row("", sentence, 0, group), Row("", rng.choice(corruptions(sentence)), 1, group)]
    return splits
