import numpy as np
import pytest

from xlsim_st.store.database import Settings
from xlsim_st.store.vector_file import append, path_of
from xlsim_st.store.vectors import Vectors


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


@pytest.fixture
def stored():
    return unit(np.random.default_rng(0).normal(size=(3000, 200)))


@pytest.fixture
def vectors(tmp_path, stored):
    """Compressed, and loaded in two steps."""
    first = append(tmp_path, Settings(dimension=200, value_bytes=1), [(np.arange(1000), stored[:1000])])
    second = append(tmp_path, first, [(np.arange(1000, 3000), stored[1000:])])
    assert path_of(tmp_path, second).stat().st_size < stored.nbytes / 3
    return Vectors(tmp_path, first).following(tmp_path, second)


def test_a_compressed_vector_keeps_its_cosines(vectors, stored):
    assert vectors.cosines(stored[0], np.arange(3000)) == pytest.approx(stored @ stored[0], abs=0.003)


def test_the_signs_find_a_neighbour(vectors, stored):
    near = unit(stored[::100] + 1.5 * unit(np.random.default_rng(1).normal(size=(30, 200))))
    for slot, query in zip(range(0, 3000, 100), near, strict=True):
        promising = vectors.promising(query, vectors.alive, 30)
        assert len(promising) == 30 and slot in promising


def test_only_allowed_slots_are_promising(vectors, stored):
    assert (vectors.promising(stored[0], np.arange(3000) % 2 == 1, 50) % 2).tolist() == [1] * 50
