"""Checks candidates a shard at a time, so that this too is shared out and resumes."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from xlsim_st.checks.checker import Checked, Checker
from xlsim_st.checks.consistency import Consistency
from xlsim_st.finding import Finding
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.shards import Shards, digest
from xlsim_st.segment import Segment, Text

PAIRS = 512  # in a shard


def _checked(line: dict[str, Any]) -> Checked:
    line["findings"] = [
        Finding(**each | {side: tuple(map(tuple, each[side])) for side in ("zh", "ug")})
        for each in line["findings"]
    ]
    return Checked(**line)


class Verdicts:
    def __init__(self, encoder: Encoder, shards: Shards, ignore: Collection[str] = ()) -> None:
        # One line with two candidates is not a source that was translated in two ways.
        self._checker = Checker(encoder, ignore={*ignore, Consistency.id})
        self._encoder, self._shards = encoder, shards
        judge = encoder.judge_file.read_bytes() if encoder.judge_file and encoder.judge_file.exists() else b""
        self._settings = [hashlib.sha256(judge).hexdigest(), repr(encoder.calibration), *sorted(ignore)]

    def of(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Checked]:
        def check(number: int) -> np.ndarray:
            segments = (
                Segment(Text(zh), Text(ug)) for zh, ug in pairs[number * PAIRS : (number + 1) * PAIRS]
            )
            lines = [result.line() for _, result in self._checker.results(segments)]
            return np.frombuffer(json.dumps(lines).encode(), np.uint8)

        key = digest(self._encoder, self._settings, *pairs)
        for shard in self._shards.map(key, -(-len(pairs) // PAIRS), check, "checking"):
            yield from map(_checked, json.loads(shard.tobytes()))
