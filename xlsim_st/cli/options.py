"""What the commands share."""

import argparse
import json
import sys
from collections.abc import Mapping
from typing import Any

from xlsim_st.runtime import encoders
from xlsim_st.runtime.encoder import Encoder


def add_model_options(
    parser: argparse.ArgumentParser, default: str | None = "base", backend: bool = True
) -> None:
    fallback = default or "the index's own"
    parser.add_argument(
        "--model", default=default, help=f"base, small, features, a folder or a Hub id (default: {fallback})"
    )
    parser.add_argument("--device", help="cpu, cuda, cuda:1, mps... (default: a GPU if there is one)")
    if backend:
        parser.add_argument(
            "--backend",
            choices=encoders.BACKENDS,
            help="(default: onnx on a CPU; torch on a GPU, for features, and for an unexported model)",
        )


def encoder_from(args: argparse.Namespace, model: str | None = None) -> Encoder:
    return encoders.open_encoder(model or args.model, device=args.device, backend=args.backend, progress=True)


def print_json(line: Mapping[str, Any]) -> None:
    print(json.dumps(line, ensure_ascii=False))


def note(message: str) -> None:
    print(message, file=sys.stderr)
