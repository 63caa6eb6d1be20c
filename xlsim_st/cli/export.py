"""`xlsim export`."""

import argparse
from pathlib import Path

from xlsim_st.atomic import require_vacant, staged
from xlsim_st.cli.options import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--model", default="base", help="base, small, features, a folder or a Hub id (default: base)"
    )
    parser.add_argument("--device", default="cpu", help="where to load the model (default: cpu)")
    parser.add_argument(
        "--format",
        choices=["stock", "plugin", "onnx"],
        help="stock needs only sentence-transformers, plugin carries its own code, onnx needs only "
        "onnxruntime and tokenizers (default: stock, or plugin for features)",
    )


def run(args: argparse.Namespace) -> None:
    require_vacant(args.folder)
    from xlsim_st.models import export, loading

    write = {None: export.write_folder, "stock": export.write_stock, "plugin": export.write_plugin}.get(
        args.format
    )
    if write is None:
        from xlsim_st.models.onnx_export import write_onnx

        write = write_onnx
    with staged(args.folder) as draft, loading.quiet_weights():
        write(loading.load(args.model, args.device), draft)
    note(f"Wrote {args.model} to {args.folder}")
