"""Takes out the heads and neurons that the sentence vector misses least, and lets the rest stand in for them.

A unit's worth is the part of its output that the other units of its block cannot predict, weighed by how far
a change of the block's output moves the vector. What they can predict, they are made to supply.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import torch
from sentence_transformers.util import batch_to_device
from tqdm import tqdm

from xlsim_st.fit.forward import embed_features
from xlsim_st.models import units
from xlsim_st.models.delta import Delta

_BATCH, _ROUNDS = 64, 12
_DAMPING = 0.02  # spares the neurons of words that the sample lacks
_FEWEST = 1 / 12  # of a block's units


@dataclass
class _Block:
    name: str  # of its kept units, in a delta
    reader: str
    weight: torch.Tensor
    size: int  # channels in a unit
    cost: int  # multiplications for each unit and token

    def __post_init__(self) -> None:
        outputs, inputs = self.weight.shape
        self.moments = torch.zeros(inputs + 1, inputs + 1)  # of the reader's input, with a constant 1
        self.sensitivity = torch.zeros(outputs, outputs)
        self.kept = np.arange(inputs // self.size)

    def watch(self, layer: Any, given: tuple[torch.Tensor], output: torch.Tensor) -> None:
        output.register_hook(partial(self._add, given[0].detach()))

    def _add(self, inputs: torch.Tensor, slopes: torch.Tensor) -> None:
        inputs, slopes = inputs.float().cpu(), slopes.float().cpu()
        rows = torch.nn.functional.pad(inputs, (0, 1), value=1) * slopes.norm(dim=1, keepdim=True).sqrt()
        self.moments.addmm_(rows.T, rows)
        self.sensitivity.addmm_(slopes.T, slopes)

    def settle(self) -> None:
        self.mean = self.moments[-1, :-1] / self.moments[-1, -1]
        self.spread = self.moments[:-1, :-1] / self.moments[-1, -1] - self.mean.outer(self.mean)
        self.spread.diagonal().add_(_DAMPING * self.spread.diagonal().mean())

    def _refitted(self) -> tuple[np.ndarray, torch.Tensor, torch.Tensor]:
        """The kept channels, their covariance's inverse, and the weight that best does without the rest."""
        kept = units.channels(self.kept, self.size)
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(self.spread[kept][:, kept]))
        return kept, inverse, self.weight @ self.spread[:, kept] @ inverse

    def worth(self) -> np.ndarray:
        """Of each kept unit, for each multiplication that it costs."""
        _, inverse, weight = self._refitted()
        shape = len(self.kept), self.size
        own = inverse.reshape(*shape, *shape).diagonal(dim1=0, dim2=2).permute(2, 0, 1)
        felt, plain = ((x.T.unflatten(0, shape)) for x in (self.sensitivity @ weight, weight))
        found = (torch.linalg.solve(own, felt) * plain).sum((1, 2)) / self.cost
        found[found.topk(max(round(_FEWEST * len(self.mean) / self.size), 1)).indices] = torch.inf
        return found.numpy()

    def repair(self, rank: int) -> dict[str, np.ndarray]:
        """The part of the refitted weight's change that the vector feels most."""
        kept, _, weight = self._refitted()
        change = weight - self.weight[:, kept]
        floor = _DAMPING * self.sensitivity.diagonal().mean() * torch.eye(len(change))
        root = torch.linalg.cholesky(self.sensitivity + floor)
        felt = root.T @ change
        turn = torch.linalg.eigh(felt @ self.spread[kept][:, kept] @ felt.T).eigenvectors[:, -rank:]
        up, down = torch.linalg.solve(root.T, turn), turn.T @ felt
        even = (down.norm(dim=1) / up.norm(dim=0)).clamp(min=1e-12).sqrt()  # for half precision
        up, down = up * even, down / even[:, None]
        shift = self.weight @ self.mean - (self.weight[:, kept] + up @ down) @ self.mean[kept]
        parts = {"up": up, "down": down, "shift": shift}
        return {self.name: self.kept.astype(np.int16)} | {
            f"{self.reader}.{k}": x.numpy() for k, x in parts.items()
        }


def observed(model: Any, texts: Sequence[str]) -> list[_Block]:
    """`model` is from `lean_model`, with adapters that have learnt nothing, and gives unit vectors."""
    bert, blocks = model.transformers_model, []
    config = bert.config.to_dict()
    for layer, kind in [*units.blocks(config)][:-1]:
        feeders, reader = units.BLOCKS[kind]
        dense, size = bert.get_submodule(f"{layer}.{reader}"), units.unit_size(config, kind)
        cost = (len(feeders) + 1) * size * config["hidden_size"]
        blocks.append(_Block(f"{layer}.{kind}", f"{layer}.{reader}", dense.layer.weight.cpu(), size, cost))
        dense.register_forward_hook(blocks[-1].watch)
    model.eval()
    for start in tqdm(range(0, len(texts), _BATCH), desc="Weighing heads and neurons"):
        features = batch_to_device(model.preprocess(list(texts[start : start + _BATCH])), model.device)
        lengths = features["attention_mask"].sum(1, keepdim=True)
        vectors = embed_features(model, features)
        (vectors * torch.randn_like(vectors) * lengths.sqrt()).sum().backward()
    for block in blocks:
        block.settle()
    return blocks


def pruned(start: Delta, blocks: Sequence[_Block], share: float, rank: int) -> Delta:
    """With `share` of the blocks' multiplications left, and a repair of `rank` for each."""
    whole = sum(block.cost * len(block.kept) for block in blocks)
    for turn in range(1, _ROUNDS + 1):
        worths = [block.worth() for block in blocks]
        costs = np.repeat([block.cost for block in blocks], list(map(len, worths)))
        order = np.argsort(-np.concatenate(worths))
        stays = np.zeros(len(order), bool)
        stays[order] = costs[order].cumsum() <= whole * share ** (turn / _ROUNDS)
        for block, own in zip(blocks, np.split(stays, np.cumsum(list(map(len, worths)))[:-1]), strict=True):
            block.kept = block.kept[own]
    repairs = {name: x for block in blocks for name, x in block.repair(rank).items()}
    return replace(start, tensors=start.tensors | repairs)
