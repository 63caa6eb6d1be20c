"""Fit the default rules of `FeaturePrefix`, and measure how often a translation gets the same prefix."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict

from hub_card.dataset.builder import gather
from hub_card.dataset.files import Files
from xlsim_st.text.lengths import Counts
from xlsim_st.text.prefix_rules import DEFAULT_RULES, PrefixRules
from xlsim_st.text.sentiment import BUCKETS, chinese_sentiment, hashed_ngrams

Pairs = Sequence[tuple[str, str]]
RESULTS = Path(__file__).with_name("results") / "prefix.json"
TRAINING_PAIRS = 8000
_SMALLEST_CLASS = {"length": 20, "sentiment": 5}  # percent; one class for all would always agree
_MOSTLY = 0.8


def agreement(first: Sequence[Hashable], second: Sequence[Hashable]) -> dict[str, float]:
    """How often two labellings agree, how often they would by chance, and Cohen's kappa."""
    observed = sum(a == b for a, b in zip(first, second, strict=True)) / len(first)
    others = Counter(second)
    chance = sum(count * others[label] for label, count in Counter(first).items()) / len(first) ** 2
    kappa = (observed - chance) / (1 - chance) if chance < 1 else 0
    return {"agreement": round(observed, 4), "chance": round(chance, 4), "kappa": round(kappa, 4)}


def _best_cuts(candidates: Sequence[Sequence[np.ndarray]], scores: Sequence[np.ndarray]) -> list[list[float]]:
    """Each language's thresholds: the best kappa, among those that mostly agree if there are any."""

    def quality(cuts: Sequence[np.ndarray]) -> tuple[float, float]:
        found = agreement(*(np.digitize(s, c).tolist() for s, c in zip(scores, cuts, strict=True)))
        return min(found["agreement"], _MOSTLY), found["kappa"]

    return [cuts.round(4).tolist() for cuts in max(candidates, key=quality)]


def _percentiles(feature: str) -> list[tuple[int, int]]:
    least = _SMALLEST_CLASS[feature]
    return [(low, high) for low, high in combinations(range(least, 101 - least, 5), 2) if high - low >= least]


def _fit_length(pairs: Pairs) -> tuple[float, float, list[float]]:
    zh, ug = ([Counts.of(text) for text in side] for side in zip(*pairs, strict=True))
    lengths = np.array([counts.length(0, 0) for counts in zh])
    parts = np.array([(counts.letters, counts.words) for counts in ug])
    wanted = lengths - [counts.length(0, 0) for counts in ug]
    line = LinearRegression(fit_intercept=False, positive=True).fit(parts, wanted, 1 / (lengths + 5))
    per_letter, per_word = line.coef_.round(4).tolist()
    # Chinese lengths are whole numbers, so a threshold goes between two of them.
    candidates = [[np.percentile(lengths, at).round() + 0.5] * 2 for at in _percentiles("length")]
    cuts, _ = _best_cuts(
        candidates, [lengths, np.array([counts.length(per_letter, per_word) for counts in ug])]
    )
    return per_letter, per_word, cuts


def _fit_sentiment(pairs: Pairs) -> tuple[list[float], list[float], np.ndarray]:
    labels = np.array([chinese_sentiment(zh) for zh, _ in pairs])
    buckets = [hashed_ngrams(ug) for _, ug in pairs]
    sizes = np.array([len(row) for row in buckets])
    entries = np.repeat(np.arange(len(pairs)), sizes), [bucket for row in buckets for bucket in row]
    counts = sparse.csr_matrix((np.ones(sizes.sum()), entries), shape=(len(pairs), BUCKETS))
    ridge, shares = (
        Ridge(alpha=70, fit_intercept=False),
        50 / (sizes + 20),
    )  # a long sentence's label is noisier
    unseen = cross_val_predict(
        ridge, counts, labels, cv=KFold(10, shuffle=True, random_state=0), params={"sample_weight": shares}
    )
    candidates = [[np.percentile(side, at) for side in (labels, unseen)] for at in _percentiles("sentiment")]
    chinese_cuts, uyghur_cuts = _best_cuts(candidates, [labels, unseen])
    return chinese_cuts, uyghur_cuts, ridge.fit(counts, labels, shares).coef_.astype(np.float16)


def fit_rules(pairs: Pairs) -> PrefixRules:
    """Rules for cleanly spelt (Chinese, Uyghur) translations."""
    return PrefixRules(*_fit_length(pairs), *_fit_sentiment(pairs))


def measure(rules: PrefixRules, pairs: Pairs) -> dict[str, Any]:
    report: dict[str, Any] = {"pairs": len(pairs)}
    labellers = {"length": rules.length_class, "sentiment": rules.sentiment_class, "prefix": rules.prefix}
    for name, labeller in labellers.items():
        zh, ug = ([labeller(text) for text in side] for side in zip(*pairs, strict=True))
        report[name] = agreement(zh, ug)
    return report


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.prefix", description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder with the corpora; others are fetched")
    parser.add_argument("--out", type=Path, default=DEFAULT_RULES, help="default: the package's own rules")
    parser.add_argument("--results", type=Path, default=RESULTS, help="where the agreement is written")
    arguments = parser.parse_args(argv)
    records = gather(Files(arguments.data_dir))
    train = [(record.zh, record.ug) for record in records if record.split == "train"]
    random.Random(0).shuffle(train)
    # Whole sentences come before menu items, which have no sentiment to learn.
    train = sorted(train, key=lambda pair: not pair[0].endswith(tuple("。？！”")))[:TRAINING_PAIRS]
    rules = fit_rules(train)
    rules.write(arguments.out)
    test = [record for record in records if record.split == "test"]
    sources = sorted({record.source for record in test})
    report = {
        "training_pairs": len(train),
        "rules": rules.settings(),
        "test": measure(rules, [(r.zh, r.ug) for r in test]),
        "test_by_source": {s: measure(rules, [(r.zh, r.ug) for r in test if r.source == s]) for s in sources},
    }
    arguments.results.parent.mkdir(parents=True, exist_ok=True)
    arguments.results.write_text(json.dumps(report, indent=1) + "\n")
    print(json.dumps(report["test"]))


if __name__ == "__main__":
    main()
