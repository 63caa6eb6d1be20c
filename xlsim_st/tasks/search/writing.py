"""Carries out a plan: embeds the texts that are new, and commits."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from xlsim_st.models import shipped
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.shards import Shards
from xlsim_st.store.entry import Entry
from xlsim_st.store.folder import Embedded, Folder
from xlsim_st.store.rows import Rows
from xlsim_st.store.vector_file import Block, Unusable
from xlsim_st.store.vectors import Vectors
from xlsim_st.tasks.search.parts import fingerprint, parts
from xlsim_st.tasks.search.plan import Changes, Plan
from xlsim_st.text.search_terms import terms


def _numbered(plan: Plan, last: int) -> tuple[set[int], dict[int, Entry]]:
    """The rows to remove and to write. One that has the texts of a removed row keeps its vectors."""
    free = defaultdict(list)
    for number, old in plan.removed.items():
        if old:
            free[old.texts].append(number)
    written = dict(plan.rehomed)
    for entry in plan.added:
        if numbers := free.get(entry.texts):
            written[numbers.pop()] = entry
        else:
            written[last := last + 1] = entry
    return plan.removed.keys() - written.keys(), written


def _labelled(labels: np.ndarray, blocks: Sequence[np.ndarray]) -> Iterator[Block]:
    start = 0
    for block in blocks:
        yield labels[start : start + len(block)], block
        start += len(block)


def _embedded(
    entries: dict[int, Entry], onto: Vectors | None, encoder: Encoder, model: str, shards: Shards
) -> Embedded:
    cut = list(parts(sorted(entries.items()), encoder))
    blocks = _labelled(
        np.array([part.label for part in cut]), shards.embed([part.text for part in cut], encoder)
    )
    words = ((part.label, " ".join(chain(*terms(part.words)))) for part in cut)
    return Embedded(model, fingerprint(encoder), len(cut), blocks, words, onto)


def _model_name(model: object) -> str:
    """What opens `model` again from any working folder. A model in memory has no such name."""
    if isinstance(model, Encoder) and (model.name in shipped.NAMES or os.path.isdir(model.name)):
        model = model.name
    if not isinstance(model, str | Path):
        return ""
    return str(Path(model).resolve() if model not in shipped.NAMES and os.path.exists(model) else model)


class Writer:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._verified = False

    def _planned(self, rows: Rows, planner: Callable[[Rows], Plan]) -> Plan:
        """The first write reads every row, and goes ahead only if it replaces those that are damaged."""
        rows.require_all()
        damaged = [] if self._verified else rows.damaged()
        plan = planner(rows)
        if left := [number for number in damaged if number not in plan.removed]:
            raise rows.damage(left[0])
        return plan

    def remove(self, planner: Callable[[Rows], Plan]) -> Changes:
        """Needs no model."""
        self._folder.require()
        with self._folder.lock():
            with self._folder.reading() as rows:
                rows.require_all()
                plan = planner(rows)
            self._folder.commit(rows.settings, plan.removed, {}, None)
        return plan.changes(rows.settings.rows)

    def write(
        self,
        planner: Callable[[Rows], Plan],
        open_encoder: Callable[[], Encoder],
        model: object,
        shards: Shards,
    ) -> Changes:
        """Embeds every row again if the stored vectors cannot be used."""
        with shards.holding(self._folder.lock()):
            with self._folder.reading() as rows:
                plan, before = self._planned(rows, planner), rows.settings
            removed, written = _numbered(plan, before.last_row)
            encoder = open_encoder()
            with self._folder.reading() as rows:
                try:
                    onto = self._folder.vectors(rows, fingerprint(encoder))
                    pending = {number: row for number, row in written.items() if number > before.last_row}
                except Unusable as why:
                    onto, pending = None, dict(rows.all(but=removed | written.keys())) | written
                    if count := before.rows - len(removed):
                        message = f"the vectors of {self._folder.path} {why}: re-embedding {count} row(s)"
                        warnings.warn(message, stacklevel=2)
            name = _model_name(model) or (before.model if before.fingerprint == encoder.fingerprint else "")
            new = _embedded(pending, onto, encoder, name, shards)
            if shards.leads and (removed or written or not onto or name != before.model):
                self._folder.commit(before, removed, written, new)
            self._verified = True
        return plan.changes(before.rows)
