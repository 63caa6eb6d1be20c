"""The pinned source files: found in a folder or fetched, and always checked against their SHA-256."""

import csv
import hashlib
import shutil
import subprocess
import sys
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError
from xlsim_st.models.cache import cache_root


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of one of this project's tab-separated files."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@dataclass
class Files:
    """Gives the verified path of each file in the manifest.

    A file is read from `data_dir` when it is there, and otherwise fetched once into the cache.
    """

    data_dir: Path | None = None
    packages: bool = True
    manifest: Path = Path(__file__).with_name("manifest.tsv")
    pins: dict[str, dict[str, str]] = field(init=False)

    def __post_init__(self) -> None:
        if self.data_dir and not self.data_dir.is_dir():
            raise InputError(f"{self.data_dir} is not a folder")
        self.pins = {row["file"]: row for row in read_table(self.manifest)}

    def path(self, name: str) -> Path:
        pin = self.pins[name]
        if self.data_dir and (self.data_dir / name).exists():
            _verify(self.data_dir / name, pin["sha256"], str(self.data_dir / name))
            return self.data_dir / name
        cached = cache_root() / "sources" / pin["sha256"][:16] / Path(name).name
        if not cached.exists():
            with staged(cached) as draft:
                try:
                    _fetch(pin["location"], draft)
                except (OSError, subprocess.CalledProcessError) as error:
                    hint = ", or pass --no-packages" if name.startswith("packages/") else ""
                    raise InputError(
                        f"could not fetch {pin['location']} ({error}): "
                        f"put it in the --data-dir folder as {name}{hint}"
                    ) from error
                _verify(draft, pin["sha256"], pin["location"])
        return cached

    def lines(self, name: str) -> list[str]:
        text = self.path(name).read_text(encoding="utf-8-sig")
        return [line.strip() for line in text.removesuffix("\n").split("\n")]


def _verify(path: Path, expected: str, origin: str) -> None:
    found = hashlib.sha256(path.read_bytes()).hexdigest()
    if found != expected:
        raise InputError(f"{origin}: expected SHA-256 {expected}, found {found}")


def _fetch(location: str, target: Path) -> None:
    client, _, package = location.partition(":")
    if client not in ("pip", "apt"):
        with urllib.request.urlopen(location, timeout=60) as response:
            target.write_bytes(response.read())
        return
    folder = target.parent / "download"
    (folder / "lists" / "partial").mkdir(parents=True)
    # Package lists of its own let apt work without root and on a machine that has never updated.
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder / 'lists'}", "-o", f"Dir::Cache={folder}"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", package]
    for command in [pip] if client == "pip" else [[*apt, "update"], [*apt, "download", package]]:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    shutil.move(next(folder.glob(f"*{target.suffix}")), target)
