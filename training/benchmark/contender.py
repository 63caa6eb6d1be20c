"""One contender of the speed benchmark, in a process of its own. It imports only what it runs on."""

import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

_loaded: list[Callable[[Sequence[str]], Any]] = []


def load(folder: Path, onnx: bool) -> float:
    """Seconds to import the libraries and load the model."""
    start = time.perf_counter()
    if onnx:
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
