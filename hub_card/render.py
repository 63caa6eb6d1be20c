"""Fills a card's template."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def write_card(kind: str, folder: Path, **values: Any) -> None:
    """Write the README.md of a `model` or a `dataset`."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name(kind)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    card = templates.get_template("card.md").render(**values)
    (folder / "README.md").write_text(card, encoding="utf-8", newline="\n")
