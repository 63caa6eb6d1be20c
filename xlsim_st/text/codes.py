"""What stands in a text without being language: placeholders, markup, addresses and menu mnemonics."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from html.entities import html5
from itertools import count
from typing import Literal, NamedTuple

from xlsim_st.text import code_patterns, icu

Kind = Literal["placeholder", "tag", "link", "mnemonic"]

_TAKEN = "\0"  # stands for each character of a code that an earlier pass has found
_ANY = re.compile(r"[%{$<&_~*`\[\\/@#]|[.:][A-Za-z]")
_BREAK = re.compile(
    r"\\|.*/(?:>|&gt;)$|(?:<|&lt;)/?(?:br|hr|p|div|li|[uod]l|d[dt]|t[dhr]|table|h[1-6]|img|blockquote|option)\b",
    re.IGNORECASE,
)
_MARKDOWN_LINK = re.compile(
    r"""(!?\[)[^\[\]\n]{0,300}+(\]\((?:[!-'*-~]|\([!-'*-~]{0,99}+\)){1,2000}+(?: "[^"\n]{0,200}")?\))"""
)
_EMPHASIS = re.compile(
    r"(?<![*A-Za-z0-9])(\*{1,3})(?![\s*])([^*\n]{1,500}+)(?<!\s)\1(?!\*)"
    r"|(?<!\w)(_{1,2})(?![\s_])([^_\n]{1,500}+)(?<!\s)\3(?!\w)"
    r"|(?<!~)(~~)(?![\s~])([^~\n]{1,500}+)(?<!\s)~~(?!~)"
    r"|(?<![`A-Za-z])(`{1,3})([^`]{1,500}+)\7(?!`)"
)
_WORDS = re.compile(rf"[^\W\d_]|{_TAKEN}|^[\d.%]+$")
_HEADING = re.compile(r"^#{1,6} (?=\S)", re.MULTILINE)
_ARABIC, _LOWER = "[\u0620-\u06d5\ufb50-\ufefc]", "[a-zëöüа-ӿ]"
_BRACKETED_KEY = re.compile(r" ?[(（](?:&amp;|[&_~])[^\W_][)）]")
_KEY = re.compile(
    # At the start of a word; then inside one, where R&D, file_name and a range of two words are no mnemonics.
    rf"(?<![\w&~{_TAKEN}])[&_~](?={_ARABIC}|[A-Za-zЀ-ӿ]{_LOWER}++(?![_\d]))|^&(?=[^\W\d_])"
    rf"|(?<={_ARABIC})[&_](?!ئ)(?={_ARABIC})|(?<!{_ARABIC}{{4}})(?<={_ARABIC})~(?!ئ)(?={_ARABIC})"
    rf"|(?<=[A-Za-zЀ-ӿ])&(?={_LOWER}{{2}})|(?<={_LOWER}{{2}})&(?={_LOWER})"
)
_LONGEST_LABEL = 100


class Found(NamedTuple):
    kind: Kind
    start: int
    end: int
    stand_in: str  # what the model reads in its place


def _choices(text: str) -> Iterator[Found]:
    """All but the branches' text. A branch that another one repeats, as Uyghur plurals do, is read once."""
    for choice in icu.choices(text):
        done, seen = choice.start, set()
        for _, (start, end) in choice.branches:
            words = None if icu.HEAD.search(text, start, end) else text[start:end]
            if words is None or words not in seen:
                yield Found("placeholder", done, start, " ")
                done = end
            seen.add(words)
        yield Found("placeholder", done, choice.end, " ")


def _markdown_links(text: str) -> Iterator[Found]:
    for link in _MARKDOWN_LINK.finditer(text):
        yield from (Found("tag", *link.span(part), "") for part in (1, 2))


@cache
def _token() -> re.Pattern[str]:
    parts = {"link": code_patterns.LINK, "tag": code_patterns.TAG, "entity": code_patterns.ENTITY}
    named = "|".join(f"(?P<{name}>{pattern})" for name, pattern in parts.items())
    return re.compile(rf"(?=[!-~])(?:{named}|{code_patterns.PLACEHOLDER})")


