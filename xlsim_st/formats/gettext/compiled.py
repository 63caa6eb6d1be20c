"""MO files."""

import struct
from collections.abc import Iterator
from pathlib import Path

import polib

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.source import require_short
from xlsim_st.formats.gettext.syntax import Message, Value
from xlsim_st.formats.lines import ENCODING_HINT


def _require_sound(path: Path, data: bytes) -> None:
    """polib believes the table of strings, which could name the whole file a million times."""
    order = "<" if data.startswith(b"\xde") else ">"
    count, *tables = struct.unpack_from(f"{order}3I", data, 8)
    spans = [each for at in tables for each in struct.iter_unpack(f"{order}2I", data[at : at + 8 * count])]
    if len(spans) != 2 * count or max(sum(size for size, _ in spans), *map(sum, spans), 0) > len(data):
        raise ValueError("its table of strings is damaged")
    for place, (size, _) in enumerate(spans):
        require_short(size, path, place % count + 1)


def compiled_messages(path: Path, data: bytes, encoding: str) -> Iterator[Message]:
    try:
        _require_sound(path, data)
        entries = polib.mofile(str(path), encoding=encoding)
    except InputError:
        raise
    except UnicodeError as error:
        raise InputError(f"{path}: not text in the charset that it declares; {ENCODING_HINT}") from error
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise InputError(f"{path}: not a gettext catalogue ({error})") from error
    for place, entry in enumerate(entries, 1):
        texts = {"msgctxt": entry.msgctxt, "msgid": entry.msgid, "msgid_plural": entry.msgid_plural or None}
        forms = {f"msgstr[{index}]": text for index, text in sorted(entry.msgstr_plural.items())}
        texts |= forms or {"msgstr": entry.msgstr}
        yield Message(place, values={word: Value(text) for word, text in texts.items() if text is not None})
