"""A placeholder that is lost, added or changed."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.checks.kept import Item, absent, difference
from xlsim_st.checks.usage import is_singular
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text import code_patterns, icu
from xlsim_st.text.codes import find_codes, masked

_PRINTF = re.compile(
    r"%(?:(?P<place>\d+)\$|\((?P<name>\w+)\))?[-+#0',]*[\d*]*(?P<type>(?:\.[\d*]+)?[hlzt]{0,2}[A-Za-z@])"
)
_DATE = re.compile("%[-#0]?[YyHMmBbIjZklP]")
# Each language picks its own way to write a part of a date.
_DATE_PARTS = str.maketrans("YBbeIklA", "ymmdHHHa")
_STYLE = re.compile(r",(?:number|date|time).*")
_PLURAL_FORM = re.compile(r"zero|one|two|few|many|other|=\d+")
_MOST_PLURALS = 100
_COMMAND = re.compile(r"(?<![A-Za-z0-9_-])(?:--[a-z][a-z0-9-]++|[A-Za-z_][A-Za-z0-9_]++\(\))")
_SINGLE = re.compile(r"(?<!\w)(?:بىر|بىرلا|1)(?!\w)|一|(?<!\d)1(?!\d)")
_COUNT = re.compile(r"%(?:\d\$)?l*[dui]|%n|.*(?:count|num|\bn\b).*", re.IGNORECASE)


def _typed(text: str) -> Iterator[tuple[str, Span]]:
    """The placeholders, with those inside tags and links, and without the frame of an ICU choice."""
    for code in find_codes(text):
        typed = text[code.start : code.end]
        if code.kind != "placeholder":
            escapes = "://" in typed  # in an address, %2f is a character
            for inner in re.finditer(code_patterns.PLACEHOLDER, typed):
                if not (escapes and re.match("%[0-9A-Fa-f]{2}", typed[inner.start() :])):
                    yield inner[0], (code.start + inner.start(), code.start + inner.end())
        elif not (typed[0] == "}" or typed == "%%" or icu.HEAD.match(typed)):
            yield typed, (code.start, code.end)


def _items(text: str, date: bool) -> list[Item]:
    """Unnumbered placeholders are filled in order, so each is known by its place."""
    items: list[Item] = []
    unnumbered: Counter[str] = Counter()
    plurals = [choice for choice in icu.choices(text) if choice.kind != "select"]
    counted = {
        at: f"{{{each.name}}}"
        for each in plurals[:_MOST_PLURALS]
        for at in range(each.start, each.end)
        if text[at] == "#"
    }
    for typed, span in _typed(text):
        key: Hashable = _STYLE.sub("}", "".join(typed.split()))
        if typed == "#":
            key = typed = counted.get(span[0], "#")
        elif (printf := _PRINTF.fullmatch(typed)) and date:
            key = "%" + printf["type"].translate(_DATE_PARTS)
        elif printf:
            unnumbered["%"] += not (printf["place"] or printf["name"])
            key = printf["name"] or int(printf["place"] or unnumbered["%"]), printf["type"].replace("i", "d")
        elif typed.startswith(("{}", "{:")):
            key = f"{{{unnumbered['{']}{typed[1:]}"
            unnumbered["{"] += 1
        if not (date and key in ("%p", "%P")):
            items.append(Item(key, typed, span))
    return items


def _fewest(zh: list[Item], ug: list[Item]) -> tuple[list[Item], list[Item]]:
    """The items that differ. One lost %s moves all that follow it, and they are not to blame."""
    only_zh, only_ug = absent(zh, ug), absent(ug, zh)
    common = Counter(item.shown for item in only_zh) & Counter(item.shown for item in only_ug)
    fewer = [[item for item in side if item.shown not in common] for side in (only_zh, only_ug)]
    return (fewer[0], fewer[1]) if any(fewer) else (only_zh, only_ug)


def _not_as_prose(items: list[Item], other: str) -> list[Item]:
    """Without a %1 that is the other side's 1%, or a %2 that stands there but no longer counts up from %1."""

    def is_there(number: str) -> bool:
        spelt = f"百分之[{number}{'〇一二三四五六七八九'[int(number)]}](?![点十百])"
        return bool(re.search(rf"%{number}(?!\d)|(?<![\d.]){number} ?[%％]|{spelt}", other))

    return [each for each in items if not (re.fullmatch(r"%\d", each.shown) and is_there(each.shown[1]))]


