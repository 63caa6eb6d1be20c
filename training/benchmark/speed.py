"""Speed, memory and size, with the contenders taking turns so that a busy moment slows them alike."""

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

import faiss
import numpy as np

from training.benchmark import contender
from training.benchmark.sets import Sets
from xlsim_st.models.export import write_stock
from xlsim_st.models.loading import load
from xlsim_st.models.onnx_export import write_onnx
from xlsim_st.runtime.shards import SHARD
from xlsim_st.tasks.mine import NEIGHBOURS

_ROUNDS = 3
_PAIRS = {"flores": 96, "strings": 256}  # of each pool, in a round
_SINGLES = 10


def processor() -> str:
    info = Path("/proc/cpuinfo").read_text()
    vnni = "with" if re.search(r"\bavx(512)?_vnni\b", info) else "without"
    return f"{re.findall(r'model name.*: (.*)', info)[0]}, {os.cpu_count()} cores, {vnni} VNNI"


def _export(models: Mapping[str, str], scratch: Path) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for name, source in models.items():
        model = load(source, "cpu")
        for label, write in ((name, write_stock), (f"{name}, ONNX int8", write_onnx)):
            folders[label] = scratch / str(len(folders))
            write(model, folders[label])
    return folders


def _seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def _cold_starts(peer: Path, ours: str, pair: Sequence[str]) -> dict[str, float]:
    stock = f"from sentence_transformers import SentenceTransformer; SentenceTransformer({str(peer)!r})"
    commands = {
        "load_peer": ["-c", stock],
        "compare_onnx": ["-m", "xlsim_st", "compare", *pair, "--model", ours, "--backend", "onnx"],
    }
    turns = [{name: _seconds(*command) for name, command in commands.items()} for _ in range(_ROUNDS + 1)]
    return {name: round(median(turn[name] for turn in turns[1:]), 2) for name in commands}


def comparisons_a_second() -> int:
    """The rate of the exact neighbour search of `xlsim mine`, which does not depend on the vectors."""
    queries, block = np.random.default_rng(0).standard_normal((2, SHARD, 768), dtype=np.float32)
    search = partial(faiss.knn, queries, block, NEIGHBOURS, faiss.METRIC_INNER_PRODUCT)
    return round(SHARD**2 / median(timeit.repeat(search, number=1, repeat=_ROUNDS)))


def measure(models: Mapping[str, str], sets: Sets, work: Path) -> dict[str, Any]:
    """The first of `models` is the baseline. Rates are the median of the rounds."""
    texts = {
        name: [text for pair in sets.pools[name][:size] for text in pair] for name, size in _PAIRS.items()
    }
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as scratch, ExitStack() as stack:
        folders = _export(models, Path(scratch))
        spawn = multiprocessing.get_context("spawn")
        workers = {name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for name in folders}

        def ask(name: str, *call: Any) -> Any:
            return workers[name].submit(*call).result()

        rows: dict[str, dict[str, float]] = {}
        for name, folder in folders.items():
            files = [path for path in folder.rglob("*") if path.is_file()]
            size = sum(len(path.read_bytes()) for path in files)  # read, so that no load waits for the disk
            loading = ask(name, contender.load, folder, "ONNX" in name)
            rows[name] = {"disk_mb": round(size / 1e6), "load_seconds": round(loading, 1)}
            ask(name, contender.encode, texts["flores"][:16])
        for pool, sentences in texts.items():
            turns = [{name: ask(name, contender.encode, sentences) for name in rows} for _ in range(_ROUNDS)]
            for name, row in rows.items():
                row[pool] = round(len(sentences) / median(turn[name] for turn in turns), 1)
        for name, row in rows.items():
            singles = [ask(name, contender.encode, [text]) for text in texts["flores"][:_SINGLES]]
            row |= {"latency_ms": round(1000 * median(singles)), "peak_mb": ask(name, contender.peak_mb)}
        peer, ours = list(models)[:2]
        starts = _cold_starts(folders[peer], models[ours], sets.pools["strings"][0])
    return {"processor": processor(), "contenders": rows, **starts}
