"""What earlier versions wrote still opens whole."""

import json
from pathlib import Path

import numpy as np
import pytest

from xlsim_st.models.calibration import Calibration
from xlsim_st.runtime.encoders import open_encoder

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(
    ("name", "backend", "tolerance"),
    [
        ("release-model/base.safetensors", "torch", 2e-5),
        ("release-model/base.safetensors", "onnx", 0.01),
        ("release-model/stock", "torch", 2e-5),
        ("release-model/stock", "onnx", 0.01),
        ("release-model/onnx", None, 0.01),
        ("delta-format-2/base.safetensors", "torch", 2e-5),
        ("delta-format-2/base.safetensors", "onnx", 0.02),
    ],
)
def test_vectors_fingerprint_and_thresholds(monkeypatch, name, backend, tolerance):
    monkeypatch.chdir((FIXTURES / name).parent)  # the delta names its backbone by a relative path
    expected = json.loads(Path("expected.json").read_bytes())
    encoder = open_encoder(Path(name).name, backend=backend)
    np.testing.assert_allclose(encoder(expected["texts"]), expected["vectors"], atol=tolerance)
    assert encoder.fingerprint == expected["fingerprint"]
    assert encoder.calibration == Calibration(0.71, 0.32, 0.6, 1.15, (0, 1), 2.0, expected["fingerprint"])
