"""The quality of one model's vectors on the test sets, with 95% intervals from resampling the items."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from training.benchmark import measures, tasks
from training.benchmark.measures import Embed
from training.benchmark.sets import Sets
from training.transliterate import to_cyrillic, to_latin
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.text.scripts import normalize

Figure = dict[str, float]
QUAD_SETS = {"written": "written", "flores": "flores_edits", "software": "software_pairs"}
LENGTHS = {"up to 10": 10, "11 to 25": 25, "26 to 45": 45, "over 45": np.inf}  # Chinese characters
TITLES = {
    "written_cosine": "Model-written quads, cosine alone",
    "flores_edits_cosine": "Minimal edits of FLORES, cosine alone",
    "software_pairs_cosine": "Human-translated minimal pairs, cosine alone",
    "flores_top1": "FLORES top-1",
    "flores_top1_256": "FLORES top-1, 256 dimensions",
    "strings_top1": "Software strings top-1",
    "strings_top1_256": "Software strings top-1, 256 dimensions",
    "script_arabic": "Uyghur queries in Arabic script, top-1",
    "script_latin": "The same in Latin script",
    "script_cyrillic": "The same in Cyrillic script",
    "usts": "Similarity of Chinese pairs, against people's scores",
    "faq_across": "FAQ search, across the languages",
    "faq_uyghur": "FAQ search, within Uyghur",
    "mine_f1": "Mining F1, default threshold",
    "mine_best_f1": "Mining F1, best threshold",
    "align_f1": "Alignment F1",
}
_SCRIPT_SAMPLE = 300
_BINS = np.linspace(-0.4, 1, 57)


def figure(items: np.ndarray, statistic: Callable[[np.ndarray], Any] = np.mean) -> Figure:
    draws = np.random.default_rng(0).integers(len(items), size=(1000, len(items)))
    low, high = np.nanpercentile([statistic(items[draw]) for draw in draws], [2.5, 97.5])
    shares = {"value": statistic(items), "low": low, "high": high}
    return {name: round(100 * float(share), 1) for name, share in shares.items()} | {"n": len(items)}


def meaning(encoder: Encoder, sets: Sets) -> dict[str, Figure]:
    """By set, and over all sets by kind of change and by length."""
    by_set = {
        key: measures.right_at_best_threshold(
            measures.cosines(encoder, *measures.quad_pairs(sets.quads[name]))
        )
        for name, key in QUAD_SETS.items()
    }
    found = {f"{key}_cosine": figure(right) for key, right in by_set.items()}
    quads = [quad for name in QUAD_SETS for quad in sets.quads[name]]
    groups = {
        "kind": np.array([quad.kind for quad in quads]),
        "length": np.array([next(k for k, most in LENGTHS.items() if len(q.zh_a) <= most) for q in quads]),
    }
    right = np.concatenate([*by_set.values()])
    for by, names in groups.items():
        found |= {f"{by}/{name}_cosine": figure(right[names == name]) for name in dict.fromkeys(names)}
    return found


def _cut(encoder: Encoder, size: int) -> Embed:
    def embed(texts: Sequence[str]) -> np.ndarray:
        vectors = encoder(texts)[:, :size]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    return embed


def search(encoder: Encoder, sets: Sets) -> dict[str, Figure]:
    found = {}
    for name, pool in sets.pools.items():
        found[f"{name}_top1"] = figure(measures.found_both_ways(encoder, pool))
        found[f"{name}_top1_256"] = figure(measures.found_both_ways(_cut(encoder, 256), pool))
    return found


def faq(encoder: Encoder, sets: Sets) -> dict[str, Figure]:
    return {
        "faq_across": figure(measures.faq_found(encoder, sets.faq, measures.ACROSS)),
        "faq_uyghur": figure(measures.faq_found(encoder, sets.faq, measures.WITHIN_UYGHUR)),
    }


def usts(encoder: Encoder, sets: Sets) -> dict[str, Figure]:
    return {"usts": figure(measures.graded_scores(encoder, sets.usts), measures.spearman)}


def scripts(encoder: Encoder, sets: Sets, ours: bool) -> dict[str, Figure]:
    """Uyghur strings typed in each script, looked up among all the Chinese ones. Only we normalise them."""
    zh, ug = zip(*sets.pools["strings"], strict=True)
    found = {}
    for name, write in (("arabic", str), ("latin", to_latin), ("cyrillic", to_cyrillic)):
        typed = [write(text) for text in ug[:_SCRIPT_SAMPLE]]
        queries = encoder([normalize(text) for text in typed] if ours else typed)
        found[f"script_{name}"] = figure(measures.found(queries, encoder(zh)))
    return found


def jobs(encoder: Encoder, sets: Sets, ours: bool) -> dict[str, Figure]:
    mined = tasks.mining(encoder, sets.pools["strings"], judged=ours)
    scores = {
        "mine_best_f1": mined["best_f1"],
        "align_f1": tasks.alignment(encoder, sets.pools["flores"])["f1"],
    }
    scores |= {"mine_f1": mined["f1"]} if ours else {}
    return {name: {"value": round(score, 1)} for name, score in scores.items()}


def distributions(encoder: Encoder, sets: Sets) -> dict[str, list[float]]:
    """Histograms of the cosines of true, changed and unrelated pairs."""
    quads = [quad for name in QUAD_SETS for quad in sets.quads[name]]
    zh, ug = measures.quad_pairs(quads)
    scores = measures.cosines(encoder, zh, ug)
    true = np.resize(measures.QUAD_LABELS, len(zh))
    strangers = measures.cosines(encoder, zh, np.random.default_rng(0).permutation(ug).tolist())
    groups = {"true": scores[true], "changed": scores[~true], "unrelated": strangers}
    counts = {name: np.histogram(values, _BINS)[0].tolist() for name, values in groups.items()}
    return {"edges": _BINS.round(3).tolist(), **counts}
