"""Runs cells and keeps each one's result in a folder, so that a stopped study goes on where it was."""

import hashlib
import json
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from safetensors.torch import load_file, save_file
from transformers import set_seed

from training.paper import word_vectors
from training.paper.baselines import BASELINES, run_baseline
from training.paper.cells import Cell, Result
from training.paper.corruptions import grammar_splits
from training.paper.data import Data
from training.paper.encoder import build_encoder, run_encoder
from training.paper.epochs import trained_weights
from training.paper.probe import answer_head, run_probe
from training.paper.samples import SAMPLES
from training.paper.scales import Scale
from training.paper.store import Store, machine
from training.paper.top_layers import States
from training.tiny import tiny_backbone
from xlsim_st.atomic import staged
from xlsim_st.text.prefix_rules import DEFAULT_RULES


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass
class Study:
    scale: Scale
    data: Data
    store: Store
    grammatical: Callable[[], Iterable[str]]  # Uyghur sentences for the probe, fetched only if it is run
    vector_files: Sequence[Path] = ()
    states: States = field(default_factory=dict)

    def __post_init__(self) -> None:
        pairs = json.dumps([self.data.configs, self.data.parallel]).encode()
        self.store.begin(
            {
                "scale": asdict(self.scale),
                "data": self.data.description,
                "sizes": {c: {s: len(rows) for s, rows in v.items()} for c, v in self.data.configs.items()},
                "pairs": hashlib.sha256(pairs).hexdigest(),
                "prefix rules": _digest(DEFAULT_RULES),
                "word vectors": [_digest(path) for path in self.vector_files],
            }
        )

    @cached_property
    def backbone(self) -> str:
        return self.scale.backbone or str(tiny_backbone(self.store.folder / "backbone"))

    @cached_property
    def vectors(self) -> word_vectors.WordVectors:
        texts = [text for rows in self.data.configs["paper"].values() for row in rows for text in row[:2]]
        texts += [text for sample in SAMPLES for text in sample[:3]]
        wanted = {word for text in texts for word in word_vectors.words(text)}
        own = self.store.folder / "words.vec"
        if not self.vector_files and not own.exists():
            with staged(own) as draft:
                word_vectors.train_vectors(self.data.parallel, wanted, self.scale.word_vector_size, draft)
        return word_vectors.read_vectors(self.vector_files or [own], wanted)

    def run(self, cell: Cell) -> None:
        """Run `cell` unless it is done, or needs a config that the data lacks."""
        if cell.config in self.data.configs and self.store.result(cell) is None:
            if cell.model == "probe" and not self._weights(cell).exists():
                self._run(cell.but(model="encoder"))
            self._run(cell)

    def _run(self, cell: Cell) -> None:
        print(f"Running {cell.name}", file=sys.stderr, flush=True)
        start = time.monotonic()
        set_seed(cell.seed)
        result = self._result(cell)
        self.store.save(cell, result | {"seconds": time.monotonic() - start, "machine": machine()})

    def _weights(self, cell: Cell) -> Path:
        return self.store.folder / "weights" / f"{cell.features}.safetensors"

    def _result(self, cell: Cell) -> Result:
        splits = self.data.configs[cell.config]
        if cell.model == "word2vec":
            return word_vectors.sample_cosines(self.vectors)
        if cell.model in BASELINES:
            return run_baseline(cell, self.scale, self.vectors, splits)
        if cell.model == "probe":
            splits = grammar_splits(self.grammatical(), self.scale.probe_sentences)
            model = build_encoder(Cell(layer="last"), self.scale, self.backbone, self.states)
            model[0].load_state_dict(load_file(self._weights(cell)), strict=False)
            return run_probe(self.scale, model, answer_head(self.backbone, model.tokenizer), splits)
        model = build_encoder(cell, self.scale, self.backbone, self.states)
        result = run_encoder(cell, self.scale, model, splits)
        if cell == Cell(features=cell.features, head="diff"):  # the probe starts from these
            with staged(self._weights(cell)) as draft:
                save_file(trained_weights(model[0]), draft)
        return result
