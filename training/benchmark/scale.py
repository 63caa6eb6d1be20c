"""Time and peak memory of the commands on large files, and of searching a million vectors."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from hub_card.dataset.written import written_records
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.tasks.search import Index

SIZES = (1_000, 10_000)
_ROOT = Path(__file__).parents[2]
# A child starts with its parent's peak memory, so each is started by a small parent of its own.
_METER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status)
"""
_DIMENSION, _BLOCK, _TOPICS, _QUERIES, _TOP = 768, 1000, 1000, 100, 10


def _metered(*arguments: object) -> dict[str, float]:
    """Run Python with the allocator's default settings, as a user would."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")}
    command = [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(command, env=env, cwd=_ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"{arguments} failed: {done.stderr[-2000:]}")
    return {"seconds": round(time.perf_counter() - start, 1), "peak_mb": round(int(done.stdout) / 1e6)}


def short_pairs(count: int) -> list[tuple[str, str]]:
    """Pairs that are distinct on both sides, each made of two of the shortest model-written phrases."""
    records = [record for record in written_records() if record.split == "train"]
    phrases = {each.ug: each.zh for record in records for each in record.variants}
    phrases |= {record.ug: record.zh for record in records}
    phrases = {zh: ug for ug, zh in phrases.items() if zh and ug}
    shortest = sorted(phrases.items(), key=lambda pair: (3 * len(pair[0]) + len(pair[1]), pair))
    shortest = shortest[: max(600, int(count**0.5) + 1)]
    drawn = (divmod(n, len(shortest)) for n in random.Random(0).sample(range(len(shortest) ** 2), count))
    return [(f"{shortest[a][0]}，{shortest[b][0]}", f"{shortest[a][1]}، {shortest[b][1]}") for a, b in drawn]


def _write(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def measure(
    model: str, backend: str, work_dir: Path, sizes: Sequence[int] = SIZES
) -> dict[str, dict[str, dict[str, float]]]:
    """`result[command][str(lines)]` holds `seconds` and `peak_mb`, start-up included.

    `lines` counts the sentences that a command reads, half of them Chinese and half Uyghur.
    """
    results: dict[str, dict[str, dict[str, float]]] = {}
    options = ["--model", model if not os.path.exists(model) else Path(model).resolve(), "--backend", backend]
    _metered(
        "-m", "xlsim_st", "compare", *short_pairs(1)[0], *options
    )  # builds the model if it is not cached
    work_dir.mkdir(parents=True, exist_ok=True)
    for size in sizes:
        with tempfile.TemporaryDirectory(dir=work_dir.resolve()) as scratch:
            folder, pairs = Path(scratch), short_pairs(size // 2)
            table = _write(folder / "pairs.tsv", ["zh\tug", *map("\t".join, pairs)])
            zh = _write(folder / "zh.txt", [text for text, _ in pairs])
            ug = _write(folder / "ug.txt", [text for _, text in pairs])
            shuffled = _write(
                folder / "shuffled.txt", random.Random(0).sample([t for _, t in pairs], len(pairs))
            )
            jobs: dict[str, list[object]] = {
                "check": [table, "--out", folder / "checked.csv"],
                "index": [table, "--out", folder / "index"],
                "mine": [zh, shuffled, "--out", folder / "mined.tsv"],
                "align": [zh, ug, "--no-split", "--out", folder / "aligned.tsv"],
            }
            for name, arguments in jobs.items():
                results.setdefault(name, {})[str(size)] = _metered(
                    "-m", "xlsim_st", name, *arguments, *options
                )
    return results


@lru_cache(maxsize=1)
def _topics() -> np.ndarray:
    return np.random.default_rng(0).standard_normal((_TOPICS, _DIMENSION), dtype=np.float32)


@lru_cache(maxsize=2)
def _block(number: int) -> np.ndarray:
    """Unit vectors around random topics. Two of one topic have a cosine near 0.5."""
    rng = np.random.default_rng(number + 1)
    vectors = rng.standard_normal((_BLOCK, _DIMENSION), dtype=np.float32)
    vectors += _topics()[rng.integers(_TOPICS, size=_BLOCK)]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class _Synthetic(Encoder):
    """The text 第7 stands for synthetic vector 7."""

    name = fingerprint = "synthetic"
    dimension, max_tokens = _DIMENSION, 128

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return [1] * len(texts)

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([_block(n // _BLOCK)[n % _BLOCK] for n in (int(text[1:]) for text in texts)])


def _search(folder: str, count: int) -> None:
    """The searching process. Its queries are the vectors that follow the stored ones."""
    index, found, seconds = Index(Path(folder, "index"), _Synthetic()), [], []
    for number in range(count, count + _QUERIES):
        start = time.perf_counter()
        hits = index.search(f"第{number}", _TOP)
        seconds.append(time.perf_counter() - start)
        found.append([int(hit.text[1:]) for hit in hits])
    Path(folder, "found.json").write_text(json.dumps([found, seconds]))


def million(work_dir: Path, count: int = 1_000_000) -> dict[str, Any]:
    """Store `count` vectors in four additions, and search them from a fresh process.

    `peak_mb` is that process's, which holds no model. `recall_at_10` is a share of the exact neighbours.
    """
    if count % _BLOCK:
        raise ValueError(f"expected a multiple of {_BLOCK} vectors, got {count}")
    work_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work_dir.resolve()) as scratch:
        folder, start = Path(scratch, "index"), time.perf_counter()
        index = Index(folder, _Synthetic())
        for first in range(0, count, count // 4):
            index.add({"id": n, "text": f"第{n}"} for n in range(first, first + count // 4))
        build_seconds = time.perf_counter() - start
        usage = _metered("-c", f"from training.benchmark.scale import _search; _search({scratch!r}, {count})")
        found, seconds = json.loads(Path(scratch, "found.json").read_text())
        disk = sum(path.stat().st_size for path in folder.iterdir())
        index.prepare()
        start = time.perf_counter()
        index.add([f"第{count}"])
        add_seconds = time.perf_counter() - start
    queries = _block(count // _BLOCK)[:_QUERIES]
    cosines = np.hstack([queries @ _block(number).T for number in range(count // _BLOCK)])
    nearest = [np.argpartition(each, -_TOP)[-_TOP:].tolist() for each in cosines]
    recalled = sum(len({*ours} & {*exact}) for ours, exact in zip(found, nearest, strict=True))
    return {
        "vectors": count,
        "recall_at_10": recalled / (_QUERIES * _TOP),
        "peak_mb": usage["peak_mb"],
        "disk_mb": round(disk / 1e6),
        "build_seconds": round(build_seconds, 1),
        "add_one_seconds": round(add_seconds, 3),
        "first_query_seconds": round(seconds[0], 2),
        "query_seconds": round(float(np.median(seconds)), 3),
    }
