"""An address or a file path that is lost, added or changed."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.checks.kept import Item, absent, difference
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text.codes import find_codes, links_in

_LANGUAGE = re.compile(
    r"(?<![a-z0-9])(?:zh|ug|uig|uy)(?:[-_](?:hans|hant|arab|r?cn|tw|hk)){0,2}(?![a-z0-9])", re.I
)
_HOST = re.compile(r"(?:https://|mailto:)?(?:www\.)?((?:\w+://)?[^/?#]*)(.*)", re.DOTALL | re.IGNORECASE)
_BRAND = re.compile(r"[A-Z][A-Za-z]*\.(?:com|org|net|io|cn)")


def _key(typed: str) -> str:
    """One for all spellings of an address, and for a page in either language."""
    link = re.sub(r"%\d\$(?=[sd])", "%", typed.replace("&amp;", "&").replace("\\\\", "\\"))
    host, rest = _HOST.split(link)[1:3]
    return _LANGUAGE.sub("\0", unquote(host.lower() + rest)).rstrip("/\\")


def _links(text: str) -> Iterator[Span]:
    for code in find_codes(text):
        if code.kind == "link":
            yield code.start, code.end
        elif code.kind == "tag" and not text.startswith(("</", "&lt;/"), code.start):
            inside = re.sub(
                r"/?(?:>|&gt;)$|&quot;", lambda end: " " * len(end[0]), text[code.start : code.end]
            )
            yield from ((code.start + start, code.start + end) for start, end in links_in(inside))


def _items(text: str) -> list[Item]:
    return [Item(_key(text[start:end]), text[start:end], (start, end)) for start, end in _links(text)]


class Link(Rule):
    id = "link"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = _items(pair.zh.given), _items(pair.ug.given)
        only_zh, only_ug = absent(zh, ug), absent(ug, zh)
        # Amazon.com is a name, which either side may spell in its own script.
        if (only_zh and only_ug) or not all(_BRAND.fullmatch(item.shown) for item in only_zh + only_ug):
            yield from difference(self, Message("link"), only_zh, only_ug)
