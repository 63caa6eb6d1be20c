"""A pruned model whose linear map is in its last layer, as the shipped ones are."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from tests.models.processes import SENTENCES
from training.tiny_delta import tiny_delta
from xlsim_st.cli import main
from xlsim_st.fit.lora import add_adapters, merge_adapters
from xlsim_st.models.assemble import assemble
from xlsim_st.models.delta import Delta
from xlsim_st.models.loading import load
from xlsim_st.models.network import Network
from xlsim_st.runtime.encoders import open_encoder


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tiny_delta(tmp_path_factory.mktemp("folded"), folded=True)


@pytest.fixture(scope="module")
def expected(path, tmp_path_factory):
    """The map, applied by hand to the mean of what the last attention block gives."""
    delta = Delta.load(path)
    unfolded = replace(delta, tensors={k: x for k, x in delta.tensors.items() if not k.startswith("fold")})
    model, seen = assemble(unfolded, tmp_path_factory.mktemp("unfolded")), []
    block = model.transformers_model.encoder.layer[-1].attention.output
    block.register_forward_hook(lambda _, given, output: seen.append(output[0].mean(0).numpy()))
    for sentence in SENTENCES:
        model.encode(sentence)
    linear = delta.part("fold")
    vectors = np.pad((np.array(seen) - linear["mean"]) @ linear["matrix"], [(0, 0), (0, 3)])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize(("backend", "tolerance"), [("torch", 0.003), ("onnx", 0.02)])
def test_the_last_layer_applies_the_map(path, expected, backend, tolerance):
    np.testing.assert_allclose(open_encoder(path, backend=backend)(SENTENCES), expected, atol=tolerance)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_the_transformer_and_a_mean_are_the_whole_model(path, expected, tmp_path, dtype):
    assert main(["export", str(folder := tmp_path / "stock"), "--model", str(path)]) == 0
    modules = [
        entry["type"].rpartition(".")[2] for entry in json.loads((folder / "modules.json").read_bytes())
    ]
    assert modules == ["Transformer", "Pooling", "Normalize"]
    bert, tokenizer = AutoModel.from_pretrained(folder, dtype=dtype), AutoTokenizer.from_pretrained(folder)
    for sentence, vector in zip(SENTENCES, expected, strict=True):
        mean = bert(**tokenizer(sentence, return_tensors="pt"))[0][0].detach().float().mean(0).numpy()
        assert mean @ vector / np.linalg.norm(mean) > 0.999


def test_dropout_in_fine_tuning_does_not_upset_it(path, expected):
    model = load(path, "cpu").train()
    vectors = model(model.preprocess(SENTENCES * 5))["sentence_embedding"].detach().numpy()
    assert (vectors * np.tile(expected, (5, 1))).sum(axis=1).min() > 0.99


def test_pruned_units_cost_onnx_nothing_even_after_fine_tuning(path):
    model = load(path, "cpu")
    add_adapters(model.transformers_model, 2)
    optimizer = torch.optim.Adam([x for x in model.parameters() if x.requires_grad], 0.01)
    for _ in range(2):
        model(model.preprocess(SENTENCES))["sentence_embedding"][:, 0].sum().backward()
        optimizer.step()
    merge_adapters(model.transformers_model)
    for network in Network.of_delta(Delta.load(path)), Network.of_model(model):
        assert [network.heads(f"{layer}.attention.self") for layer in network.layers()] == [1, 2]
        assert [len(network.part(f"{layer}.intermediate.dense")[1]) for layer in network.layers()] == [21, 58]
