"""Hard negatives: lessons that are easily confused go into one step, where each is the others' rival."""

from collections.abc import Sequence

import torch
from torch.nn.functional import normalize

from xlsim_st.fit.lessons import Lesson

Placed = tuple[float, Lesson]
_RIVALS, _CANDIDATES = 3, 40
_SAME = 0.88  # the cosine above which two lessons may say the same, and must not be pushed apart


def with_rivals(placed: Sequence[Placed], vectors: torch.Tensor) -> list[Placed]:
    """Each lesson in turn draws its nearest unclaimed neighbours to its own place in the run."""
    vectors = normalize(vectors)
    nearest = []
    for part in vectors.split(1024):
        cosines = part @ vectors.T
        cosines[cosines > _SAME] = -1
        nearest += cosines.topk(min(_CANDIDATES, len(vectors))).indices.tolist()
    places: dict[int, float] = {}
    for at, (place, lesson) in enumerate(placed):
        if at in places:
            continue
        places[at], texts, found = place, {sentence.text for sentence in lesson.sentences}, 0
        for other in nearest[at]:
            theirs = {sentence.text for sentence in placed[other][1].sentences}
            if found < _RIVALS and other not in places and texts.isdisjoint(theirs):
                places[other], texts, found = place, texts | theirs, found + 1
    return [(places[at], lesson) for at, (_, lesson) in enumerate(placed)]
