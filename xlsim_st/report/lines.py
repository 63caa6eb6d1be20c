"""How a result is named and listed, in every output."""

from typing import Any

from xlsim_st.checks.checker import Checked
from xlsim_st.finding import Message
from xlsim_st.report.language import translate, translate_result
from xlsim_st.segment import Segment


def form_of(segment: Segment) -> str | None:
    """The name of a catalogue's plural form."""
    return str(segment.fields.get("form") or "") or None


def row_name(segment: Segment, lang: str | None) -> str:
    """Such as `row 17 (files, other)`."""
    row = translate(Message("row {row}", row=segment.origin.row), lang, isolate=False)
    names = ", ".join(filter(None, (segment.origin.id, form_of(segment))))
    return f"{row} ({names})" if names else row


def json_line(segment: Segment, result: Checked, lang: str | None) -> dict[str, Any]:
    origin = segment.origin
    named = {key: name for key, name in (("sheet", origin.sheet), ("form", form_of(segment))) if name}
    return translate_result(result, lang).line() | {"row": origin.row, "id": origin.id} | named
