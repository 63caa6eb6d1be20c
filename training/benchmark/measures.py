"""How well one model does on the sets. Every figure is a percentage."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.stats import spearmanr

from training.benchmark.sets import Quad
from training.benchmark.usts import Scored
from xlsim_st.fit.thresholds import best_threshold

Embed = Callable[[Sequence[str]], np.ndarray]
DESK = 100  # questions, of four businesses
QUAD_LABELS = np.array([True, True, False, False])


def quad_pairs(quads: Sequence[Quad]) -> tuple[list[str], list[str]]:
    """The Chinese and the Uyghur of four pairs a quad, in the order of `QUAD_LABELS`."""
    zh = [text for q in quads for text in (q.zh_a, q.zh_b, q.zh_a, q.zh_b)]
    ug = [text for q in quads for text in (q.ug_a, q.ug_b, q.ug_b, q.ug_a)]
    return zh, ug


def cosines(embed: Embed, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    return (embed(first) * embed(second)).sum(axis=1)


def right_by_quad(accepted: np.ndarray) -> np.ndarray:
    """Each quad's share of right answers. Their mean is the balanced accuracy."""
    return (accepted.reshape(-1, 4) == QUAD_LABELS).mean(axis=1)


def right_at_best_threshold(scores: np.ndarray) -> np.ndarray:
    return right_by_quad(scores >= best_threshold(scores, np.resize(QUAD_LABELS, len(scores))))


def found(queries: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Whether each query is nearest to the answer in its own row."""
    return (queries @ answers.T).argmax(axis=1) == np.arange(len(queries))


def found_both_ways(embed: Embed, pool: Sequence[tuple[str, str]]) -> np.ndarray:
    zh, ug = (embed(side) for side in zip(*pool, strict=True))
    return np.mean([found(zh, ug), found(ug, zh)], axis=0)


def _column(rows: Sequence[Mapping[str, str]], name: str) -> list[str]:
    return [row[name] for row in rows]


def graded_scores(embed: Embed, pairs: Sequence[Scored]) -> np.ndarray:
    """Rows of (our cosine, the raters' score)."""
    first, second, scores = zip(*pairs, strict=True)
    return np.column_stack([cosines(embed, first, second), scores])


def spearman(scores: np.ndarray) -> float:
    return float(spearmanr(scores[:, 0], scores[:, 1]).statistic)


def faq_found(
    embed: Embed, rows: Sequence[Mapping[str, str]], routes: Sequence[tuple[str, str]]
) -> np.ndarray:
    """For each question, the share of routes (language asked in, language stored in) that found it.

    Each run of `DESK` rows is searched by itself.
    """
    desks = [rows[start : start + DESK] for start in range(0, len(rows), DESK)]
    hits = [
        np.concatenate([found(embed(_column(x, f"{asked}_query")), embed(_column(x, kept))) for x in desks])
        for asked, kept in routes
    ]
    return np.mean(hits, axis=0)


ACROSS = [("zh", "ug"), ("ug", "zh")]
WITHIN_UYGHUR = [("ug", "ug")]
