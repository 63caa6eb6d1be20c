"""One source with two translations, or one translation for two sources."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from xlsim_st.checks.check import Pair, Rule, Settings
from xlsim_st.checks.usage import context, plural_form
from xlsim_st.finding import Finding, Message
from xlsim_st.segment import Origin
from xlsim_st.text.codes import find_codes
from xlsim_st.text.prepared import Prepared

_UNHEEDED = re.compile(r"""[\s«»“”"‘’「」,，、،]+|[.。!！:：…]+(?!\d)""")
# Uyghur has one word for each of these sets.
_ALIKE = str.maketrans("她它您帐？（）", "他他你账?()")


def gist(side: Prepared) -> str:
    """What two texts must share to count as the same."""
    return _UNHEEDED.sub("", side.text).casefold().translate(_ALIKE)


def _digest(side: Prepared, setting: object) -> int:
    placeholders = sum(code.kind == "placeholder" for code in find_codes(side.given))
    return hash((gist(side), placeholders, setting))


def _place(other: Origin, number: int, here: Origin) -> Message:
    if other.row is not None:
        row = Message("row {row}", row=other.row)
    else:
        row = Message("pair {number}", number=other.id or number)
    file = PurePath(other.file).as_posix() if other.file and other.file != here.file else None
    within = " ".join(filter(None, (file, other.sheet if file or other.sheet != here.sheet else None)))
    return Message("{row} of {within}", row=row, within=within) if within else row


class Consistency(Rule):
    """Keeps a hash of each distinct text and where it first stood, and no text."""

    id = "consistency"
    severity = "warning"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._by_zh: dict[int, tuple[int, Origin, int]] = {}
        self._by_ug: dict[int, tuple[int, Origin, int]] = {}
        self._count = 0

    def findings(self, pair: Pair) -> Iterator[Finding]:
        self._count += 1
        segment, here = pair.segment, pair.segment.origin
        if segment.state == "unreviewed" or not any(map(str.isalpha, pair.zh.text)):
            return
        setting = context(segment), plural_form(segment)
        zh, ug = _digest(pair.zh, setting), _digest(pair.ug, setting)
        # An id may be a whole message.
        origin = here if here.row is None else Origin(here.file, here.sheet, here.row)
        first_ug, other, number = self._by_zh.setdefault(zh, (ug, origin, self._count))
        if first_ug != ug:
            message = Message(
                "the same Chinese has other Uyghur in {place}", place=_place(other, number, here)
            )
            yield self.finding(message, ug=[(0, len(pair.ug.given))])
        first_zh, other, number = self._by_ug.setdefault(ug, (zh, origin, self._count))
        if first_zh != zh:
            message = Message(
                "the same Uyghur has other Chinese in {place}", place=_place(other, number, here)
            )
            yield self.finding(message, zh=[(0, len(pair.zh.given))])
