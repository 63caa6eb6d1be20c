"""gettext catalogues."""

import struct
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import polib

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.lines import ENCODING_HINT, stated_encoding
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.rows import Record, Table
from xlsim_st.text.sides import are_swapped, languages

SUFFIXES = (".po", ".mo")


class Message(NamedTuple):
    number: int  # its first line; in a compiled catalogue, its place
    forms: list[str]  # one translation, or one for each plural form
    fuzzy: bool


Catalogue = dict[tuple[str, str], Message]  # by context and msgid


def read_messages(path: Path, encoding: str | None) -> Catalogue:
    load = polib.mofile if path.suffix.lower() == ".mo" else polib.pofile
    encoding = stated_encoding(path, encoding)
    try:
        entries = load(str(path), encoding=encoding)
    except UnicodeError as error:
        raise InputError(f"{path}: not text in the charset that it declares; {ENCODING_HINT}") from error
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise InputError(f"{path}: not a gettext catalogue ({error})") from error
    messages: Catalogue = {}
    for place, entry in enumerate(entries, 1):
        if not entry.obsolete:
            number = getattr(entry, "linenum", place) or 1
            if (key := (entry.msgctxt or "", entry.msgid)) in messages:
                raise InputError(f"{path}, line {number}: repeats the message of line {messages[key].number}")
            forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
            messages[key] = Message(number, forms, "fuzzy" in entry.flags)
    return messages


def _identity(context: str, msgid: str) -> str:
    return f"{context}|{msgid}" if context else msgid


def read_catalogue(path: Path, encoding: str | None) -> Iterator[Record]:
    """One catalogue, as a table of sources and translations."""
    for (context, msgid), message in read_messages(path, encoding).items():
        for form in message.forms:
            yield Record(message.number, _identity(context, msgid), {"msgid": msgid, "msgstr": form})


def join_catalogues(zh: Catalogue, ug: Catalogue) -> Iterator[Record]:
    """In the Uyghur catalogue's order and with its line numbers, then the messages that it lacks."""
    absent = Message(0, [""], False)
    for key in {**ug, **zh}:
        left, right = zh.get(key, absent), ug.get(key, absent)
        for form in range(max(len(left.forms), len(right.forms))):
            # Chinese has one plural form, which answers each of Uyghur's two.
            values = {"zh": left.forms[: form + 1][-1], "ug": right.forms[: form + 1][-1]}
            flags = {"flags": "fuzzy"} if left.fuzzy or right.fuzzy else {}
            yield Record(right.number or left.number, _identity(*key), values | flags)


def _join(first: Path, second: Path, options: Options) -> Table:
    paths, encoding = [first, second], options.encoding
    both = [read_messages(path, encoding) for path in paths]
    if not both[0].keys() & both[1].keys():
        raise InputError(f"{paths[0]} and {paths[1]} have no message in common")
    filled = ((message.forms[0] for message in each.values() if message.forms[0]) for each in both)
    if are_swapped(*(languages(islice(texts, 500)) for texts in filled)):
        both.reverse()
    return from_records(paths[0], lambda: join_catalogues(*both), separate_ids=True)


def _read(path: Path, options: Options) -> list[Table]:
    return [from_records(path, partial(read_catalogue, path, options.encoding), separate_ids=True)]


FORMAT = Format("gettext", SUFFIXES, _read, _join)
