"""Evaluation sets from software that is held out of training.

These catalogues are under the GPL or LGPL, so they are fetched to be measured on and enter neither
the dataset nor a model.
"""

import random
import re
from collections.abc import Iterator

from hub_card.dataset.catalogues import Message, package_messages
from hub_card.dataset.files import Files
from hub_card.dataset.separate import sentence_key

PROJECTS = {
    "validation": [
        "brasero-common", "eog", "evince-common", "file-roller", "gnome-terminal-data", "thunar-data",
        "totem-common",
    ],
    "test": [
        "evolution-common", "gedit-common", "gnome-control-center-data", "libgtk-3-common", "nautilus-data",
    ],
}  # fmt: skip
_WORDS = """
enable/disable enabled/disabled next/previous show/hide shown/hidden open/close opening/closing start/stop
start/end add/remove added/removed adding/removing import/export importing/exporting left/right top/bottom
up/down first/last in/out on/off before/after increase/decrease larger/smaller maximum/minimum
maximize/minimize horizontal/vertical horizontally/vertically ascending/descending expand/collapse undo/redo
online/offline read/write reading/writing load/save loading/saving send/receive sent/received input/output
forward/back forward/backward above/below width/height always/never accept/decline accepted/declined
high/low allow/deny more/less create/delete creating/deleting sender/recipient incoming/outgoing
local/remote new/old public/private encrypt/decrypt play/pause upper/lower beginning/end source/destination
row/column rows/columns earlier/later past/future yesterday/tomorrow with/without internal/external
inner/outer highest/lowest clockwise/counterclockwise foreground/background compress/extract long/short
large/small
"""
_OPPOSITES = [pair.split("/") for pair in _WORDS.split()]


def messages(files: Files, split: str) -> list[Message]:
    return [m for name in PROJECTS[split] for m in package_messages(files.path(f"packages/{name}.deb"))]


def string_pool(found: list[Message], seen: set[str], size: int) -> list[tuple[str, str]]:
    """Distinct pairs, neither side of which is among the `seen` sentence keys."""
    taken, pool = set(seen), []
    for _, zh, ug in random.Random(0).sample(found, len(found)):
        keys = {sentence_key(zh), sentence_key(ug)}
        if not keys & taken:
            taken |= keys
            pool.append((zh, ug))
    return pool[:size]


def minimal_pairs(found: list[Message], seen: set[str]) -> Iterator[tuple[str, Message, Message]]:
    """Messages whose English originals differ by one opposite or one negation, and that are not `seen`."""
    by_words = {" ".join(re.findall(r"[\w%']+", message.english.lower())): message for message in found}
    done = set()
    for english, a in by_words.items():
        for kind, changed in _changes(english.split()):
            if b := by_words.get(" ".join(changed)):
                keys = frozenset(map(sentence_key, (a.zh, a.ug, b.zh, b.ug)))
                if len(keys) == 4 and keys not in done and keys.isdisjoint(seen):
                    done.add(keys)
                    yield kind, a, b


def _changes(words: list[str]) -> Iterator[tuple[str, list[str]]]:
    for at, word in enumerate(words):
        before, after = words[:at], words[at + 1 :]
        yield from (("antonym", [*before, b, *after]) for a, b in _OPPOSITES if word == a)
        for prefix in ("un", "dis", "de", "in", "non ", "not ", "no ", "don't ", "do not ", "never "):
            yield "negation", [*before, prefix + word, *after]
        if word in ("is", "are", "can", "has", "will"):
            yield "negation", [*before, "cannot" if word == "can" else f"{word} not", *after]
