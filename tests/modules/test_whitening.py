import numpy as np
import pytest
import torch

from xlsim_st import Whitening


def samples(count=400, offset=3.0):
    rng = np.random.default_rng(0)
    return (rng.normal(size=(count, 6)) @ rng.normal(size=(6, 6)) + offset).astype(np.float32)


def whiten(module, vectors):
    return module({"sentence_embedding": torch.as_tensor(vectors)})["sentence_embedding"].numpy()


@pytest.mark.parametrize("offset", [3.0, 1e4])
def test_two_languages_in_one_pass_get_zero_mean_and_unit_covariance(offset):
    vectors = np.concatenate([samples(300, offset), samples(100, offset + 5)])
    batches = iter([vectors[:1], vectors[1:300], vectors[:0], vectors[300:]])
    whitened = whiten(Whitening(6).fit(batches), vectors)
    np.testing.assert_allclose(whitened.mean(0), 0, atol=5e-3)
    np.testing.assert_allclose(np.cov(whitened.T, bias=True), np.eye(6), atol=1e-3)


@pytest.mark.parametrize("shrinkage", [0, 0.5, 1])
def test_shrinkage_moves_the_strongest_variances_towards_the_mean(shrinkage):
    variances = np.linalg.eigvalsh(np.cov(samples().T, bias=True))[::-1]
    expected = variances / ((1 - shrinkage) * variances + shrinkage * variances.mean())
    module = Whitening(6, 3, shrinkage).fit(samples())
    assert module.get_embedding_dimension() == 3
    np.testing.assert_allclose(whiten(module, samples()).var(0), expected[:3], rtol=1e-4)


def test_fewer_dimensions_keep_the_strongest_direction():
    vectors = np.random.default_rng(0).normal(size=(500, 3)) * [0.1, 10, 1]
    assert abs(np.corrcoef(whiten(Whitening(3, 1).fit(vectors), vectors)[:, 0], vectors[:, 1])[0, 1]) > 0.99


@pytest.mark.parametrize("offset", [3.0, 1e3])
def test_fewer_samples_than_dimensions_do_not_blow_up_new_vectors(offset):
    whitened = whiten(Whitening(6).fit(samples(offset=offset)[:3]), samples(offset=offset))
    assert 1 < np.abs(whitened).max() < 100


@pytest.mark.parametrize("batches", [[], samples(1), np.tile(samples(1), (50, 1)), np.zeros((9, 6))])
def test_samples_with_no_spread_are_refused(batches):
    with pytest.raises(ValueError, match="two different vectors"):
        Whitening(6).fit(batches)


@pytest.mark.parametrize("batch", [np.full((4, 6), np.nan), np.ones((4, 5))])
def test_a_bad_batch_is_refused_and_leaves_the_module_as_it_was(batch):
    module = Whitening(6)
    with pytest.raises(ValueError, match="finite vectors of length 6"):
        module.fit([samples(), batch])
    np.testing.assert_array_equal(whiten(module, samples()), samples())


@pytest.mark.parametrize("options", [{"output_dimension": 0}, {"output_dimension": 7}, {"shrinkage": 1.5}])
def test_bad_settings_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Whitening(6, **options)


def test_a_vector_does_not_depend_on_its_batch_even_while_training():
    module = Whitening(6).fit(samples()).train()
    np.testing.assert_allclose(whiten(module, samples()[:1]), whiten(module, samples())[:1], atol=1e-5)