def _tokens(text: str) -> Iterator[Found]:
    for token in _token().finditer(text):
        typed = token[0]
        if _TAKEN in typed:
            continue
        if token["link"]:
            yield Found("link", *token.span(), " ")
        elif token["tag"]:
            yield Found("tag", *token.span(), " " if _BREAK.match(typed) else "")
        elif token["entity"] and (typed[1] == "#" or typed[1:] in html5):
            yield Found("tag", *token.span(), html.unescape(typed).replace("\xa0", " "))
        else:
            yield Found("placeholder", *token.span(), "%" if typed == "%%" else " ")


def _numbered(text: str) -> Iterator[Found]:
    found = list(re.finditer(code_patterns.NUMBERED, text))
    numbers = {int(each[1]) for each in found}
    gap = next(number for number in count(1) if number not in numbers)
    return (Found("placeholder", *each.span(), " ") for each in found if int(each[1]) < gap)


def _emphases(text: str) -> Iterator[Found]:
    for pair in _EMPHASIS.finditer(text):
        mark, inside = filter(None, pair.groups())
        if mark[0] == "`" or _WORDS.search(inside):
            yield Found("tag", pair.start(), pair.start() + len(mark), "")
            yield Found("tag", pair.end() - len(mark), pair.end(), "")


def _headings(text: str) -> Iterator[Found]:
    return (Found("tag", *heading.span(), "") for heading in _HEADING.finditer(text))


def _bracketed_keys(text: str) -> Iterator[Found]:
    return (Found("mnemonic", *key.span(), "") for key in _BRACKETED_KEY.finditer(text))


def _key(text: str) -> Iterator[Found]:
    """A label is short, and has one mnemonic."""
    if len(text) <= _LONGEST_LABEL and (key := _KEY.search(text)) and text.count(key[0]) == 1:
        yield Found("mnemonic", *key.span(), "")


def _counts(given: str, text: str) -> Iterator[Found]:
    """The # of ICU's plurals."""
    done = 0
    for choice in icu.choices(given):
        if choice.kind != "select" and choice.start >= done:
            done = choice.end
            signs = (at for at in range(choice.start, done) if text[at] == "#")
            yield from (Found("placeholder", at, at + 1, " ") for at in signs)


def _masked(text: str, codes: Iterable[Found], mask: str = _TAKEN) -> str:
    parts, done = [], 0
    for code in codes:
        parts += [text[done : code.start], mask * (code.end - code.start)]
        done = code.end
    return "".join(parts) + text[done:]


@lru_cache(maxsize=300)  # each check asks again about the pairs in hand
def _find(given: str) -> tuple[Found, ...]:
    if not _ANY.search(given):
        return ()
    passes = (
        *(_choices, _markdown_links, _bracketed_keys, _tokens, lambda text: _counts(given, text)),
        *(_numbered, _emphases, _emphases, _headings, _key),
    )
    text, found = given, []
    for find in passes:
        if new := sorted(find(text), key=lambda code: code.start):
            found += new
            text = _masked(text, new)
    return tuple(sorted(found, key=lambda code: code.start))


def find_codes(text: str) -> list[Found]:
    """In order, and without overlaps.

    >>> text = "<b>%1$s</b> 已保存(&S)，用了 5%的空间"
    >>> [(code.kind, text[code.start : code.end]) for code in find_codes(text)]
    [('tag', '<b>'), ('placeholder', '%1$s'), ('tag', '</b>'), ('mnemonic', '(&S)')]
    """
    return list(_find(text))


def masked(text: str, mask: str = _TAKEN) -> str:
    """`text` at its own length, with `mask` for each character of its codes."""
    return _masked(text, _find(text), mask)


def links_in(text: str) -> list[tuple[int, int]]:
    """The links of a tag, which `find_codes` takes whole."""
    return [link.span() for link in re.finditer(code_patterns.LINK, text)]
