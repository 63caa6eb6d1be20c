"""Speed, memory and size, with the contenders taking turns so that a busy moment slows them alike."""

import json
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from training.benchmark import contender
from training.benchmark.sets import Sets
from xlsim_st.models.repository import Repository, is_remote
from xlsim_st.runtime.neighbours import comparisons, nearest
from xlsim_st.runtime.shards import Shards

_ROUNDS = 3
_PAIRS = {"flores": 200, "strings": 256}  # of each pool
_TURN = 96  # sentences: three of sentence-transformers' batches
_SINGLES = 7

Pairs = Sequence[tuple[str, str]]


def processor() -> str:
    info = Path("/proc/cpuinfo").read_text()
    vnni = "with" if re.search(r"\bavx(512)?_vnni\b", info) else "without"
    return f"{re.findall(r'model name.*: (.*)', info)[0]}, {os.cpu_count()} cores, {vnni} VNNI"


def comparisons_a_second() -> int:
    """The rate of the neighbour search of `xlsim mine`, on random vectors that are many enough for cells."""
    size = 50_000
    vectors = np.random.default_rng(0).standard_normal((2, size, 768), dtype=np.float32) / np.float32(
        768**0.5
    )
    search = partial(nearest, [vectors[0]], [vectors[1]], 0.25, Shards(), "")
    return round(comparisons(size, size) / median(timeit.repeat(search, number=1, repeat=_ROUNDS)))


def _run(*arguments: object) -> tuple[float, str]:
    """The seconds that a new Python process takes, and its output."""
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, *map(str, arguments)], encoding="utf-8")
    return time.perf_counter() - start, output


def _xlsim(*arguments: object) -> tuple[float, int]:
    """A command's seconds and peak megabytes."""
    seconds, output = _run("-m", contender.__name__, *arguments)
    return seconds, int(output.split()[-1])


def _commands(model: str, pairs: Pairs, scratch: Path) -> dict[str, float]:
    """Start-up included, with the model already in the cache."""
    file = scratch / "pairs.jsonl"
    file.write_text("".join(json.dumps({"zh": zh, "ug": ug}) + "\n" for zh, ug in pairs), encoding="utf-8")
    options = ["--model", model, "--device", "cpu", "--json"]
    seconds, peaks = zip(*(_xlsim("compare", *pairs[0], *options) for _ in range(_ROUNDS)), strict=True)
    return {
        "compare_seconds": round(median(seconds), 2),
        "compare_peak_mb": max(peaks),
        "check_seconds": round(_xlsim("check", file, *options)[0], 2),
    }


def _encoding(folders: Mapping[str, Path], pools: Mapping[str, Pairs]) -> dict[str, dict[str, float]]:
    rows: dict[str, dict[str, float]] = {}
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        workers = {name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for name in folders}

        def ask(name: str, *call: Any) -> Any:
            return workers[name].submit(*call).result()

        singles = [text for pair in pools["flores"] for text in pair][:_SINGLES]
        for name, folder in folders.items():
            files = contender.files(folder)
            size = sum(len(path.read_bytes()) for path in files)  # read, so that no load waits for the disk
            rows[name] = {
                "disk_mb": round(size / 1e6),
                "load_seconds": round(ask(name, contender.load, folder), 2),
                "latency_ms": round(1000 * median(ask(name, contender.encode, [text]) for text in singles)),
            }
        for pool, pairs in pools.items():
            # In sentence-transformers' own order, so that the turns cost it no more padding than one call.
            texts = sorted((text for pair in pairs for text in pair), key=len, reverse=True)
            turns = [
                {name: ask(name, contender.encode, texts[start : start + _TURN]) for name in rows}
                for start in range(0, len(texts), _TURN)
            ]
            for name, row in rows.items():
                row[f"{pool}_seconds"] = round(seconds := sum(turn[name] for turn in turns), 3)
                row[pool] = round(len(texts) / seconds, 1)
        for name, row in rows.items():
            row["peak_mb"] = ask(name, contender.peak_mb)
    return rows


def measure(models: Mapping[str, str], sets: Sets, work: Path) -> dict[str, Any]:
    """The first of `models` is the baseline, run stock and in int8. The others run as they do by default."""
    pools = {name: sets.pools[name][:size] for name, size in _PAIRS.items()}
    (peer, source), *ours = models.items()
    stock = Repository(source).torch_folder() if is_remote(source) else Path(source)
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        folders = {peer: stock}
        for name, model in [(peer, str(stock)), *ours]:
            folders[f"{name}, ONNX int8"] = folder = Path(scratch, name)
            _xlsim("export", folder, "--model", model, "--format", "onnx")
        rows = _encoding(folders, pools)
        for name, model in ours:
            rows[f"{name}, ONNX int8"] |= _commands(model, pools["flores"], Path(scratch))
    load = f"import sentence_transformers as s; s.SentenceTransformer({str(stock)!r}, device='cpu')"
    return {
        "processor": processor(),
        "pairs": len(pools["flores"]),
        "contenders": rows,
        "load_peer": round(min(_run("-c", load)[0] for _ in range(2)), 2),
    }
