"""An export works where users put it."""

import pickle

import numpy as np
import pytest
import torch
from langchain_huggingface import HuggingFaceEmbeddings
from sentence_transformers import SentenceTransformer

from tests.models.processes import SENTENCES
from xlsim_st.models.loading import load


@pytest.fixture(params=["base", "features"])
def model(request):
    return load(request.param, "cpu")


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float16, 5e-3), (torch.bfloat16, 3e-2)])
def test_half_precision(model, dtype, tolerance):
    expected = model.encode(SENTENCES)
    np.testing.assert_allclose(model.to(dtype).encode(SENTENCES), expected, atol=tolerance)


def test_loading_in_half_precision(stock, vectors):
    model = SentenceTransformer(stock, device="cpu", model_kwargs={"dtype": torch.float16})
    assert model.dtype == torch.float16
    np.testing.assert_allclose(model.encode(SENTENCES), vectors, atol=5e-3)


def test_pickling(model):
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(model)).encode(SENTENCES), model.encode(SENTENCES)
    )


def test_truncate_dim(stock, vectors):
    model = SentenceTransformer(stock, truncate_dim=8)
    np.testing.assert_allclose(model.encode(SENTENCES), vectors[:, :8], atol=1e-5)


def test_langchain(stock, vectors):
    embeddings = HuggingFaceEmbeddings(model_name=stock)
    np.testing.assert_allclose(embeddings.embed_documents(SENTENCES), vectors, atol=1e-5)
    np.testing.assert_allclose(embeddings.embed_query(SENTENCES[1]), vectors[1], atol=1e-5)


def test_odd_input_gives_unit_vectors(model):
    texts = ["", " \t\n", "\u200f", "😀🎉", "茶很好" * 5000, "چاي " * 5000, "ا" * 20000]
    for batch_size in (1, 8):
        norms = np.linalg.norm(model.encode(texts, batch_size=batch_size), axis=1)
        np.testing.assert_allclose(norms, 1, atol=1e-5)
