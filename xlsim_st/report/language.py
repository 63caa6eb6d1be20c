"""Messages in Chinese and Uyghur, from the gettext catalogues in locale/."""

import locale
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

import polib
import regex

from xlsim_st.checks.checker import Checked
from xlsim_st.finding import Finding, Message

LANGUAGES = ("zh", "ug", "en")
DOMAIN = "xlsim"
_ARABIC = regex.compile(r"\p{Arabic}")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT, _END = "\u2066", "\u2067", "\u2069"


def _locales() -> list[str]:
    """The user's choices, best first, from the variables that gettext reads."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


def language(chosen: str | None = None) -> str:
    """The language to draw in for people: `--lang`, else the locale's, else English."""
    codes = (re.split("[-_.@]", name.lower())[0] for name in _locales())
    return chosen or next((code for code in codes if code in LANGUAGES), "en")


@cache
def catalogue(lang: str, domain: str = DOMAIN) -> Mapping[str, str]:
    """The translations of locale/DOMAIN.LANG.po, by their English."""
    if lang == "en":
        return {}
    entries = polib.pofile((files(__package__) / "locale" / f"{domain}.{lang}.po").read_text("utf-8"))
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}


def page_strings(lang: str, *domains: str) -> dict[str, Any]:
    """What `Draw.speak` takes: the shared strings, and those of a page's own domains."""
    strings = {key: text for domain in (DOMAIN, *domains) for key, text in catalogue(lang, domain).items()}
    return {"lang": lang, "dir": "rtl" if lang == "ug" else "ltr", "strings": strings}


class _Translator(Formatter):
    def __init__(self, lang: str, isolate: bool) -> None:
        self.lang, self.isolate = lang, isolate

    def say(self, message: Message) -> str:
        template = catalogue(self.lang).get(message.template, message.template)
        return self.vformat(template, (), message.values)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Message):
            return format(self.say(value), format_spec)
        text = format(value, format_spec)
        if not self.isolate or not text or (text.isascii() and text.isdigit()):
            return text
        text = _DIRECTION_CONTROLS.sub("", text)
        if bool(_ARABIC.search(text)) == (self.lang == "ug"):
            return text
        return (_LEFT_TO_RIGHT if self.lang == "ug" else _RIGHT_TO_LEFT) + text + _END


def translate(message: str, lang: str | None, *, isolate: bool | None = None) -> str:
    """A `Message` in `lang`. Other text stays as it is, and so does any with `lang` None.

    With `isolate`, values that run the other way stand between Unicode isolates, so that they do not
    reorder what is around them. English has none unless asked, since programs match it.

    >>> translate(Message("empty: no Uyghur text"), "zh")
    '空白：没有维吾尔文'
    """
    if lang is None or not isinstance(message, Message):
        return message
    return _Translator(lang, lang != "en" if isolate is None else isolate).say(message)


def translate_finding(finding: Finding, lang: str | None, *, isolate: bool | None = None) -> Finding:
    return replace(finding, message=translate(finding.message, lang, isolate=isolate))


def translate_result(result: Checked, lang: str | None, *, isolate: bool | None = None) -> Checked:
    """With its `reason` and its findings' messages in `lang`."""
    if lang is None or not result.findings:
        return result
    findings = [translate_finding(finding, lang, isolate=isolate) for finding in result.findings]
    reason = result.reason and translate(result.reason, lang, isolate=isolate)
    return replace(result, reason=reason, findings=findings)
