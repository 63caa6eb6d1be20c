"""Holds a student's token states to its tutor's, in the space where a judge compares them.

The sentence vector alone says little of each word, and a pruned model taught by it makes a poor judge.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from sentence_transformers.util import batch_to_device
from torch.nn import functional

from training.release.targets import ridge
from xlsim_st.fit.adapter_trainer import AdapterTrainer
from xlsim_st.fit.forward import mixed_precision
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.judge.space import fit_space
from xlsim_st.fit.lessons import Lesson, LessonCollator, Sentence
from xlsim_st.runtime.judge.network import project

_WEIGHT, _BATCH = 10.0, 64


class Imitation:
    """Reads each of the student's `layers` through a fixed linear map, which is fitted on `sample`.

    `readings` has the tutor's states of every sentence, at one layer for each of those.
    """

    def __init__(
        self, model: Any, layers: Sequence[int], readings: Readings, sample: Sequence[Lesson]
    ) -> None:
        self.model, self.layers, self.readings = model, layers, readings
        pairs = [lesson.sentences[:2] for lesson in sample]
        self.space = fit_space([(zh.text, ug.text) for zh, ug in pairs], readings)
        sentences, found = [sentence for pair in pairs for sentence in pair], []
        for start in range(0, len(sentences), _BATCH):
            batch = sentences[start : start + _BATCH]
            features = batch_to_device(model.preprocess([sentence.text for sentence in batch]), model.device)
            with torch.no_grad(), mixed_precision(model.device), self.watching() as states:
                model(features)
            found.append(self._matched(states, self.targets(batch, features["attention_mask"])))
        ours, theirs = (torch.cat(part, dim=1).cpu() for part in zip(*found, strict=True))
        self.maps = torch.stack([*map(ridge, ours, theirs)]).to(model.device)

    @contextmanager
    def watching(self) -> Iterator[list[torch.Tensor]]:
        """The list fills with the layers' states when the model runs."""
        states: list[torch.Tensor] = []
        with ExitStack() as hooks:
            for number in self.layers:
                output = self.model.transformers_model.encoder.layer[number - 1].output
                hooks.enter_context(output.register_forward_hook(lambda _, __, rows: states.append(rows)))
            yield states

    def targets(self, sentences: Sequence[Sentence], mask: torch.Tensor) -> torch.Tensor:
        """[layer, sentence, token, width], and 0 for a sentence that the two models split differently."""
        layers, _, width = self.space["space.matrix"].shape
        targets = torch.zeros(layers, *mask.shape, width)
        for row, (sentence, length) in enumerate(zip(sentences, mask.sum(1).tolist(), strict=True)):
            states = self.readings[sentence.text].states
            if states.shape[1] == length - 2:
                views = project(self.space, states, "ug" if sentence.uyghur else "zh")
                targets[:, row, 1 : length - 1] = torch.from_numpy(views)
        return targets.to(mask.device)

    def _matched(
        self, states: list[torch.Tensor], targets: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        theirs = targets.flatten(1, 2)[:, self.model.transformers_model.encoder.order]
        known = theirs[0].any(1)
        return torch.stack(states).float()[:, known], theirs[:, known]

    def loss(self, states: list[torch.Tensor], targets: torch.Tensor) -> torch.Tensor:
        ours, theirs = self._matched(states, targets)
        apart = 1 - functional.cosine_similarity(ours @ self.maps, theirs, dim=-1)
        return apart.sum() / max(apart.numel(), 1)


class _WithImitation(torch.nn.Module):
    def __init__(self, loss: torch.nn.Module, imitation: Imitation) -> None:
        super().__init__()
        self.loss, self.imitation = loss, imitation

    def forward(self, features: Sequence[dict[str, Any]], labels: torch.Tensor) -> dict[str, torch.Tensor]:
        targets = features[0].pop("targets")
        with self.imitation.watching() as states:
            terms = self.loss(features, labels)
        return terms | {"imitation": _WEIGHT * self.imitation.loss(states, targets)}


@dataclass
class _WithTargets(LessonCollator):
    imitation: Imitation

    def __call__(self, rows: Sequence[Mapping[str, int]]) -> dict[str, Any]:
        batch = super().__call__(rows)
        sentences = [each for row in rows for lesson in self.plan[row["step"]] for each in lesson.sentences]
        return batch | {"text_targets": self.imitation.targets(sentences, batch["text_attention_mask"])}


class ImitatingTrainer(AdapterTrainer):
    def __init__(self, loss: Any, data_collator: LessonCollator, imitation: Imitation, **kwargs: Any) -> None:
        collator = _WithTargets(**vars(data_collator), imitation=imitation)
        super().__init__(loss=_WithImitation(loss, imitation), data_collator=collator, **kwargs)
