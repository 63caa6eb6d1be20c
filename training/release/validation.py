"""The figures that recipes are chosen on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from training.benchmark import measures
from training.benchmark.measures import Embed
from training.benchmark.sets import Sets
from xlsim_st.fit.forward import embed_texts


def reduced(sets: Sets) -> Sets:
    """Without the long sentences, which would take longer to measure than a short run takes to train."""
    quads = {name: group for name, group in sets.quads.items() if name != "flores"}
    pools = {"flores": sets.pools["flores"][:20], "strings": sets.pools["strings"][:600]}
    return replace(sets, quads=quads, pools=pools, usts=sets.usts[::4])


def sentences(sets: Sets) -> list[str]:
    quads = [text for group in sets.quads.values() for quad in group for text in quad[1:]]
    pools = [text for pair in [*sets.pools["strings"], *sets.pools["flores"]] for text in pair]
    faq = [text for row in sets.faq for name, text in row.items() if name[:2] in ("zh", "ug")]
    return list(
        dict.fromkeys([*quads, *pools, *faq, *(text for pair in sets.usts[::2] for text in pair[:2])])
    )


def lookup(texts: Sequence[str], vectors: np.ndarray) -> Embed:
    rows = {text: row for row, text in enumerate(texts)}
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return lambda wanted: unit[[rows[text] for text in wanted]]


def figures(embed: Embed, sets: Sets) -> dict[str, float]:
    shares = {
        name: measures.right_at_best_threshold(measures.cosines(embed, *measures.quad_pairs(quads))).mean()
        for name, quads in sets.quads.items()
    }
    shares |= {
        "meaning": np.average(list(shares.values()), weights=[len(quads) for quads in sets.quads.values()]),
        "flores_top1": measures.found_both_ways(embed, sets.pools["flores"]).mean(),
        "strings_top1": measures.found_both_ways(embed, sets.pools["strings"]).mean(),
        "usts": measures.spearman(measures.graded_scores(embed, sets.usts[::2])),
        "faq_across": measures.faq_found(embed, sets.faq, measures.ACROSS).mean(),
        "faq_uyghur": measures.faq_found(embed, sets.faq, measures.WITHIN_UYGHUR).mean(),
    }
    return {name: round(100 * float(share), 1) for name, share in shares.items()}


def embed_sets(model: Any, sets: Sets) -> Embed:
    texts = sentences(sets)
    return lookup(texts, embed_texts(model, texts, "Validating").numpy())
