"""How well mining and alignment recover pairs that are known."""

import random
from collections.abc import Sequence

from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.tasks.align import counterparts
from xlsim_st.tasks.mine import Miner

HIDDEN = 500
SIDE = 1250
DROPPED = 0.1
JOINED = 0.05
MARGINS = [hundredths / 100 for hundredths in range(200, 99, -1)]
_PAST_THE_BEST = 2  # points of F1. Lower margins only bring more false pairs to check.


def _scores(right: int, found: int, true: int) -> dict[str, float]:
    return {
        "f1": 200 * right / max(found + true, 1),
        "precision": 100 * right / max(found, 1),
        "recall": 100 * right / max(true, 1),
    }


def hidden(pool: Sequence[tuple[str, str]], seed: int) -> tuple[list[str], list[str], set[tuple[str, str]]]:
    """The Chinese lines, the Uyghur lines, and the true pairs among them."""
    if len(pool) < 2 * SIDE - HIDDEN:
        raise ValueError(f"expected at least {2 * SIDE - HIDDEN} pairs, got {len(pool)}")
    rng = random.Random(seed)
    drawn = rng.sample(list(pool), 2 * SIDE - HIDDEN)
    ug = rng.sample([text for _, text in drawn[:HIDDEN] + drawn[SIDE:]], SIDE)
    return [text for text, _ in drawn[:SIDE]], ug, set(drawn[:HIDDEN])


def mining(
    encoder: Encoder,
    pool: Sequence[tuple[str, str]],
    threshold: float | None = None,
    seed: int = 0,
    judged: bool = True,
) -> dict[str, float]:
    """Hide 500 true pairs among 1,250 strings a side, and score the pairs that `mine` returns.

    Returns `f1`, `precision` and `recall` in percent at `threshold` (by default the model's), with
    `best_f1` and `best_threshold`. They depend on the encoder's other thresholds, so fit those first.
    A model that has none, as a peer, is not `judged`: only the rules check its pairs.
    """
    threshold = encoder.calibration.margin if threshold is None else threshold
    zh, ug, true = hidden(pool, seed)
    miner = Miner(zh, ug, encoder, ignore=() if judged else (Meaning.id,))

    def at(margin: float) -> dict[str, float]:
        found = {(pair.zh, pair.ug) for pair in miner.pairs(margin) if pair.verdict == "match"}
        return _scores(len(found & true), len(found), HIDDEN)

    best, best_threshold = (given := at(threshold))["f1"], threshold
    for margin in MARGINS:
        if (f1 := at(margin)["f1"]) > best:
            best, best_threshold = f1, margin
        elif margin < best_threshold and f1 < best - _PAST_THE_BEST:
            break
    return given | {"threshold": threshold, "best_f1": best, "best_threshold": best_threshold}


def _damaged(texts: Sequence[str], glue: str, rng: random.Random) -> tuple[list[str], list[list[int]]]:
    """The lines left after dropping and joining, and the pairs that each came from."""
    sources: list[list[int]] = []
    for at in sorted(rng.sample(range(len(texts)), round(len(texts) * (1 - DROPPED)))):
        if sources and sources[-1] == [at - 1] and rng.random() < JOINED:
            sources[-1].append(at)
        else:
            sources.append([at])
    return [glue.join(texts[at] for at in line) for line in sources], sources


def _true_groups(
    zh_sources: list[list[int]], ug_sources: list[list[int]]
) -> set[tuple[tuple[int, ...], ...]]:
    """The line numbers, on each side, of every run of lines that is linked by shared pairs."""
    ug_line = {at: number for number, line in enumerate(ug_sources, 1) for at in line}
    groups: list[tuple[set[int], set[int]]] = []
    for number, line in enumerate(zh_sources, 1):
        if partners := {ug_line[at] for at in line if at in ug_line}:
            if not groups or groups[-1][1].isdisjoint(partners):
                groups.append((set(), set()))
            groups[-1][0].add(number)
            groups[-1][1].update(partners)
    return {(tuple(sorted(zh)), tuple(sorted(ug))) for zh, ug in groups}


def alignment(encoder: Encoder, pairs: Sequence[tuple[str, str]], seed: int = 0) -> dict[str, float]:
    """Drop a tenth of each side, join one line in twenty to the one before, and align the lines.

    Returns `f1`, `precision` and `recall` in percent over the two-sided groups. The scoring is strict:
    a group is right only if it has exactly the true lines on both sides.
    """
    rng = random.Random(seed)
    zh, zh_sources = _damaged([text for text, _ in pairs], "", rng)
    ug, ug_sources = _damaged([text for _, text in pairs], " ", rng)
    true = _true_groups(zh_sources, ug_sources)
    groups = counterparts(zh, ug, encoder, split=False)
    found = {
        (tuple(each.zh_lines), tuple(each.ug_lines)) for each in groups if each.zh_lines and each.ug_lines
    }
    return _scores(len(found & true), len(found), len(true))
