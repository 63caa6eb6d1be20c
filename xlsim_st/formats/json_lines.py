"""JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.lines import encoding_notes, encoding_of, read_lines, replace_lines
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.limits import require_columns
from xlsim_st.formats.table.rows import Record, Table

MAX_DEPTH, MAX_NAME = 100, 1_000
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder(strict=False)


def _flatten(value: Any, name: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if depth > MAX_DEPTH:
        raise ValueError(_TOO_DEEP)
    if len(name) > MAX_NAME:
        raise ValueError(f"a key is longer than the limit of {MAX_NAME:,} characters")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flatten(inner, f"{name}.{key}" if name else key, depth + 1)
    elif isinstance(value, str | None):
        yield name, value or ""
    else:
        yield name, json.dumps(value, ensure_ascii=False)


def read_json_lines(path: Path, encoding: str | None) -> Iterator[Record]:
    """Nested keys are joined with a dot, as in `translation.zh`. A list is a row without names."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line, strict=False)
            if isinstance(value, list) and not any(isinstance(cell, dict | list) for cell in value):
                value = {f"column {place}": cell for place, cell in enumerate(value, 1)}
            if not isinstance(value, dict):
                raise ValueError("got an array of rows or a bare value")
            values = dict(_flatten(value))
            "".join([*values, *values.values()]).encode()  # an escape can spell half a character
        except (ValueError, RecursionError) as error:
            cause = (
                f"{error.msg}: character {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            )
            cause = _TOO_DEEP if isinstance(error, RecursionError) else cause
            raise InputError(
                f"{path}, line {number}: expected one JSON object on each line ({cause})"
            ) from error
        require_columns(f"{path}, line {number}", len(values))
        yield Record(number, None, values)


def _read(path: Path, options: Options) -> list[Table]:
    table = from_records(path, partial(read_json_lines, path, encoding_of(path, options.encoding)))
    return [replace(table, notes=encoding_notes(path, options.encoding))]


def _after(line: str, at: int) -> int:
    return between.end() if (between := _BETWEEN.match(line, at)) else at


def _members(line: str, start: int) -> Iterator[tuple[str, int, int]]:
    """The name of each value of the object or array that opens at `start`, and where the value is written."""
    at = _after(line, start + 1)
    for place in count(1):
        if line[at] in "]}":
            return
        name = f"column {place}"
        if line[start] == "{":
            name, at = _DECODER.raw_decode(line, at)
            at = _after(line, at)
        end = _DECODER.raw_decode(line, at)[1]
        yield name.strip(), at, end
        at = _after(line, end)


def _with_value(line: str, start: int, name: str, text: str) -> str:
    """The line with a text under `name`, such as translation.zh, in the object or array at `start`."""
    members = list(_members(line, start))
    spell = partial(json.dumps, ensure_ascii=line.isascii() and "\\u" in line)
    for key, at, end in reversed(members):  # of two alike, the last is the one that was read
        if key == name:
            return line[:at] + spell(text) + line[end:]
        if name.startswith(f"{key}.") and line[at] == "{":
            return _with_value(line, at, name.removeprefix(f"{key}."), text)
    end = members[-1][2] if members else start + 1
    if line[start] == "{":
        added = [f"{spell(name)}: {spell(text)}"]
    else:
        added = ["null"] * (int(name.removeprefix("column ")) - len(members) - 1) + [spell(text)]
    return line[:end] + ", " * bool(members) + ", ".join(added) + line[end:]


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    by_line, lines = {edit.row: edit for edit in edits}, {}
    for number, line in enumerate(read_lines(source, options.encoding), 1):
        if edit := by_line.get(number):
            for place, text in edit.texts.items():
                line = _with_value(line, _after(line, 0), edit.table.header[place], text)
            lines[number] = line
    replace_lines(source, target, lines, options.encoding)


FORMAT = Format("JSON Lines", (".jsonl", ".ndjson", ".json"), _read, correct=_correct)
