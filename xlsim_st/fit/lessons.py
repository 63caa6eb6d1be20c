"""Training examples for `MeaningLoss`, and their collation into a batch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch


class Sentence(NamedTuple):
    text: str
    uyghur: bool
    meaning: int = 0  # equal within a lesson for sentences that say the same; 0 is the original


@dataclass(frozen=True)
class Lesson:
    """Sentences on one subject. Those of different meanings conflict, unless `similarity` grades them."""

    sentences: tuple[Sentence, ...]
    similarity: float | None = None

    @classmethod
    def of_pairs(cls, *pairs: tuple[str, str], similarity: float | None = None) -> "Lesson":
        """Each (Chinese, Uyghur) pair is one meaning."""
        sides = [
            (text, side, meaning) for meaning, pair in enumerate(pairs) for side, text in enumerate(pair)
        ]
        return cls(tuple(Sentence(text, bool(side), meaning) for text, side, meaning in sides), similarity)


@dataclass
class LessonCollator:
    """Turns a row {"step": n} into the features of `plan[n]`, with one label row for each sentence."""

    plan: Sequence[Sequence[Lesson]]
    preprocess: Callable[[list[str]], Mapping[str, Any]]
    teacher_rows: Mapping[str, int]
    valid_label_columns = ("label",)

    def __call__(self, rows: Sequence[Mapping[str, int]]) -> dict[str, Any]:
        lessons = [lesson for row in rows for lesson in self.plan[row["step"]]]
        texts, labels = [], []
        for number, lesson in enumerate(lessons):
            grade = -1 if lesson.similarity is None else lesson.similarity
            for text, uyghur, meaning in lesson.sentences:
                texts.append(text)
                labels.append([number, meaning, uyghur, self.teacher_rows.get(text, -1), grade])
        features = {f"text_{name}": value for name, value in self.preprocess(texts).items()}
        return features | {"label": torch.tensor(labels, dtype=torch.float32)}
