import numpy as np
import pytest

from xlsim_st.runtime import neighbours
from xlsim_st.runtime.neighbours import KEPT, comparisons, nearest
from xlsim_st.runtime.saved_shards import SavedShards
from xlsim_st.runtime.shards import Shards


def translations(count, width=96):
    """Row n of one set has a cosine near 0.8 with row n of the other."""
    meanings, *noise = np.random.default_rng(0).standard_normal((3, count, width), dtype=np.float32)
    sides = [2 * meanings + each for each in noise]
    return [side / np.linalg.norm(side, axis=1, keepdims=True) for side in sides]


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(neighbours, "_TILE", 150)
    monkeypatch.setattr(neighbours, "_PIECE", 2**21)


@pytest.mark.parametrize("floor", [0.05, 0.25])
def test_small_sets_are_compared_whole(monkeypatch, floor):
    monkeypatch.setattr(neighbours, "_TILE", 70)
    monkeypatch.setattr(neighbours, "_PIECE", 9000)
    first, second = translations(300)
    cosines = first @ second[:200].T
    found = nearest(np.array_split(first, 4), [second[:200]], floor, Shards(), "")
    for table, exact in zip(found, (cosines, cosines.T), strict=True):
        assert np.allclose(table["cosine"], np.maximum(-np.sort(-exact)[:, :KEPT], floor), atol=0.004)
        theirs = np.where(table["row"] < 0, floor, np.take_along_axis(exact, table["row"], axis=1))
        assert np.allclose(table["cosine"], theirs, atol=0.004)


def test_large_sets_keep_their_translations_and_name_no_neighbour_twice(monkeypatch, small_pieces, tmp_path):
    monkeypatch.setattr(neighbours, "EXACT_LIMIT", 0)
    first, second = translations(4000)
    assert comparisons(4000, 4000) < 4000**2
    found = nearest([first], [second], 0.2, Shards(), "")
    for table in found:
        assert np.mean(table["row"][:, 0] == np.arange(4000)) > 0.995
        assert all(len({*rows[rows >= 0]}) == sum(rows >= 0) for rows in table["row"])
    assert np.array_equal(nearest([first], [second], 0.2, SavedShards(tmp_path), "key"), found)


def test_a_short_list_is_compared_with_the_whole_of_a_long_one():
    assert comparisons(500, 10**8) == 500 * 10**8
