"""What one trained model predicts: by its own head, by cosine, and with or without whitening."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from training.paper.cells import Result
from training.paper.data import Row, Splits
from training.paper.epochs import labels_of
from training.paper.samples import SAMPLES, Sample
from xlsim_st.fit.evaluator import best_threshold
from xlsim_st.modules.whitening import Whitening

HELD_OUT = ("validation", "test")
STRONGEST = (4, 16, 64, 256)  # how many whitened directions a head may be left with
Vectors = tuple[torch.Tensor, torch.Tensor]
Embed = Callable[[list[str]], torch.Tensor]


class Head(Protocol):
    def fuse(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor: ...

    def logits(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor: ...


def embed_sides(embed: Embed, rows: Sequence[Row | Sample]) -> Vectors:
    place = {
        text: at for at, text in enumerate(dict.fromkeys(text for row in rows for text in (row.zh, row.ug)))
    }
    vectors = embed(list(place))
    return vectors[[place[row.zh] for row in rows]], vectors[[place[row.ug] for row in rows]]


def digits(values: Any) -> str:
    """Labels or predictions, compactly."""
    return "".join(str(int(value)) for value in values.tolist())


def truth(splits: Splits) -> Result:
    return {
        s: {"labels": digits(labels_of(splits[s])), "groups": [r.group for r in splits[s]]} for s in HELD_OUT
    }


def _by_new_head(head: Head, vectors: dict[str, Vectors], splits: Splits) -> dict[str, str]:
    """Fit the head's linear layer afresh on fixed vectors, with the penalty that validates best."""
    inputs = {split: head.fuse(*vectors[split]).cpu().numpy() for split in splits}
    centre, size = inputs["train"].mean(0), np.sqrt(inputs["train"].var(0).sum()) + 1e-12
    data = {s: ((inputs[s] - centre) / size, labels_of(splits[s]).numpy()) for s in splits}
    fits = [LogisticRegression(C=c, max_iter=500).fit(*data["train"]) for c in (0.1, 1, 10, 100)]
    best = max(fits, key=lambda fit: fit.score(*data["validation"]))
    return {split: digits(best.predict(data[split][0])) for split in HELD_OUT}


def _by_strongest(head: Head, whitened: dict[str, Vectors], splits: Splits) -> dict[str, str]:
    """The same on as many of the strongest directions as validates best."""
    labels = digits(labels_of(splits["validation"]))
    tries = [
        _by_new_head(head, {s: (u[:, :size], v[:, :size]) for s, (u, v) in whitened.items()}, splits)
        for size in STRONGEST
    ]
    return max(tries, key=lambda found: sum(map(str.__eq__, found["validation"], labels)))


def _by_cosine(vectors: dict[str, Vectors], splits: Splits) -> dict[str, str]:
    cosines = {
        s: torch.cosine_similarity(*(side.cpu().double() for side in vectors[s])).numpy() for s in HELD_OUT
    }
    threshold = best_threshold(cosines["validation"], labels_of(splits["validation"]).numpy())
    return {split: digits(cosines[split] >= threshold) for split in HELD_OUT}


@torch.no_grad()
def read_model(embed: Embed, head: Head, splits: Splits, whiten: bool, strongest: bool = False) -> Result:
    vectors = {split: embed_sides(embed, splits[split]) for split in (splits if whiten else HELD_OUT)}
    vectors["samples"] = embed_sides(embed, SAMPLES)
    readings = {"head": {split: digits(head.logits(*vectors[split]).argmax(1)) for split in HELD_OUT}}
    samples = {"head": torch.cosine_similarity(*vectors["samples"]).tolist()}
    if whiten:
        u = vectors["train"][0]
        whitening = Whitening(u.shape[1]).fit(vectors["train"]).to(u.device)
        whitened = {
            name: tuple(whitening({"sentence_embedding": side})["sentence_embedding"] for side in sides)
            for name, sides in vectors.items()
        }
        readings["refitted"] = _by_new_head(head, vectors, splits)
        readings["whitened"] = _by_new_head(head, whitened, splits)
        if strongest:
            readings["strongest"] = _by_strongest(head, whitened, splits)
        readings["cosine"] = _by_cosine(vectors, splits)
        readings["whitened_cosine"] = _by_cosine(whitened, splits)
        samples["whitened"] = torch.cosine_similarity(*whitened["samples"]).tolist()
    distances = [float(f"{value:.5g}") for value in torch.sub(*vectors["test"]).abs().sum(1).tolist()]
    return {"truth": truth(splits), "readings": readings, "samples": samples, "l1": distances}
