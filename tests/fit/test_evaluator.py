from unittest.mock import Mock

import numpy as np
import pytest
import torch
from sklearn.metrics import precision_recall_fscore_support

from xlsim_st.fit.evaluator import PairEvaluator, PairMetrics
from xlsim_st.modules.fusion_head import FusionHead

PAIRS = (["0"] * 4, ["0.1", "0.2", "1", "2"], [1, 1, 0, 0])


class Angles(torch.nn.Sequential):
    """Reads a text as the angle of a unit vector."""

    model_card_data = Mock()

    def encode(self, texts, **options):
        angles = torch.tensor([float(text) for text in texts])
        return torch.stack([angles.cos(), angles.sin()], 1)


@pytest.mark.parametrize("predictions", [[1, 0, 0, 1, 1, 1, 0], [1] * 7, [0] * 7])
def test_metrics_agree_with_scikit_learn(predictions):
    labels = [1, 1, 0, 0, 0, 1, 0]
    found = PairMetrics().compute(predictions=predictions, references=labels)
    for average, prefix in (("binary", ""), ("macro", "macro_")):
        expected = precision_recall_fscore_support(labels, predictions, average=average, zero_division=0)[:3]
        assert [found[prefix + name] for name in ("precision", "recall", "f1")] == pytest.approx(expected)


def test_the_cosine_threshold_is_given_or_else_the_best():
    best = PairEvaluator(*PAIRS)(Angles())
    assert (best["macro_f1"], best["threshold"]) == pytest.approx((1, (np.cos(0.2) + np.cos(1)) / 2))
    given = PairEvaluator(*PAIRS, threshold=0.99)(Angles())
    assert (given["precision"], given["recall"]) == (1, 0.5)


def test_the_head_decides_where_there_is_one():
    head = FusionHead(2, "diff")
    head.classifier.load_state_dict({"weight": torch.tensor([[1, 1], [0, 0]]), "bias": torch.tensor([0, 2])})
    evaluator = PairEvaluator(*PAIRS, name="dev")
    found = evaluator(Angles(head))
    assert (found["dev_precision"], found[evaluator.primary_metric]) == pytest.approx((2 / 3, 11 / 15))
    assert PairEvaluator(*PAIRS, by="cosine")(Angles(head))["macro_f1"] == 1
    with pytest.raises(ValueError, match="FusionSoftmaxLoss"):
        PairEvaluator(*PAIRS, by="head")(Angles())


@pytest.mark.parametrize("pairs", [([], [], []), (["a"], ["b", "c"], [1]), (["a"], ["b"], [0.7])])
def test_bad_pairs_are_refused(pairs):
    with pytest.raises(ValueError, match="expected"):
        PairEvaluator(*pairs)
