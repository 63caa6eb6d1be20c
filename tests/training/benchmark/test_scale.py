from training.benchmark.scale import million, short_pairs
from xlsim_st.store import vectors


def test_short_pairs_are_distinct_on_both_sides():
    assert [len(set(side)) for side in zip(*short_pairs(5000), strict=True)] == [5000, 5000]


def test_recall_of_the_compressed_index(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "EXACT_LIMIT", 500)
    assert million(tmp_path, count=2000)["recall_at_10"] >= 0.95
    assert not any(tmp_path.iterdir())
