"""One contender of the speed benchmark, in a process of its own. It imports only what it runs on."""

import re
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from xlsim_st.models.onnx_folder import is_export

_loaded: list[Callable[[Sequence[str]], Any]] = []


def files(folder: Path) -> list[Path]:
    """What is loaded. A folder of the Hub's cache may hold other libraries' weights too."""
    unused = (".bin", ".h5", ".msgpack")
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in unused)
    return [path for path in found if path.relative_to(folder).parts[0] != "onnx"]


def load(folder: Path) -> float:
    """Seconds to import the libraries and load the model."""
    start = time.perf_counter()
    if is_export(folder):
        from xlsim_st.runtime.encoders import open_encoder

        _loaded.append(open_encoder(folder))
    else:
        from sentence_transformers import SentenceTransformer

        _loaded.append(SentenceTransformer(str(folder), device="cpu").encode)
    return time.perf_counter() - start


def encode(texts: Sequence[str]) -> float:
    start = time.perf_counter()
    _loaded[0](texts)
    return time.perf_counter() - start


def peak_mb() -> int:
    """From Linux's own record, since `ru_maxrss` starts at the parent's peak."""
    return round(int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6)


if __name__ == "__main__":  # the `xlsim` command, followed by its peak memory
    from xlsim_st.cli import main

    status = main()
    print(peak_mb())
    sys.exit(status)
