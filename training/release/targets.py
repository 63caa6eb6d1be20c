"""The vectors that a model is held to while it learns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from torch.nn.functional import normalize

from training.release.recipe import Recipe
from training.release.teacher import stored_vectors
from xlsim_st.fit.frozen import freeze_encoder
from xlsim_st.fit.lessons import Lesson
from xlsim_st.modules.whitening import Whitening

Teacher = tuple[Mapping[str, int], torch.Tensor]
_RIDGE = 0.01
_TOWARDS = 0.2  # how much of a paraphrase's vector is added to a sentence's own
_SENTENCE = 30  # characters. A shorter text has less say in the whitening, or words would outvote sentences.


def ridge(centred: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """The matrix that best maps rows of `centred` onto those of `targets`."""
    scatter = centred.T @ centred
    penalty = _RIDGE * scatter.diag().mean() * torch.eye(len(scatter))
    return torch.linalg.solve(scatter + penalty, centred.T @ targets)


def _whitened(
    vectors: torch.Tensor, fitted: torch.Tensor, size: int | None, shrinkage: float
) -> torch.Tensor:
    whitening = Whitening(vectors.shape[1], size, shrinkage).fit(vectors[fitted])
    return normalize((vectors - whitening.mean) @ whitening.matrix)


def _public(name: str, revision: str | None) -> Any:
    model = SentenceTransformer(name, revision=revision, token=False)
    freeze_encoder(model.transformers_model)
    return model


def public_vectors(model: Mapping[str, Any], texts: Sequence[str], work: Path) -> torch.Tensor:
    """`model` has a `name`, and may have a `revision`."""
    folder = work / "teacher" / Path(model["name"]).name
    return normalize(stored_vectors(folder, texts, partial(_public, model["name"], model.get("revision"))))


def joined_view(views: Sequence[torch.Tensor], lengths: Sequence[int], recipe: Recipe) -> torch.Tensor:
    """The teachers' vectors of the same texts, each whitened, side by side, in their strongest directions."""
    draws = torch.rand(len(lengths), generator=torch.Generator().manual_seed(0))
    fitted = draws * _SENTENCE < torch.tensor(lengths)
    joined = torch.cat([_whitened(view, fitted, None, recipe.shrinkage) for view in views], dim=1)
    return _whitened(joined, fitted, recipe.topic_dimensions, shrinkage=1)


def _chinese_sides(lessons: Sequence[Lesson]) -> dict[str, str]:
    chinese: dict[str, str] = {}
    for lesson in lessons:
        texts = [sentence.text for sentence in lesson.sentences[: 2 if lesson.similarity is None else 4]]
        chinese |= {text: texts[at - at % 2] for at, text in enumerate(texts)}
    return chinese


def public_teacher(
    recipe: Recipe, lessons: Sequence[Lesson], work: Path, later: Sequence[Lesson] = ()
) -> Teacher:
    """Both sides of an unedited pair are held to what the recipe's teachers make of its Chinese.

    The `later` lessons have no say in the whitening, so they join the same space.
    """
    first = set(_chinese_sides(lessons).values())
    lessons = [*lessons, *later]
    chinese = _chinese_sides(lessons)
    rows = {text: row for row, text in enumerate([*sorted(first), *sorted(set(chinese.values()) - first)])}
    views = [public_vectors(model, list(rows), work) for model in recipe.teachers]
    own = joined_view(views, [len(text) * (text in first) for text in rows], recipe)
    bank = own.clone()
    for lesson in lessons:
        if (lesson.similarity or 0) >= recipe.loss.true_above:
            pair = [rows[chinese[lesson.sentences[at].text]] for at in (0, 2)]
            bank[pair] = normalize(own[pair] + _TOWARDS * own[pair[::-1]])
    return {text: rows[zh] for text, zh in chinese.items()}, bank


def meaning_teacher(lessons: Sequence[Lesson], embed: Callable[[list[str]], torch.Tensor]) -> Teacher:
    """Every meaning of a lesson, edits too, is held to the mean of its sentences' vectors."""
    meanings = {
        tuple(sentence.text for sentence in lesson.sentences if sentence.meaning == meaning): None
        for lesson in lessons
        for meaning in sorted({sentence.meaning for sentence in lesson.sentences})
    }
    vectors = embed([text for group in meanings for text in group])
    bank = torch.stack([part.mean(0) for part in vectors.split([len(group) for group in meanings])])
    return {text: row for row, group in enumerate(meanings) for text in group}, normalize(bank)
