"""How far a segment has got, in each tool's words."""

import re

from xlsim_st.formats.catalogue.xml_tree import Node
from xlsim_st.segment import State

_UNREVIEWED = re.compile(
    r"(?i)new|initial|.*(?:needs-|fuzzy|rejected|draft).*"  # the standard's, and Trados's
    r"|NotStarted|PreTranslated|PartiallyEdited|AssembledFromFragments|MachineTranslated"  # memoQ's
)
_SUGGESTED = re.compile(r"fuzzy-match|.*suggestion|leveraged-mt|rejected-.*")


def _is_locked(node: Node) -> bool:
    return node.get("locked").lower() in ("true", "locked", "yes", "1")


def state_of(unit: Node, segment: Node, target: Node | None, trados: Node | None) -> State:
    """`target` is the <target> element if it holds a translation, and `trados` the segment's <sdl:seg>."""
    holders = [node for node in (unit, segment, target, trados) if node]
    is_header = unit.get("restype") == "x-gettext-domain-header"
    if unit.inherited("translate") == "no" or is_header or any(map(_is_locked, holders)):
        return "locked"
    if not target or unit.get("approved") == "yes":
        return "translated"
    states = [node.get(name)[:100] for node in holders for name in ("state", "subState", "status", "conf")]
    suggested = not any(states) and _SUGGESTED.fullmatch(target.get("state-qualifier"))
    doubtful = suggested or unit.get("confirmed") == "0" or any(map(_UNREVIEWED.fullmatch, states))
    return "unreviewed" if doubtful else "translated"
