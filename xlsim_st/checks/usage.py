"""What a catalogue says about where a string is used."""

from xlsim_st.segment import Segment


def plural_form(segment: Segment) -> str:
    return str(segment.fields.get("form") or "")


def is_singular(segment: Segment) -> bool:
    return plural_form(segment) in ("one", "msgstr[0]")


def context(segment: Segment) -> str:
    """A column or a field of that name, or the msgctxt that a PO entry's id starts with."""
    name, bar, _ = (segment.origin.id or "").partition("|")
    return str(segment.fields.get("context") or segment.fields.get("msgctxt") or (name if bar else ""))
