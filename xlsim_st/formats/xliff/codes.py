"""What XLIFF's inline elements mean."""

import re
import sys
from collections.abc import Mapping

from xlsim_st.formats.catalogue.inline import Keys, Role, Tag, is_break, shown
from xlsim_st.formats.catalogue.xml_tree import Node

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("bx", "bpt", "sc"), "open"),
    **dict.fromkeys(("ex", "ept", "ec"), "close"),
    **dict.fromkeys(("x", "ph", "it", "ut"), "alone"),
}
_DELETED = re.compile(r"(?i)(?:^|[-:_])del(?:ete|eted|etion)?$")


def _is_deleted(node: Node) -> bool:
    return node.tag == "del" or any(_DELETED.search(node.get(name)) for name in ("mtype", "tctype", "type"))


def _character(digits: str) -> str:
    point = int(digits, 16) if re.fullmatch("[0-9A-Fa-f]{1,6}", digits) else 0
    return chr(point) if 0 < point <= sys.maxunicode and not 0xD800 <= point <= 0xDFFF else "\ufffd"


class Codes:
    """The inline elements of one unit. `defined` is the markup that Trados keeps in the header, by id."""

    def __init__(self, unit: Node, defined: Mapping[str, str]) -> None:
        self.keys, self._defined = Keys(), defined
        stores = unit.children("originalData")
        self._data = {data.get("id"): data.text for store in stores for data in store.children("data")}

    def _native(self, node: Node, end: str = "") -> str:
        stand_ins = (node.get(name + end) for name in ("disp", "equiv", "equiv-text"))
        return self._data.get(node.get(f"dataRef{end}")) or next(filter(None, stand_ins), "")

    def meaning(self, node: Node) -> Tag:
        identity = next(filter(None, map(node.get, ("startRef", "rid", "copyOf", "id"))), "")
        label = f"{node.tag} {identity}"
        if node.tag in ("g", "pc"):
            start, end = self._native(node, "Start"), self._native(node, "End")
            key = self.keys.key(identity, start) or node.tag
            return Tag(True, key, shown(start, label, "open"), closing=shown(end, label, "close"))
        if role := _ROLES.get(node.tag):
            role = {"open": "open", "close": "close"}.get(node.get("pos"), role)  # type: ignore[assignment]
            native = node.text or self._native(node) or self._defined.get(identity, "")
            blank = role == "alone" and is_break(native, node.get("ctype"), node.get("subType"))
            key = self.keys.key(identity, native) or node.tag
            return Tag(False, key, shown(native, label, role), role, blank=blank)
        if node.tag == "cp":
            return Tag(character=_character(node.get("hex")))
        if _is_deleted(node):
            return Tag(hides_until=node.get("id") if node.tag == "sm" else "")
        return Tag(wraps=node.tag not in ("sm", "em"))
