"""What the checks of placeholders, tags and links share: both sides have to hold the same things."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from xlsim_st.checks.check import Rule
from xlsim_st.finding import Finding, Message, Span

_MOST_NAMED, _LONGEST_NAME = 8, 120


class Item(NamedTuple):
    key: Hashable  # the same for the same thing on the other side
    shown: str
    span: Span | None  # None for a code that takes up no text


def absent(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    """The items that `others` does not hold at all."""
    keys = {item.key for item in others}
    return [item for item in items if item.key not in keys]


def surplus(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    """The items beyond the number of their kind in `others`."""
    left, found = Counter(item.key for item in others), []
    for item in items:
        left[item.key] -= 1
        if left[item.key] < 0:
            found.append(item)
    return found


def names(items: Sequence[Item]) -> str:
    shown = list(dict.fromkeys(item.shown[:_LONGEST_NAME] for item in items))
    return " ".join(shown[:_MOST_NAMED]) + " …" * (len(shown) > _MOST_NAMED)


def spans(items: Sequence[Item]) -> list[Span]:
    return sorted({item.span for item in items if item.span})


def difference(rule: Rule, what: Message, zh: Sequence[Item], ug: Sequence[Item]) -> Iterator[Finding]:
    """One finding for all that stands on one side only."""
    if zh and ug:
        message = Message("{what} differs: {zh}, {ug}", what=what, zh=names(zh), ug=names(ug))
    elif zh:
        message = Message("{what} missing from the Uyghur: {names}", what=what, names=names(zh))
    elif ug:
        message = Message("{what} missing from the Chinese: {names}", what=what, names=names(ug))
    else:
        return
    yield rule.finding(message, spans(zh), spans(ug))
