import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.base.modules import Transformer
from transformers import AutoModel, AutoTokenizer

from xlsim_st import PenultimateMeanPooling


@pytest.mark.parametrize(("options", "layer"), [({}, 2), ({"layer": -1}, 3), ({"layer": 1}, 1)])
def test_a_padded_batch_gives_the_mean_of_each_sentence_alone(backbone, sentences, options, layer):
    model = SentenceTransformer(modules=[Transformer(backbone), PenultimateMeanPooling(32, **options)])
    bert, tokenizer = AutoModel.from_pretrained(backbone), AutoTokenizer.from_pretrained(backbone)
    for text, vector in zip(sentences, model.encode(sentences), strict=True):
        states = bert(**tokenizer(text, return_tensors="pt"), output_hidden_states=True).hidden_states
        np.testing.assert_allclose(vector, states[layer][0].mean(0).detach(), atol=1e-5)


def test_a_layer_that_the_model_lacks_is_refused(backbone):
    model = SentenceTransformer(modules=[Transformer(backbone), PenultimateMeanPooling(32, layer=-9)])
    with pytest.raises(ValueError, match="from -4 to 3, got -9"):
        model.encode("水")


def test_a_long_sentence_does_not_overflow_half_precision():
    features = {
        "token_embeddings": torch.full((1, 500, 2), 900.0).half(),
        "attention_mask": torch.ones(1, 500),
    }
    features["attention_mask"] = features["attention_mask"].long()
    assert PenultimateMeanPooling(2, layer=-1)(features)["sentence_embedding"].tolist() == [[900, 900]]
