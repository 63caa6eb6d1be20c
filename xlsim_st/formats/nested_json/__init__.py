"""Nested JSON, as i18next, OpenHarmony, Flutter and browser extensions keep their strings."""

from collections.abc import Sequence
from pathlib import Path

from xlsim_st.formats import json_lines
from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.lines import MAX_LINE, encoding_of
from xlsim_st.formats.nested_json.catalogue import NestedJson
from xlsim_st.formats.table.rows import Table


def _is_nested(path: Path, options: Options) -> bool:
    """Whether the first line opens an object and leaves it open. If not, a file alone is JSON Lines."""
    with path.open(encoding=encoding_of(path, options.encoding), errors="replace") as file:
        first = file.read(MAX_LINE).lstrip("\ufeff \t\n").partition("\n")[0].rstrip()
    return first.startswith("{") and not first.endswith("}")


def _read(path: Path, options: Options) -> list[Table]:
    return (NestedJson.read if _is_nested(path, options) else json_lines.FORMAT.read)(path, options)


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    nested = any(edit.table.files for edit in edits) or _is_nested(source, options)
    correct = NestedJson.correct if nested else json_lines.FORMAT.correct
    assert correct
    correct(source, target, edits, options)


FORMAT = Format("nested JSON", (".json", ".arb"), _read, NestedJson.join, _correct)
