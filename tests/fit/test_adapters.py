import pytest
import torch
from sentence_transformers import SentenceTransformer

from training.tiny import tiny_backbone
from xlsim_st.fit import forward, frozen
from xlsim_st.fit.forward import embed_features
from xlsim_st.fit.lessons import Lesson, LessonCollator
from xlsim_st.fit.lora import add_adapters, factors, merge_adapters
from xlsim_st.fit.meaning_loss import LossWeights, MeaningLoss

TEXTS = ["他来了", "ئۇ بۈگۈن كەلمىدى، ئەتە كېلىدۇ، " * 3, "好", "我今天不喝茶", "سۇ"]


@pytest.fixture
def model(tmp_path):
    return SentenceTransformer(str(tiny_backbone(tmp_path)), device="cpu").eval()


@pytest.mark.parametrize("bfloat16", [True, False])
def test_training_sees_the_vectors_and_gradients_of_the_merged_model(model, monkeypatch, bfloat16):
    for module in (forward, frozen):
        monkeypatch.setattr(module, "has_fast_bfloat16", lambda device: bfloat16)
    torch.manual_seed(0)
    untouched = model.encode(TEXTS, convert_to_tensor=True)
    transformer = model.transformers_model
    add_adapters(transformer, rank=2, word_rank=2)
    for name, weight in transformer.named_parameters():
        if name.endswith(".up"):
            weight.data.normal_(std=0.1)
    direction = torch.randn(len(TEXTS), 32)
    trained = embed_features(model, model.preprocess(TEXTS))
    (trained * direction).sum().backward()
    name = "encoder.layer.0.intermediate.dense"
    slope, down = transformer.get_submodule(name).up.grad, factors(transformer)[f"{name}.down"]

    merge_adapters(transformer)
    merged = model(model.preprocess(TEXTS))["sentence_embedding"]
    (merged * direction).sum().backward()
    exact = transformer.get_submodule(name).weight.grad @ down.T
    assert torch.cosine_similarity(trained, merged).min() > 0.999
    assert torch.cosine_similarity(untouched, merged).max() < 0.99
    assert torch.cosine_similarity(slope.flatten(), exact.flatten(), dim=0) > 0.99


def test_the_loss_prefers_vectors_that_tell_a_changed_meaning(model, monkeypatch):
    lesson = Lesson.of_pairs(("他来了", "ئۇ كەلدى"), ("他没来", "ئۇ كەلمىدى"))
    labels = LessonCollator([[lesson]], model.preprocess, {"他来了": 0})([{"step": 0}])["label"]
    loss = MeaningLoss(model, torch.eye(2), LossWeights())

    def terms(flips):
        vectors = torch.tensor([[1.0, 0, flip] for flip in flips])
        monkeypatch.setattr("xlsim_st.fit.meaning_loss.embed_features", lambda *_: vectors)
        return loss([{}], labels)

    seeing, blind, crossed = terms([1, 1, -1, -1]), terms([1, 1, 1, 1]), terms([1, -1, -1, 1])
    for name in ("verdict", "read_out", "ranking"):
        assert seeing[name] < 0.05 < blind[name] < crossed[name]
    assert seeing["teacher"] == blind["teacher"] == 0
