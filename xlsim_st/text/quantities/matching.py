"""Pairs each quantity with the one that answers it on the other side."""

from collections import defaultdict, deque
from dataclasses import dataclass

from xlsim_st.text.quantities.quantity import PLAIN, Certainty, Quantity

# Quantities that have no exact twin are compared each with each; this bound keeps the time linear.
MAX_COMPARED = 60

Couple = tuple[Quantity, Quantity]


@dataclass
class Matching:
    couples: list[Couple]  # Chinese first
    zh: list[Quantity]  # what is left of each side, without the loose numbers
    ug: list[Quantity]
    complete: bool  # whether all that is left was compared


def _twins(zh: list[Quantity], ug: list[Quantity]) -> tuple[list[Couple], list[Quantity], list[Quantity]]:
    def key(each: Quantity) -> object:
        return each.value, each.unit, min(each.certainty, Certainty.FIRM)

    waiting: dict[object, deque[int]] = defaultdict(deque)
    for at, each in enumerate(ug):
        waiting[key(each)].append(at)
    couples, left, right = [], [], dict(enumerate(ug))
    for each in zh:
        # A loose number stays free, to answer a firm one if need be.
        if each.certainty and (twins := waiting[key(each)]):
            couples.append((each, right.pop(twins.popleft())))
        else:
            left.append(each)
    return couples, left, list(right.values())


def _surest(side: list[Quantity]) -> list[Quantity]:
    return sorted(side, key=lambda each: -each.certainty)[:MAX_COMPARED]


def _pair_off(zh: list[Quantity], ug: list[Quantity], candidates: list[Couple]) -> list[Couple]:
    """Take the best candidates out of both sides."""

    def rank(couple: Couple) -> tuple[int, bool, bool]:
        a, b = couple
        firmness = min(a.certainty, Certainty.FIRM) + min(b.certainty, Certainty.FIRM)
        return -firmness, not a.is_like(b), a.value != b.value

    couples = []
    for a, b in sorted(candidates, key=rank):
        if a in zh and b in ug:
            zh.remove(a)
            ug.remove(b)
            couples.append((a, b))
    return couples


def _answer_by_parts(side: list[Quantity], other: list[Quantity]) -> None:
    """Take out what the other side gives as separate numbers: 4/7 may be a date, and 21:15 a score."""
    for whole in [each for each in side if each.parts]:
        owners = [each for each in other if not (each.parts and each.is_like(whole))]
        pool = [(part, owner) for owner in owners for part in (owner, *owner.parts)]
        used: list[tuple[Quantity, Quantity]] = []
        for part in whole.parts:
            if answer := next((each for each in pool if part.agrees(each[0])), None):
                pool.remove(answer)
                used.append(answer)
        if len(used) < len(whole.parts):
            continue
        side.remove(whole)
        for owner in dict.fromkeys(owner for _, owner in used):
            other.remove(owner)
            if (owner, owner) not in used:
                other += [part for part, of in pool if of is owner and part is not owner]


def _is_rivalled(stray: Quantity, answered: Quantity, side: list[Quantity]) -> bool:
    """The 十 of 十分 does not answer "ten hours" in a sentence that has other hours to account for."""
    rivals = (each for each in side if each.certainty >= Certainty.FIRM)
    return not stray.certainty and stray.unit in PLAIN and any(answered.is_like(each) for each in rivals)


def match(zh: list[Quantity], ug: list[Quantity]) -> Matching:
    couples, zh, ug = _twins(zh, ug)
    complete = all(sum(each.certainty > 0 for each in side) <= MAX_COMPARED for side in (zh, ug))
    zh, ug = _surest(zh), _surest(ug)
    agreeing = [(a, b) for a in zh for b in ug if (a.certainty or b.certainty) and a.agrees(b)]
    firm = [(a, b) for a, b in agreeing if min(a.certainty, b.certainty) >= Certainty.FIRM]
    couples += _pair_off(zh, ug, firm)
    _answer_by_parts(zh, ug)
    _answer_by_parts(ug, zh)
    strays = [(a, b) for a, b in agreeing if not (_is_rivalled(a, b, zh) or _is_rivalled(b, a, ug))]
    couples += _pair_off(zh, ug, strays)
    couples.sort(key=lambda couple: couple[0].start)
    left, right = ([each for each in side if each.certainty] for side in (zh, ug))
    return Matching(couples, left, right, complete)
