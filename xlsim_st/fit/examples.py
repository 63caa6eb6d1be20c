"""A user's pairs as lessons, with a part held out."""

import random
from collections.abc import Sequence

from scipy.cluster.hierarchy import DisjointSet

from xlsim_st.errors import InputError
from xlsim_st.fit.edits.minimal import minimal_edits
from xlsim_st.fit.given import Example, require_enough
from xlsim_st.fit.lessons import Lesson, Sentence

_HELD_SHARE, _MOST_HELD = 0.2, 500


def sample(examples: Sequence[Example], seed: int) -> list[Example]:
    """Enough to fit thresholds on, where nothing is trained."""
    require_enough(examples := sorted(set(examples)))
    random.Random(seed).shuffle(examples)
    return [each for true in (True, False) for each in [x for x in examples if x.true == true][:_MOST_HELD]]


def split(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Training and held-out examples. Pairs that share a sentence stay together."""
    require_enough(examples := sorted(set(examples)))
    linked = DisjointSet(text for example in examples for text in example[:2])
    for example in examples:
        # False pairs made by shuffling would link the whole file, so only true ones link.
        if example.true:
            linked.merge(example.zh, example.ug)
    groups: dict[str, list[Example]] = {}
    for example in examples:
        if example.true:
            groups.setdefault(linked[example.zh], []).append(example)
    held: list[Example] = []
    wanted = min(_HELD_SHARE * sum(example.true for example in examples), _MOST_HELD)
    for group in random.Random(seed).sample(list(groups.values()), len(groups)):
        if len(held) + len(group) <= wanted:
            held += group
    if len(held) < wanted / 2:
        raise InputError("too many pairs share a sentence for any to be held out")
    known = {text for example in examples if example.true for text in example[:2]}
    alone = [example for example in examples if known.isdisjoint(example[:2])]  # false, and linked to none
    drawn = random.Random(seed).sample(alone, min(int(_HELD_SHARE * len(alone)), _MOST_HELD))
    kept_back = {text for example in (*held, *drawn) for text in example[:2]}
    held += [example for example in examples if not example.true and kept_back.intersection(example[:2])]
    return [example for example in examples if kept_back.isdisjoint(example[:2])], held


def _edits(example: Example) -> list[tuple[str, str]]:
    return [(edit.zh, edit.ug) for edit in minimal_edits(example.zh, example.ug, random.Random(example.ug))]


def lessons(examples: Sequence[Example], held: Sequence[Example]) -> list[Lesson]:
    """Each true pair with its minimal edits, and each false pair as two meanings."""
    kept_back = {text for example in held for text in example[:2]}
    return [
        Lesson.of_pairs((example.zh, example.ug), *filter(kept_back.isdisjoint, _edits(example)))
        if example.true
        else Lesson((Sentence(example.zh, False, 0), Sentence(example.ug, True, 1)))
        for example in examples
    ]


def with_edits(examples: Sequence[Example]) -> list[Example]:
    """The examples, and each true pair's sides against the other's minimal edits."""
    false = [
        crossed
        for example in examples
        if example.true
        for zh, ug in _edits(example)
        for crossed in (Example(example.zh, ug, False), Example(zh, example.ug, False))
    ]
    return [*examples, *false]
