"""A model's token states, kept on disk, since computing them is most of the work of training a judge."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from tqdm import tqdm

from xlsim_st.runtime.encoder import Encoder, Reading

_CHUNK = 384


class Readings:
    """A killed `fill` goes on where it stopped."""

    def __init__(self, folder: Path, encoder: Encoder, layers: Sequence[int]) -> None:
        self.encoder, self.layers = encoder, tuple(layers)
        folder.mkdir(parents=True, exist_ok=True)
        name = "-".join([encoder.fingerprint[:16], *map(str, layers)])
        self._db = sqlite3.connect(folder / f"{name}.sqlite", timeout=600)
        self._db.execute("PRAGMA page_size = 65536")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS readings (text TEXT PRIMARY KEY, vector, offsets, states)"
        )

    def __contains__(self, text: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM readings WHERE text = ?", [text]).fetchone())

    def fill(self, texts: Iterable[str]) -> None:
        missing = sorted((text for text in dict.fromkeys(texts) if text not in self), key=len)
        with tqdm(total=len(missing), desc="Reading", unit="sentence", delay=2, mininterval=5) as bar:
            for start in range(0, len(missing), _CHUNK):
                chunk = missing[start : start + _CHUNK]
                rows = [
                    (text, vector.tobytes(), offsets.tobytes(), states.astype(np.float16).tobytes())
                    for text, (vector, states, offsets) in zip(
                        chunk, self.encoder.read(chunk, self.layers), strict=True
                    )
                ]
                with self._db:
                    self._db.executemany("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?)", rows)
                bar.update(len(chunk))

    def __getitem__(self, text: str) -> Reading:
        query = "SELECT vector, offsets, states FROM readings WHERE text = ?"
        vector, offsets, states = self._db.execute(query, [text]).fetchone()
        offsets = np.frombuffer(offsets, np.int32).reshape(-1, 2)
        states = np.frombuffer(states, np.float16).reshape(len(self.layers), len(offsets), -1)
        return Reading(np.frombuffer(vector, np.float32), states.astype(np.float32), offsets)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()
