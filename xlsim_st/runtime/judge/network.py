"""The judge's arithmetic, written once for NumPy, which runs it, and for torch, which trains it.

Each token is softly aligned with the other side, and described by how well it is answered there. Three rounds
then pass those descriptions among its neighbours, its word, its clause and its counterpart.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from xlsim_st.runtime.judge.tokens import FLAGS, LINKS, Tokens

Array = Any  # of NumPy or of torch
Weights = Mapping[str, Array]
HIDDEN, MESSAGE, COMPARED, ROUNDS = 64, 24, 128, 3
_NEIGHBOURHOODS, _REACH, _OUT = 6, 3.0, 1e4


class Side(NamedTuple):
    """A padded batch."""

    views: Array  # [pair, view, token, width]
    flags: Array  # [pair, token, FLAGS + 3]
    mask: Array  # [pair, token, 1]
    around: Array  # [pair, neighbourhood, token, token]: means over the tokens near each


class Scores(NamedTuple):
    """Log odds. A token has two: that it is wrong, and that nothing on the other side stands in its place."""

    pair: Array
    zh: Array  # [pair, token, 2]
    ug: Array


def shapes(views: int, width: int) -> dict[str, tuple[int, ...]]:
    """Of the trained weights."""
    channels = views + LINKS
    described = 3 * FLAGS + 3 + 4 * channels + 11
    found: dict[str, tuple[int, ...]] = {"scale": (views, 1, width), "align": (channels, 1, 1), "pull": (1,)}
    layers = {"tokens": (HIDDEN, 2), "pair": (2 * HIDDEN, 1)}
    for side in "zh", "ug":
        layers |= {
            f"{side}.described": (described, HIDDEN),
            f"{side}.own": (views * min(width, COMPARED), MESSAGE),
        }
        layers |= {f"{side}.first": (HIDDEN + 4 * MESSAGE, HIDDEN)}
    layers["compared"] = (views * min(width, COMPARED), 2 * MESSAGE)
    for number in range(ROUNDS):
        layers[f"{number}.send"] = (HIDDEN, MESSAGE)
        layers[f"{number}.take"] = (HIDDEN + (_NEIGHBOURHOODS + 1) * MESSAGE, HIDDEN)
    for name, shape in layers.items():
        found |= {f"{name}.weight": shape, f"{name}.bias": shape[1:]}
    return found


def _side(sides: Sequence[Tokens], others: Sequence[Tokens]) -> Side:
    count, longest = len(sides), max(len(side.words) for side in sides)
    views = np.zeros((count, len(sides[0].views), longest, sides[0].views.shape[-1]), dtype=np.float32)
    flags = np.zeros((count, longest, FLAGS + 3), dtype=np.float32)
    groups = np.full((count, 2, longest), -1)
    places = np.arange(longest)
    for at, (side, other) in enumerate(zip(sides, others, strict=True)):
        size = len(side.words)
        views[at, :, :size], flags[at, :size, :FLAGS] = side.views, side.flags
        flags[at, :size, -3:-1] = np.log(size) - 3, np.log(len(other.words)) - 3
        flags[at, :size, -1] = (places[:size] + 0.5) / size
        groups[at, :, :size] = side.words, side.clauses
    mask = (groups[:, 0, :, None] >= 0).astype(np.float32)
    step = places[None] - places[:, None]
    fading = np.exp(-abs(step) / _REACH) * (abs(step) < 4 * _REACH)
    around = np.empty((count, _NEIGHBOURHOODS, longest, longest), dtype=np.float32)
    around[:, :4] = np.stack([step == -1, step == 1, fading * (step < 0), fading * (step > 0)])
    around[:, 4:] = groups[..., None] == groups[:, :, None]
    around *= mask.swapaxes(1, 2)[:, None]
    return Side(views, flags, mask, around / np.maximum(around.sum(axis=-1, keepdims=True), 1))


def batch(pairs: Sequence[tuple[Tokens, Tokens, np.ndarray]]) -> tuple[Side, Side, np.ndarray]:
    """Pad pairs, each given with its links."""
    zh, ug, linked = zip(*pairs, strict=True)
    sides = _side(zh, ug), _side(ug, zh)
    links = np.zeros((len(pairs), LINKS, *(side.mask.shape[1] for side in sides)), dtype=np.float32)
    for at, each in enumerate(linked):
        links[at, :, : each.shape[1], : each.shape[2]] = each
    return *sides, links


def _linear(weights: Weights, name: str, x: Array) -> Array:
    return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def _softmax(xp: Any, x: Array) -> Array:
    raised = xp.exp((x - xp.amax(x, axis=-1, keepdims=True)).clip(min=-30))
    return raised / raised.sum(axis=-1, keepdims=True)


def _flat(x: Array) -> Array:
    """[pair, group, token, width] as [pair, token, group × width]."""
    return x.swapaxes(1, 2).reshape(x.shape[0], x.shape[2], -1)


def _attend(xp: Any, logits: Array, zh: Side, ug: Side) -> tuple[Array, Array, Array]:
    """Each side's attention to the other, and how much each two tokens choose each other."""
    forth = _softmax(xp, logits + _OUT * (ug.mask.swapaxes(1, 2) - 1)) * zh.mask
    back = _softmax(xp, logits.swapaxes(1, 2) + _OUT * (zh.mask.swapaxes(1, 2) - 1)) * ug.mask
    return forth, back, (forth * back.swapaxes(1, 2) + 1e-6) ** 0.5


