import sys

import pytest

from training.benchmark import serving_page
from training.benchmark.serving import Sizes, measure
from training.tiny_delta import tiny_delta


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_small_run_fills_the_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("XLSIM_CACHE", str(tmp_path / "cache"))
    run = measure(
        str(tiny_delta(tmp_path)), tmp_path / "work", Sizes(pairs=4, rows=50, queries=3, requests=20)
    )
    assert (run["rows"], run["requests"], run["errors"]) == (50, 3 * (16 + 3 * 4) + 2 * 3 + 20, 0)
    assert "| Requests | 0 | 4 | 8 | 12 | 16 | 20 |" in serving_page.section(run)
    assert not any((tmp_path / "work").iterdir())
