import io

import numpy as np

from xlsim_st.store import vectors as search
from xlsim_st.store.vectors import Vectors


def unit(count, seed):
    vectors = np.random.default_rng(seed).normal(size=(count, 64)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_many_vectors_are_compressed_and_still_found(monkeypatch):
    monkeypatch.setattr(search, "EXACT_LIMIT", 100)
    stored, queries, vectors = unit(2000, 0), unit(30, 1), Vectors.empty(64)
    for start in range(0, 2000, 100):
        vectors.add(stored[start : start + 100], range(start, start + 100))
        assert vectors.exact == (start == 0)
    vectors.write(file := io.BytesIO())
    assert file.tell() < stored.nbytes / 3
    file.seek(0)
    exact = np.argsort(-queries @ stored.T)[:, :10]
    found = Vectors.read(file).nearest(queries, 10)
    assert (
        np.mean([label in best for hits, best in zip(found, exact, strict=True) for label, _ in hits]) >= 0.95
    )
    vectors.remove([5])
    assert [hits[0][0] == n for n, hits in enumerate(vectors.nearest(stored[4:7], 1), 4)] == [
        True,
        False,
        True,
    ]


def test_asking_for_more_than_there_is():
    vectors = Vectors.empty(64)
    assert vectors.nearest(unit(1, 0), 5) == [[]]
    vectors.add(unit(2, 0), [7, 9])
    assert [label for label, _ in vectors.nearest(unit(1, 0), 10**12)[0]] == [7, 9]