def _broken_choices(text: str) -> list[Span]:
    sound = set()
    for choice in icu.choices(text):
        forms = [form for form, _ in choice.branches]
        if "other" in forms and (choice.kind == "select" or all(map(_PLURAL_FORM.fullmatch, forms))):
            sound.add(choice.start)
    return [head.span() for head in icu.HEAD.finditer(text) if head.start() not in sound]


def _choices(text: str, other: str) -> list[Item]:
    """What each choice turns on. One language may need a plural or a gender where the other needs none."""
    others = {choice.name: choice for choice in icu.choices(other)}
    items = []
    for choice in icu.choices(text) if others else ():
        if not (twin := others.get(choice.name)):
            items.append(Item(choice.name, f"{{{choice.name}}}", (choice.start, choice.branches[0][1][0])))
        elif choice.kind == "select" and len(forms := dict(twin.branches)) > 1:
            items += [Item(form, form, span) for form, span in choice.branches if form not in forms]
    return items


def _bare_percent(text: str, other: str) -> list[Span]:
    """Where the other side is a format string that has to double the sign."""
    if "%%" not in other or "%%" in text or not _PRINTF.search(other.replace("%%", "")):
        return []
    return [sign.span() for sign in re.finditer("%", masked(text))]


def _stray_braces(text: str, other: str) -> list[Span]:
    """Beside a brace placeholder, one more brace stops the formatter."""
    plain = masked(text)
    if plain.count("{") == text.count("{") or re.search("[{}]", masked(other)):
        return []
    return [brace.span() for brace in re.finditer("[{}]", plain)]


def _commands(text: str) -> list[Item]:
    return [Item(each[0], each[0], each.span()) for each in _COMMAND.finditer(masked(text))]


class Placeholder(Rule):
    id = "placeholder"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = pair.zh.given, pair.ug.given
        if find_codes(zh) or find_codes(ug) or "{" in zh or "{" in ug:
            yield from self._placeholders(pair, zh, ug)
        if any(mark in text for mark in ("--", "()") for text in (zh, ug)):
            in_zh, in_ug = _commands(zh), _commands(ug)
            yield from difference(
                self, Message("option or function"), absent(in_zh, in_ug), absent(in_ug, in_zh)
            )

    def _placeholders(self, pair: Pair, zh: str, ug: str) -> Iterator[Finding]:
        if any(broken := (_broken_choices(zh), _broken_choices(ug))):
            yield self.finding(Message("placeholder broken: a plural or select cannot be read"), *broken)
            return
        date = any(_DATE.fullmatch(typed) for text in (zh, ug) for typed, _ in _typed(text))
        only_zh, only_ug = _fewest(_items(zh, date), _items(ug, date))
        if is_singular(pair.segment) and not only_ug and _SINGLE.search(pair.ug.text):
            only_zh = [item for item in only_zh if not _COUNT.fullmatch(item.shown)]
        only_zh = _not_as_prose(only_zh, ug) or _choices(zh, ug)
        only_ug = _not_as_prose(only_ug, zh) or _choices(ug, zh)
        if only_zh or only_ug:
            yield from difference(self, Message("placeholder"), only_zh, only_ug)
        elif any(stray := (_stray_braces(zh, ug), _stray_braces(ug, zh))):
            yield self.finding(Message("placeholder broken: a brace has no partner"), *stray)
        elif any(bare := (_bare_percent(zh, ug), _bare_percent(ug, zh))):
            yield self.finding(Message("placeholder broken: a per cent sign has to be written %%"), *bare)
