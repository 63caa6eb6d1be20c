"""JSON Lines."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.lines import encoding_notes, read_lines
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.rows import Record, Table


def _flatten(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flatten(inner, f"{name}.{key}" if name else key)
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
            raise InputError(
                f"{path}, line {number}: expected one JSON object on each line ({cause})"
            ) from error
        yield Record(number, None, values)


def _read(path: Path, options: Options) -> list[Table]:
    table = from_records(path, partial(read_json_lines, path, options.encoding))
    return [replace(table, notes=encoding_notes(path, options.encoding))]


FORMAT = Format("JSON Lines", (".jsonl", ".ndjson", ".json"), _read)
