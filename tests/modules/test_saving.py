import dataclasses
import pickle
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer

from xlsim_st import FeaturePrefix, FusionSoftmaxLoss, PenultimateMeanPooling, Whitening
from xlsim_st.text.prefix_rules import PrefixRules


@pytest.fixture
def model(backbone, sentences):
    """Every part, and none with its default settings."""
    default = PrefixRules.read()
    rules = dataclasses.replace(default, uyghur_cuts=[-0.01, 0.01], weights=-default.weights)
    first = FeaturePrefix(backbone, length=False, rules=rules, max_seq_length=20)
    model = SentenceTransformer(modules=[first, PenultimateMeanPooling(32, layer=1)])
    model.append(Whitening(32, 8, 0.3).fit(model.encode(sentences)))
    FusionSoftmaxLoss(model, "diff")
    return model


def test_a_model_saved_twice_keeps_its_vectors_rules_and_classifier(model, sentences, tmp_path, monkeypatch):
    loaded = model
    with monkeypatch.context() as patch:
        patch.setattr(PrefixRules.read.__func__, "__defaults__", (tmp_path / "no package data",))
        patch.delattr(torch, "load")
        patch.delattr(pickle, "load")
        for folder in (str(tmp_path / "first"), str(tmp_path / "second")):
            loaded.save(folder, create_model_card=False)
            loaded = SentenceTransformer(folder, trust_remote_code=True)
    np.testing.assert_array_equal(loaded.encode(sentences), model.encode(sentences))
    np.testing.assert_array_equal(loaded[0].rules.weights, model[0].rules.weights)
    assert loaded[0].rules.uyghur_cuts == [-0.01, 0.01]
    assert loaded.get_embedding_dimension() == 8
    assert torch.equal(loaded[3].classifier.weight, model[3].classifier.weight)
    assert {path.suffix for path in tmp_path.rglob("*.*")} == {".json", ".safetensors"}


@pytest.mark.parametrize("name", ["2_Whitening/model", "3_FusionHead/model", "prefix"])
def test_a_missing_file_is_an_error_and_no_pickle_stands_in(model, tmp_path, name):
    model.save(str(tmp_path), create_model_card=False)
    path = tmp_path / f"{name}.safetensors"
    if path.parent != tmp_path:
        torch.save(load_file(path), path.with_name("pytorch_model.bin"))
    shutil.move(path, tmp_path / "elsewhere")
    with pytest.raises(FileNotFoundError, match=f"{name}.safetensors"):
        SentenceTransformer(str(tmp_path), trust_remote_code=True)
