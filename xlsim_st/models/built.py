"""Writes a delta's folder for each backend: the published copy if there is one, or else from the backbone."""

import sys
import tempfile
from pathlib import Path

from xlsim_st.models import ready
from xlsim_st.models.delta import Delta


def _announced(path: Path) -> Delta:
    delta = Delta.load(path)
    print(f"Building {path.stem} from {delta.backbone.name}; this happens once.", file=sys.stderr)
    return delta


def onnx_form(path: Path, folder: Path) -> None:
    """Imports no torch."""
    if ready.fetch(path, "onnx", folder):
        return
    from xlsim_st.models.network import Network
    from xlsim_st.models.onnx_export import write_network

    write_network(Network.of_delta(_announced(path)), folder)


def torch_form(path: Path, folder: Path) -> None:
    if ready.fetch(path, "torch", folder):
        return
    from xlsim_st.models.assemble import assemble
    from xlsim_st.models.export import write_folder
    from xlsim_st.models.fingerprint import store_calibration

    delta = _announced(path)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        model = assemble(delta, Path(scratch))
        store_calibration(model, delta.calibration)
        write_folder(model, folder)
