"""Fits the judge's network."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch.nn.functional import binary_cross_entropy_with_logits as entropy
from torch.nn.functional import dropout
from tqdm import tqdm

from xlsim_st.atomic import staged
from xlsim_st.fit.judge.cases import Sample
from xlsim_st.runtime.judge import network
from xlsim_st.runtime.judge.tokens import LINKS

_STEP_TOKENS, _WARM_UP, _AVERAGING, _SAVE_STEPS = 1800, 0.03, 0.995, 500
_TOKEN_LOSS, _WRONG_WEIGHT = 0.25, 4.0


class Schedule(NamedTuple):
    epochs: int
    rate: float
    decay: float = 0.4
    dropout: float = 0.3
    seed: int = 0


def fresh_weights(views: int, width: int, seed: int = 0) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(seed)
    weights = {
        name: rng.normal(size=shape) * 0.6 / shape[0] ** 0.5 if name.endswith("weight") else np.zeros(shape)
        for name, shape in network.shapes(views, width).items()
    }
    weights["scale"] += 1
    weights["pull"] += 0.5
    weights["align"][:, 0, 0] = [1.5 / views] * views + [0.15] * LINKS
    weights["tokens.bias"] -= 3
    weights["pair.bias"] += 2
    return {name: x.astype(np.float32) for name, x in weights.items()}


def _plan(samples: Sequence[Sample], epochs: int, rng: random.Random) -> list[list[Sample]]:
    """Batches of like length."""
    plan = []
    for _ in range(epochs):
        batches: list[list[Sample]] = [[]]
        for sample in sorted(samples, key=lambda each: _size(each) * rng.uniform(0.85, 1.15)):
            if len(batches[-1]) * (_size(sample) + 10) > _STEP_TOKENS:
                batches.append([])
            batches[-1].append(sample)
        plan += rng.sample(batches, len(batches))
    return plan


def _size(sample: Sample) -> int:
    return sum(sample.inputs[2].shape[1:])


def _loss(weights: dict[str, Any], samples: Sequence[Sample], noise: float) -> torch.Tensor:
    zh, ug, links = network.batch([sample.inputs for sample in samples])
    sides = [network.Side(*map(torch.from_numpy, side)) for side in (zh, ug)]

    def dropped(x: torch.Tensor) -> torch.Tensor:
        """One draw for all of a sentence's tokens, which is quicker."""
        return x * dropout(torch.ones_like(x[:, :1]), noise)

    found = network.scores(torch, weights, sides[0], sides[1], torch.from_numpy(links), dropped)
    false = torch.tensor([float(not sample.case.true) for sample in samples])
    losses = entropy(found.pair, false, reduction="none")
    for at, logits in enumerate((found.zh, found.ug)):
        labels, counted = np.zeros((2, *logits.shape), dtype=np.float32)
        for row, sample in enumerate(samples):
            if sample.labels:
                own = sample.labels[at]
                labels[row, : len(own)] = own
                # A long wrong stretch counts little more than one wrong word.
                share = own[:, 0] / max(own[:, 0].sum() / 2, 1) ** 0.7
                counted[row, : len(own)] = np.column_stack([1 - own[:, 0] + _WRONG_WEIGHT * share, share])
        by_token = entropy(logits, torch.from_numpy(labels), torch.from_numpy(counted), reduction="none")
        losses = losses + _TOKEN_LOSS * by_token.sum((1, 2))
    return (losses * torch.tensor([sample.case.weight for sample in samples])).sum() / 30


def train(
    start: dict[str, np.ndarray],
    samples: Sequence[Sample],
    schedule: Schedule,
    checkpoint: Path | None = None,
    watch: Callable[[dict[str, np.ndarray]], None] = lambda weights: None,
) -> dict[str, np.ndarray]:
    """A running mean of the weights, which `watch` sees after each epoch. It goes on from `checkpoint`."""
    weights = {name: torch.tensor(x, requires_grad=True) for name, x in start.items()}
    mean = {name: torch.tensor(x) for name, x in start.items()}
    matrices = [x for name, x in weights.items() if name.endswith("weight")]
    others = [x for name, x in weights.items() if not name.endswith("weight")]
    groups = [{"params": matrices, "weight_decay": schedule.decay}, {"params": others, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    for x in weights.values():
        optimizer.state[x] = {
            "step": torch.zeros(()),
            "exp_avg": torch.zeros_like(x),
            "exp_avg_sq": torch.zeros_like(x),
        }
    state = {
        f"{name}/{part}": tensor
        for name, x in weights.items()
        for part, tensor in {"weights": x.data, "mean": mean[name], **optimizer.state[x]}.items()
    }
    if checkpoint and checkpoint.exists():
        for name, tensor in load_file(checkpoint).items():
            state[name].copy_(tensor)
    plan = _plan(samples, schedule.epochs, random.Random(schedule.seed))
    for step in tqdm(range(int(state["pull/step"]), len(plan)), desc="Judge", delay=2, mininterval=5):
        torch.manual_seed(schedule.seed * len(plan) + step)
        for group in optimizer.param_groups:
            group["lr"] = schedule.rate * min((step + 1) / (_WARM_UP * len(plan)), 1 - step / len(plan))
        optimizer.zero_grad()
        _loss(weights, plan[step], schedule.dropout).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 3.0, foreach=True)
        optimizer.step()
        for name, x in weights.items():
            mean[name].lerp_(x.detach(), max(1 - _AVERAGING, 5 / (step + 5)))
        if checkpoint and ((step + 1) % _SAVE_STEPS == 0 or step + 1 == len(plan)):
            with staged(checkpoint) as draft:
                save_file(state, draft)
        if (step + 1) % max(len(plan) // schedule.epochs, 1) == 0:
            watch({name: x.numpy() for name, x in mean.items()})
    return {name: x.numpy() for name, x in mean.items()}
