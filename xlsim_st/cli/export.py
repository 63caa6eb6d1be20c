"""`xlsim export`."""

import argparse
import json
import shutil
from functools import partial
from pathlib import Path

from xlsim_st.atomic import require_vacant, staged
from xlsim_st.cli.options import note
from xlsim_st.models import built, cache, onnx_folder, shipped
from xlsim_st.models.judge_file import beside, carry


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


def _copy_onnx(delta: Path, folder: Path) -> None:
    """A shipped model's export is its folder in the cache, so this needs no torch."""
    shutil.copytree(cache.folder_of(shipped.entry(delta, "onnx"), partial(built.onnx_form, delta)), folder)
    fingerprint = json.loads((folder / onnx_folder.SETTINGS).read_bytes())["fingerprint"]
    carry(beside(delta), folder, fingerprint, fingerprint)


def _convert(args: argparse.Namespace, folder: Path) -> None:
    from xlsim_st.models import export, loading, onnx_export

    writers = {"stock": export.write_stock, "plugin": export.write_plugin, "onnx": onnx_export.write_onnx}
    with loading.quiet_weights():
        writers.get(args.format, export.write_folder)(loading.load(args.model, args.device), folder)


def run(args: argparse.Namespace) -> None:
    require_vacant(args.folder)
    with staged(args.folder) as draft:
        if args.format == "onnx" and (delta := shipped.delta_path(args.model)):
            _copy_onnx(delta, draft)
        else:
            _convert(args, draft)
    note(f"Wrote {args.model} to {args.folder}")
