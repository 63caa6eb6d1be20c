"""The vectors that a model is held to while it learns."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from torch.nn.functional import normalize
from transformers import AutoConfig

from training.release.recipe import Recipe
from training.release.teacher import backbone_vectors, stored_vectors
from xlsim_st.fit.frozen import freeze_encoder
from xlsim_st.fit.lessons import Lesson
from xlsim_st.models import shipped
from xlsim_st.models.loading import load
from xlsim_st.modules.whitening import Whitening

Teacher = tuple[Mapping[str, int], torch.Tensor]
_RIDGE = 0.01


def ridge(centred: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """The matrix that best maps rows of `centred` onto those of `targets`."""
    scatter = centred.T @ centred
    penalty = _RIDGE * scatter.diag().mean() * torch.eye(len(scatter))
    return torch.linalg.solve(scatter + penalty, centred.T @ targets)


def _whitened(vectors: torch.Tensor, dimensions: int | None, shrinkage: float) -> torch.Tensor:
    whitening = Whitening(vectors.shape[1], dimensions, shrinkage).fit(vectors)
    return normalize((vectors - whitening.mean) @ whitening.matrix)


def _frozen(model: Any) -> Any:
    freeze_encoder(model.transformers_model)
    return model


def _anchors(lessons: Sequence[Lesson]) -> list[tuple[str, str]]:
    """The unedited pairs. An untranslated sentence is paired with itself."""
    pairs: list[tuple[str, str]] = []
    for lesson in lessons:
        texts = [sentence.text for sentence in lesson.sentences]
        pairs.append((texts[0], texts[:2][-1]))
        if lesson.similarity is not None:
            pairs.append((texts[2], texts[3]))
    return list(dict.fromkeys(pairs))


def _paraphrase_view(
    recipe: Recipe, pairs: Sequence[tuple[str, str]], means: torch.Tensor, work: Path
) -> torch.Tensor:
    """Each pair as a paraphrase model sees its Chinese. For Uyghur alone it is guessed from `means`."""
    name, revision = recipe.paraphraser["name"], recipe.paraphraser.get("revision")
    chinese = [zh for zh, ug in pairs if zh != ug]
    folder = work / "teacher" / Path(name).name
    seen = stored_vectors(
        folder, chinese, lambda: _frozen(SentenceTransformer(name, revision=revision, token=False))
    )
    seen = _whitened(normalize(seen), None, recipe.shrinkage)
    translated = torch.tensor([zh != ug for zh, ug in pairs])
    centred = means - means.mean(0)
    view = normalize(centred @ ridge(centred[translated], seen))
    view[translated] = seen
    return view


def backbone_teacher(recipe: Recipe, lessons: Sequence[Lesson], work: Path) -> tuple[Teacher, torch.Tensor]:
    """Both sides of a pair are held to their mean, which is nearer the truth than either side's own vector.

    Also returns the untrained model's pooled vector of each of the teacher's sentences.
    """
    pairs = _anchors(lessons)
    texts = [text for pair in pairs for text in pair]
    output, penultimate, last = backbone_vectors(work, recipe.backbone.name, texts)
    depth = AutoConfig.from_pretrained(
        recipe.backbone.name, revision=recipe.backbone.revision, token=False
    ).num_hidden_layers
    pooled = {depth: last, depth - 1: penultimate}[recipe.layers]
    means = pooled.unflatten(0, (-1, 2)).mean(1)
    if recipe.whitening:
        views = [normalize(_whitened(output, None, recipe.shrinkage).unflatten(0, (-1, 2)).mean(1))]
        if recipe.paraphrase_weight:
            views.append(recipe.paraphrase_weight * _paraphrase_view(recipe, pairs, means, work))
        bank = _whitened(torch.cat(views, dim=1), recipe.topic_dimensions, shrinkage=1)
    else:
        bank = normalize(means)
    places = {text: place for place, text in enumerate(texts)}
    return ({text: place // 2 for text, place in places.items()}, bank), pooled[list(places.values())]


def parent_teacher(parent: Path, lessons: Sequence[Lesson], work: Path) -> Teacher:
    """Every meaning of a lesson, edits too, is held to the mean of the parent's vectors of it."""
    meanings = {
        tuple(sentence.text for sentence in lesson.sentences if sentence.meaning == meaning): None
        for lesson in lessons
        for meaning in sorted({sentence.meaning for sentence in lesson.sentences})
    }
    texts = [text for group in meanings for text in group]
    vectors = stored_vectors(work / "teacher" / shipped.key(parent), texts, lambda: _frozen(load(parent)))
    bank = torch.stack([part.mean(0) for part in vectors.split([len(group) for group in meanings])])
    return {text: row for row, group in enumerate(meanings) for text in group}, normalize(bank)