def _later(side: Side) -> Array:
    """[pair, token, token]: 1 where the second comes after the first."""
    places = side.flags[..., -1:]
    return (_OUT * (places.swapaxes(1, 2) - places)).clip(min=0, max=1)


def _described(xp: Any, own: Side, other: Side, channels: Array, forth: Array, back: Array) -> Array:
    """Numbers that say how well each token is answered, and whether its neighbours' answers are nearby."""
    best = xp.amax(channels + 2 * (other.mask.swapaxes(1, 2)[:, None] - 1), axis=-1)
    chosen = (channels * forth[:, None]).sum(axis=-1)
    rivals = (forth[:, None] * xp.amax(channels + 2 * (own.mask[:, None] - 1), axis=2, keepdims=True)).sum(
        axis=-1
    )
    usual = (chosen * own.mask.swapaxes(1, 2)).sum(axis=-1, keepdims=True) / own.mask.sum(axis=1)[:, None]
    likeness = xp.concatenate([best, chosen, rivals - chosen, chosen - usual], axis=1).swapaxes(1, 2)
    here, there = own.around[:, [2, 3, 5]] @ forth[:, None], forth[:, None] @ other.around[:, [2, 3, 5]]
    order = (here[:, [0, 0, 1, 1, 2]] * there[:, [0, 1, 0, 1, 2]]).sum(axis=-1).swapaxes(1, 2)
    drawn = back.swapaxes(1, 2)
    shares = [(forth * drawn).sum(axis=-1), drawn.sum(axis=-1).clip(max=3), xp.amax(forth, axis=-1)]
    place = forth @ other.flags[..., -1:] - own.flags[..., -1:]
    # The counterparts of earlier tokens that stand after its own, and the reverse: swapped roles cross.
    sure, here, there = forth * drawn, *(_later(side) for side in (own, other))
    for near, far in (here.swapaxes(1, 2), there), (here, there.swapaxes(1, 2)):
        shares.append((((near @ sure) * (forth @ far)).sum(axis=-1) / 4 + 1e-2) ** 0.5)
    answers = forth @ other.flags[..., :FLAGS]
    nearby = own.around[:, 2:4].sum(axis=1) @ answers
    parts = [own.flags, answers, nearby, 3 * likeness, 3 * (order + 1e-3) ** 0.5, xp.stack(shares, axis=-1)]
    return xp.concatenate([*parts, place], axis=-1)


def scores(xp: Any, weights: Weights, zh: Side, ug: Side, links: Array, noise: Any = lambda x: x) -> Scores:
    """`xp` is the module numpy or torch. `noise` is dropout, in training."""
    sides = {"zh": zh, "ug": ug}
    likeness = (zh.views * weights["scale"]) @ ug.views.swapaxes(2, 3)
    channels = xp.concatenate([likeness, links], axis=1)
    logits = 10 * (channels * weights["align"]).sum(axis=1)
    mutual = _attend(xp, logits, zh, ug)[2]
    # Where a word stands twice, its neighbours' counterparts say which one answers it.
    support = zh.around[:, 2:5].sum(axis=1) @ mutual @ ug.around[:, 2:5].sum(axis=1).swapaxes(1, 2)
    forth, back, _ = _attend(xp, logits + 3 * weights["pull"] * support, zh, ug)
    attention, facing = {"zh": forth, "ug": back}, {"zh": "ug", "ug": "zh"}
    states = {name: 8 * _flat(side.views[..., :COMPARED]) for name, side in sides.items()}
    kinds = {name: _linear(weights, f"{name}.own", noise(states[name])) for name in sides}
    hidden = {}
    for name, other in facing.items():
        turned = channels if name == "zh" else channels.swapaxes(2, 3)
        described = _described(xp, sides[name], sides[other], turned, attention[name], attention[other])
        apart = _linear(weights, "compared", noise(states[name] - attention[name] @ states[other]))
        parts = [_linear(weights, f"{name}.described", described).clip(min=0), abs(apart)]
        parts += [kinds[name], attention[name] @ kinds[other]]
        hidden[name] = _linear(weights, f"{name}.first", xp.concatenate(parts, axis=-1))
    for number in range(ROUNDS):
        sent = {name: _linear(weights, f"{number}.send", hidden[name]).clip(min=0) for name in sides}
        for name, other in facing.items():
            heard = [
                hidden[name],
                _flat(sides[name].around @ sent[name][:, None]),
                attention[name] @ sent[other],
            ]
            hidden[name] = hidden[name] + _linear(
                weights, f"{number}.take", xp.concatenate(heard, axis=-1).clip(min=0)
            )
    tokens = {
        name: _linear(weights, "tokens", hidden[name]) + _OUT * (sides[name].mask - 1) for name in sides
    }
    wrong = xp.concatenate([tokens[name][..., 0] for name in sides], axis=1)
    means = [(hidden[name] * side.mask).sum(axis=1) / side.mask.sum(axis=1) for name, side in sides.items()]
    pair = (_softmax(xp, wrong) * wrong.clip(min=-30)).sum(axis=1) + _linear(
        weights, "pair", xp.concatenate(means, axis=-1)
    )[:, 0]
    return Scores(pair, tokens["zh"], tokens["ug"])


def project(weights: Weights, states: np.ndarray, side: str) -> np.ndarray:
    """One sentence's states, [layer, token, width], as unit vectors in the space that the languages share."""
    views = (states - weights[f"space.{side}"]) @ weights["space.matrix"]
    return views / np.maximum(np.linalg.norm(views, axis=-1, keepdims=True), 1e-6)
