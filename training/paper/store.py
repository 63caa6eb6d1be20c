"""The folder of one study: what it is run on, and a file for each finished cell."""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from training.paper.cells import Cell, Result
from training.paper.scales import Scale
from xlsim_st.atomic import staged
from xlsim_st.errors import InputError


def _write_json(path: Path, value: Result) -> None:
    with staged(path) as draft:
        draft.write_text(json.dumps(value) + "\n")


def machine() -> str:
    import torch

    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.+)", info.read_text() if info.exists() else "")
    processor = (
        f"{name[1] if name else platform.machine()}, {torch.get_num_threads()} of {os.cpu_count()} cores"
    )
    return processor + (f", {torch.cuda.get_device_name()}" if torch.cuda.is_available() else "")


@dataclass
class Store:
    folder: Path

    def _read(self, name: str) -> Result | None:
        path = self.folder / f"{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else None

    def settings(self) -> Result | None:
        """A setting that the file does not name has its default."""
        stored = self._read("settings")
        return stored and stored | {"scale": asdict(Scale(**stored["scale"]))}

    def begin(self, settings: Result) -> None:
        """Refuse to mix cells that were run on different things."""
        stored = self.settings()
        changed = [name for name in settings if stored and stored.get(name) != settings[name]]
        if changed and any(self.folder.glob("cells/*.json")):
            raise InputError(
                f"{self.folder} holds results for other settings ({changed[0]}): remove it or use --out"
            )
        if changed:
            (self.folder / "words.vec").unlink(missing_ok=True)
        _write_json(self.folder / "settings.json", settings)

    def result(self, cell: Cell) -> Result | None:
        return self._read(f"cells/{cell.name}")

    def save(self, cell: Cell, result: Result) -> None:
        _write_json(self.folder / "cells" / f"{cell.name}.json", result)
