"""The loss that teaches a changed meaning while holding the search space in place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn import functional

from xlsim_st.fit.forward import embed_features
from xlsim_st.fit.frozen import has_fast_bfloat16
from xlsim_st.fit.softmax_loss import find_head


@dataclass(frozen=True)
class LossWeights:
    verdict: float = 0.7  # true pairs above one cosine, changed pairs below another
    read_out: float = 0.7  # the same with the free dimensions stretched, which draws meaning into them
    ranking: float = 0.5  # the translation first among the batch's sentences
    teacher: float = 6.0  # each vector near its teacher's
    bank: float = 0.5  # and ranking the teacher's whole bank as the teacher does
    layout: float = 10.0  # the teacher's cosines between sentences of different lessons
    graded: float = 2.0  # the given cosine between graded sentences
    paraphrase: float = 1.0  # and a paraphrase first among the sentences of other lessons
    softmax: float = 1.0  # the paper's classifier, when the model has one
    bank_margin: float = 0.1  # the lead that a sentence's own entry must have in the bank
    plain: float = 1.0  # in the verdicts, the say of a true pair that has no changed twin to cancel against
    true_above: float = 0.65
    changed_below: float = 0.5


_SCALE, _MARGIN, _SHARPNESS, _STRETCH = 20.0, 0.2, 15.0, 2.5


def _mean(values: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return values[mask].sum() / mask.sum().clamp(min=1)


class MeaningLoss(torch.nn.Module):
    """Scores a batch from `LessonCollator`.

    `bank` holds the teacher's unit vectors. If they are shorter than the model's, only the model's first
    dimensions are held to them, and the rest are free to carry what the teacher overlooks. Where the
    teacher has such dimensions of its own, `free` names them.
    """

    def __init__(
        self, model: Any, bank: torch.Tensor, weights: LossWeights, free: Sequence[int] = ()
    ) -> None:
        super().__init__()
        self.model = model
        self.head = find_head(model)
        self.bank = bank.to(model.device)
        self.keys = self.bank.bfloat16() if has_fast_bfloat16(model.device) else self.bank
        self.weights = weights
        self.free = list(free)

    def forward(
        self, sentence_features: Sequence[dict[str, Any]], labels: torch.Tensor
    ) -> dict[str, torch.Tensor]:
        vectors = functional.normalize(embed_features(self.model, sentence_features[0]), dim=1)
        lesson, meaning, uyghur, teacher_row, grade = labels.unbind(1)
        cosines = vectors @ vectors.T
        together, same = lesson[:, None] == lesson, meaning[:, None] == meaning
        across = uyghur[:, None] != uyghur
        graded = together & ~same & (grade >= 0)
        true = together & same & across
        changed = together & ~same & across & ~graded & (meaning[:, None] * meaning == 0)
        terms = {
            "verdict": self._verdict(cosines, true, changed),
            "ranking": self._ranking(cosines, true, across & ~true & ~graded, _MARGIN),
            "paraphrase": self._ranking(cosines, graded & (grade >= self.weights.true_above), ~together, 0),
            "graded": _mean((cosines - grade).square(), graded),
            **self._held(vectors, cosines, teacher_row.long(), ~together),
        }
        if self.weights.read_out and (free := self.free or list(range(self.bank.shape[1], vectors.shape[1]))):
            stretch = torch.ones_like(vectors[0])
            stretch[free] = _STRETCH
            stretched = functional.normalize(vectors * stretch, dim=1)
            terms["read_out"] = self._verdict(stretched @ stretched.T, true, changed)
        if self.head is not None:
            terms["softmax"] = self._softmax(
                self.head, vectors, true & (uyghur == 1), changed & (uyghur == 1)
            )
        return {name: getattr(self.weights, name) * term for name, term in terms.items()}

    def _verdict(self, cosines: torch.Tensor, true: torch.Tensor, changed: torch.Tensor) -> torch.Tensor:
        too_low = functional.softplus(_SHARPNESS * (self.weights.true_above - cosines))
        too_high = functional.softplus(_SHARPNESS * (cosines - self.weights.changed_below))
        say = true * torch.where(changed.any(1, keepdim=True), 1, self.weights.plain)
        return (too_low * say).sum() / say.sum().clamp(min=1) + _mean(too_high, changed)

    def _ranking(
        self, cosines: torch.Tensor, true: torch.Tensor, rivals: torch.Tensor, margin: float
    ) -> torch.Tensor:
        best_rival = (_SCALE * cosines).masked_fill(~rivals, -1e4).logsumexp(1, keepdim=True)
        return _mean(functional.softplus(best_rival - _SCALE * (cosines - margin)), true)

    def _held(
        self, vectors: torch.Tensor, cosines: torch.Tensor, rows: torch.Tensor, apart: torch.Tensor
    ) -> dict[str, torch.Tensor]:
        held = rows >= 0
        ours, theirs = functional.normalize(vectors[:, : self.bank.shape[1]], dim=1), self.bank[rows]
        our_ranks, their_ranks = (
            _SCALE * (x.to(self.keys.dtype) @ self.keys.T).float() for x in (ours, theirs)
        )
        our_ranks = our_ranks - _SCALE * self.weights.bank_margin * functional.one_hot(
            rows.clamp(min=0), len(self.bank)
        )
        divergence = functional.kl_div(
            our_ranks.log_softmax(1), their_ranks.log_softmax(1), reduction="none", log_target=True
        )
        return {
            "teacher": _mean(1 - (ours * theirs).sum(1), held),
            "bank": _mean(divergence.sum(1), held),
            "layout": _mean((cosines - theirs @ theirs.T).square(), apart & held & held[:, None]),
        }

    def _softmax(
        self, head: Any, vectors: torch.Tensor, true: torch.Tensor, changed: torch.Tensor
    ) -> torch.Tensor:
        chinese, uyghur = (true | changed).nonzero().unbind(1)
        # At unit length the coordinates are too small for a linear layer to learn from quickly.
        scaled = vectors * vectors.shape[1] ** 0.5
        labels = true[chinese, uyghur]
        losses = functional.cross_entropy(
            head.logits(scaled[chinese], scaled[uyghur]), labels.long(), reduction="none"
        )
        return (_mean(losses, labels) + _mean(losses, ~labels)) / 2
