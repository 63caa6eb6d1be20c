"""`xlsim serve` under load: its throughput, the cost of a search, and its memory."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from hub_card.dataset.files import read_table
from hub_card.dataset.written import written_records
from training.benchmark.scale import short_pairs
from training.benchmark.sets import FOLDER
from training.benchmark.speed import processor
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.tasks.check import check
from xlsim_st.tasks.search import Index

CLIENTS = 16
_TURNS, _READINGS = 3, 5
_PHRASES = re.compile("[，,،] ?")

Request = tuple[str, dict[str, Any]]
Pairs = Sequence[tuple[str, str]]


class Sizes(NamedTuple):
    pairs: int = 120  # in one turn
    rows: int = 100_000
    queries: int = 100
    requests: int = 10_000


class _Server:
    def __init__(self, port: int, pid: int) -> None:
        self._port, self._pid = port, pid
        self.statuses: list[int] = []

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", self._port, timeout=120))

    def post(self, connection: HTTPConnection, path: str, body: dict[str, Any]) -> None:
        connection.request("POST", path, json.dumps(body).encode())
        (response := connection.getresponse()).read()
        self.statuses.append(response.status)

    def load(self, requests: Sequence[Request]) -> None:
        """Each client sends the next request as soon as its last is answered."""
        waiting = iter(requests)

        def client(_: int) -> None:
            with self.connect() as connection:
                for request in waiting:
                    self.post(connection, *request)

        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(client, range(CLIENTS)))

    def resident_mb(self) -> int:
        status = Path(f"/proc/{self._pid}/status").read_text()
        return round(int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6)


@contextmanager
def _serving(model: str, index: Path) -> Iterator[_Server]:
    options = ["--model", model, "--backend", "onnx", "--index", str(index), "--data", str(index.parent)]
    command, log = (
        [sys.executable, "-m", "xlsim_st", "serve", "--port", "0", *options],
        index.with_name("log"),
    )
    with log.open("wb") as file, subprocess.Popen(command, stderr=file) as process:
        try:
            while not (found := re.search(rb"http://127\.0\.0\.1:(\d+) ", log.read_bytes())):
                if process.poll() is not None:
                    raise RuntimeError(f"xlsim serve did not start: {log.read_text(encoding='utf-8')}")
                time.sleep(0.1)
            yield _Server(int(found[1]), process.pid)
        finally:
            process.terminate()


class _Summing(Encoder):
    """Stands in for a model while an index is built: a text's vector is the sum of its phrases'."""

    def __init__(self, model: Encoder) -> None:
        self._model = model
        self.name, self.dimension, self.max_tokens = model.name, model.dimension, model.max_tokens
        self._known: dict[str, np.ndarray] = {}

    @property
    def fingerprint(self) -> str:
        return self._model.fingerprint

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return [1] * len(texts)

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        phrases = [_PHRASES.split(text) for text in texts]
        new = list({phrase for each in phrases for phrase in each} - self._known.keys())
        self._known.update(zip(new, self._model(new), strict=True))
        return np.array([sum(self._known[phrase] for phrase in each) for each in phrases])


def _seconds(call: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def _checking(pair: tuple[str, str]) -> Request:
    return "/check", {"pairs": [pair]}


def _embedding(text: str) -> Request:
    return "/v1/embeddings", {"input": text, "encoding_format": "base64"}


def _searching(text: str) -> Request:
    return "/search", {"query": text}


def _throughput(
    server: _Server, items: Sequence[Any], batch: Callable[[Any], object], request: Callable[[Any], Request]
) -> dict[str, float]:
    """Items a second. The first few only warm both sides up."""
    batch(items[:CLIENTS])
    server.load([*map(request, items[:CLIENTS])])
    turns = [items[CLIENTS + turn :: _TURNS] for turn in range(_TURNS)]
    seconds = [(_seconds(batch, each), _seconds(server.load, [*map(request, each)])) for each in turns]
    rates = (len(items) - CLIENTS) / np.sum(seconds, axis=0)
    return dict(zip(("batch", "served"), rates.round(1).tolist(), strict=True))


def _search(server: _Server, index: Index, encoder: Encoder, count: int) -> dict[str, dict[str, float]]:
    """Median milliseconds for one query at a time."""
    rows = read_table(FOLDER / "faq.test.tsv")
    queries = [row[name] for row in rows for name in ("zh_query", "ug_query")][:count]
    index.prepare()
    local = [(_seconds(encoder, [query]), _seconds(index.search, query)) for query in queries]
    with server.connect() as connection:
        post = partial(server.post, connection)
        served = [(_seconds(post, *_embedding(each)), _seconds(post, *_searching(each))) for each in queries]
    return {
        name: {
            key: round(1000 * median(each[at] for each in times), 1)
            for at, key in enumerate(("encode", "search"))
        }
        for name, times in (("python", local), ("http", served))
    }


def _memory(server: _Server, pairs: Pairs) -> dict[str, int]:
    """Resident megabytes, by the number of requests answered."""

    def request(number: int, zh: str, ug: str) -> Request:
        zh, ug = (f"{_PHRASES.split(side)[0]} {number}" for side in (zh, ug))
        text = (zh, ug)[number // 4 % 2]
        reranking = "/rerank", {"query": zh, "texts": [ug]}
        return (_checking((zh, ug)), _embedding(text), _searching(text), reranking)[number % 4]

    requests, step = [request(number, *pair) for number, pair in enumerate(pairs)], len(pairs) // _READINGS
    sizes = {"0": server.resident_mb()}
    for end in range(step, len(pairs) + 1, step):
        server.load(requests[end - step : end])
        sizes[str(end)] = server.resident_mb()
    return sizes


def measure(model: str, work_dir: Path, sizes: Sizes) -> dict[str, Any]:
    encoder = open_encoder(model, backend="onnx")
    written = [(record.zh, record.ug) for record in written_records() if record.source == "xlsim/everyday"]
    pairs = written[: CLIENTS + _TURNS * sizes.pairs]
    short = short_pairs(sizes.rows + sizes.requests)
    rows = [pair[number % 2] for number, pair in enumerate(short[: sizes.rows])]
    work_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work_dir.resolve()) as scratch:
        Index(folder := Path(scratch, "index"), _Summing(encoder)).add(rows)
        index = Index(folder, encoder)
        with _serving(model, folder) as server:
            sentences = [text for pair in pairs for text in pair]
            return {
                "processor": processor(),
                "clients": CLIENTS,
                "throughput": {
                    "check": _throughput(server, pairs, partial(check, model=encoder), _checking),
                    "embeddings": _throughput(server, sentences, encoder, _embedding),
                },
                "rows": len(index),
                "search_ms": _search(server, index, encoder, sizes.queries),
                "resident_mb": _memory(server, short[sizes.rows :]),
                "requests": len(server.statuses),
                "errors": sum(status != 200 for status in server.statuses),
            }
