"""What version 0.1.0 wrote still opens whole."""

import json
from pathlib import Path

import numpy as np
import pytest

from xlsim_st.models.calibration import Calibration
from xlsim_st.runtime.encoders import open_encoder

FOLDER = Path(__file__).parents[1] / "fixtures" / "release-model"


@pytest.mark.parametrize(
    ("name", "backend", "tolerance"),
    [
        ("base.safetensors", "torch", 2e-5),
        ("base.safetensors", "onnx", 0.01),
        ("stock", "torch", 2e-5),
        ("stock", "onnx", 0.01),
        ("onnx", None, 0.01),
    ],
)
def test_vectors_fingerprint_and_thresholds(monkeypatch, name, backend, tolerance):
    monkeypatch.chdir(FOLDER)  # the delta names its backbone by a relative path
    expected = json.loads(Path("expected.json").read_bytes())
    encoder = open_encoder(name, backend=backend)
    np.testing.assert_allclose(encoder(expected["texts"]), expected["vectors"], atol=tolerance)
    assert encoder.fingerprint == expected["fingerprint"]
    assert encoder.calibration == Calibration(0.71, 0.32, 0.6, 1.15, (0, 1), 2.0, expected["fingerprint"])
