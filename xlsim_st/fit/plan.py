"""Dealing lessons into steps of like cost."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from xlsim_st.fit.lessons import Lesson


def repeated(items: Sequence[Any], times: float, rng: random.Random) -> Iterator[tuple[float, Any]]:
    """Each item about `times` times, with its place in the run from 0 to 1. Repeats fall far apart."""
    rounds = max(times, 1)
    for turn in range(int(times) + 1):
        share = min(times - turn, 1)
        for item in items:
            if (draw := rng.random()) < share:
                yield (turn + (draw if times > 1 else rng.random())) / rounds, item


def deal(placed: Sequence[tuple[float, Lesson]], tokenizer: Any, step_tokens: int) -> list[list[Lesson]]:
    """Steps of about `step_tokens` tokens. None holds a sentence twice, where it would be its own rival."""
    texts = sorted({sentence.text for _, lesson in placed for sentence in lesson.sentences})
    lengths = dict(zip(texts, map(len, tokenizer(texts, truncation=True)["input_ids"]), strict=True))
    plan: list[list[Lesson]] = [[]]
    tokens, present = 0, set[str]()
    for _, lesson in sorted(placed, key=lambda item: item[0]):
        own = [sentence.text for sentence in lesson.sentences]
        if tokens >= step_tokens:
            plan.append([])
            tokens, present = 0, set()
        if present.isdisjoint(own):
            plan[-1].append(lesson)
            present.update(own)
            tokens += sum(lengths[text] for text in own)
    return plan
