import sys

import pytest

from training import figures
from training.benchmark import page, speed
from training.benchmark.sets import Sets
from training.tiny_delta import tiny_delta


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")
def test_every_cell_of_the_tables_is_measured(tmp_path, monkeypatch):
    monkeypatch.setenv("XLSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(speed, "_ROUNDS", 1)
    models = {"LaBSE": str(tmp_path / "backbone"), "base": str(tiny_delta(tmp_path))}
    pairs = [(f"我喝了{n}杯茶。" * 8, f"مەن {n} پىيالە چاي ئىچتىم. " * 3) for n in range(60)]
    run = speed.measure(models, Sets({}, {"flores": pairs, "strings": pairs}, [], []), tmp_path / "work")
    assert list(run["contenders"]) == ["LaBSE", "LaBSE, ONNX int8", "base, ONNX int8"]
    assert run["contenders"]["base, ONNX int8"]["compare_peak_mb"] < run["contenders"]["LaBSE"]["peak_mb"]
    monkeypatch.setattr(figures, "read", lambda _: run)
    assert "\n| base | " in page.section("speed")
