"""The measured figures that the docs and the cards are made from."""

import json
from pathlib import Path
from typing import Any

from xlsim_st.atomic import staged

FOLDER = Path(__file__).with_name("results")


def read(name: str, folder: Path = FOLDER) -> dict[str, Any]:
    path = folder / f"{name}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def write(name: str, figures: dict[str, Any], folder: Path = FOLDER) -> None:
    with staged(folder / f"{name}.json") as draft:
        draft.write_text(json.dumps(figures, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
