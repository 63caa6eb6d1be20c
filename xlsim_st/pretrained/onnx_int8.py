"""Eight-bit weights for an ONNX graph."""

import logging
from pathlib import Path
from typing import Any

from onnxruntime.quantization import QuantType, quantize_dynamic


def quantize(graph: Any, target: Path) -> None:
    """Weights get seven bits, since x86 without VNNI adds two products in sixteen bits and eight overflow it."""
    logging.disable(logging.WARNING)  # it advises a preparation that the exporter has done
    try:
        quantize_dynamic(
            graph,
            target,
            ["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    finally:
        logging.disable(logging.NOTSET)
