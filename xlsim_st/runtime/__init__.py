"""Encoders and the judge, on ONNX and on torch."""
