"""`xlsim_st.mine`: the vectors find candidates, and the checks read them."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from xlsim_st.checks.checker import Checked
from xlsim_st.finding import Finding
from xlsim_st.runtime import encoders
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.lengths import too_long
from xlsim_st.runtime.neighbours import Neighbours, nearest
from xlsim_st.runtime.shards import Shards, digest
from xlsim_st.tasks.arguments import lines
from xlsim_st.tasks.mine.margins import Link, choose
from xlsim_st.tasks.mine.verdicts import Verdicts
from xlsim_st.text.codes import find_codes
from xlsim_st.text.prepared import prepare
from xlsim_st.text.sides import chinese_first


@dataclass(frozen=True)
class MinedPair:
    """Two lines as they were given, their numbers from 1, and what `check` says of them."""

    zh: str
    ug: str
    zh_line: int
    ug_line: int
    score: float | None
    verdict: str
    reason: str | None
    findings: list[Finding]


class _Side:
    """The lines that can be paired, each as the model reads it. Copies would crowd out neighbours."""

    def __init__(self, given: Sequence[str], encoder: Encoder, name: str) -> None:
        first: dict[tuple[str, ...], int] = {}
        for at, line in enumerate(given):
            if any(map(str.isalpha, text := prepare(line, uyghur=name == "Uyghur").text.strip())):
                first.setdefault((text, *(line[code.start : code.end] for code in find_codes(line))), at)
        keys = list(first)
        if left_out := [first.pop(keys[at]) + 1 for at in too_long([key[0] for key in keys], encoder)]:
            warnings.warn(
                f"left out {len(left_out)} {name} line(s) longer than the model's {encoder.max_tokens} "
                f"tokens, from line {min(left_out)}: put one sentence on a line",
                stacklevel=2,
            )
        self.texts, self.places = [key[0] for key in first], list(first.values())
        self.lines = [given[at] for at in self.places]


class Miner:
    """Two lists of lines with their neighbours found. It checks a candidate once, whatever the thresholds."""

    def __init__(
        self,
        zh: Sequence[str],
        ug: Sequence[str],
        encoder: Encoder,
        shards: Shards | None = None,
        ignore: Collection[str] = (),
    ) -> None:
        shards = shards or Shards()
        self._verdicts, self.default_threshold = Verdicts(encoder, shards, ignore), encoder.calibration.margin
        self._zh, self._ug = _Side(zh, encoder, "Chinese"), _Side(ug, encoder, "Uyghur")
        self._checked: dict[Link, Checked] = {}
        self._neighbours: Neighbours | None = None
        if self._zh.texts and self._ug.texts:
            # In a short list the neighbours' cosines are near zero, which would give any pair a large ratio.
            floor, texts = max(encoder.calibration.related, 0.05), (self._zh.texts, self._ug.texts)
            zh_vectors, ug_vectors = (shards.embed(each, encoder) for each in texts)
            self._neighbours = nearest(zh_vectors, ug_vectors, floor, shards, digest(encoder, *texts))

    def _is_copy(self, link: Link) -> bool:
        zh, ug = link
        return self._zh.texts[zh] == self._ug.texts[ug] or self._zh.lines[zh] == self._ug.lines[ug]

    def _passing(self, links: list[Link]) -> list[bool]:
        new = [link for link in links if link not in self._checked and not self._is_copy(link)]
        results = self._verdicts.of([(self._zh.lines[zh], self._ug.lines[ug]) for zh, ug in new])
        self._checked.update(zip(new, results, strict=True))
        return [link in self._checked and self._checked[link].verdict == "match" for link in links]

    def pairs(self, threshold: float | None = None) -> list[MinedPair]:
        """One-to-one pairs whose margin reaches `threshold`, refused ones too, in the Chinese order."""
        threshold = self.default_threshold if threshold is None else threshold
        found = []
        for zh, ug in sorted(choose(self._neighbours, threshold, self._passing) if self._neighbours else ()):
            if each := self._checked.get((zh, ug)):
                numbers = self._zh.places[zh] + 1, self._ug.places[ug] + 1
                found.append(
                    MinedPair(
                        each.zh, each.ug, *numbers, each.score, each.verdict, each.reason, each.findings
                    )
                )
        return found


def mine(
    zh: str | Iterable[str],
    ug: str | Iterable[str],
    model: Any = "base",
    *,
    threshold: float | None = None,
    all: bool = False,
    backend: str | None = None,
    device: str | None = None,
) -> list[MinedPair]:
    """Find the translations, one to one, among two unordered lists of sentences.

    Each result has `zh`, `ug`, `zh_line`, `ug_line` (from 1), `score`, `verdict`, `reason` and `findings`.
    Only pairs that pass the checks are returned, unless `all` is set. `threshold` is the least ratio margin,
    by default the model's own. `model` is what `load` takes or returns.
    """
    sides = chinese_first(lines(zh, "zh"), lines(ug, "ug"))
    pairs = Miner(*sides, encoders.open_encoder(model, device=device, backend=backend)).pairs(threshold)
    return [pair for pair in pairs if all or pair.verdict == "match"]
