"""Whether torch has a GPU, and keeping torch and faiss apart."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

# NVIDIA's and AMD's drivers on Linux, the GPU of WSL, and NVIDIA's on Windows.
_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "$SYSTEMROOT/System32/nvcuda.dll")
_GPU_BUILD = re.compile(r"^(cuda|hip)\b[^=\n]*= *['\"]", re.MULTILINE)


def _built_for_gpus() -> bool:
    spec = find_spec("torch")
    version = Path(spec.origin).with_name("version.py") if spec and spec.origin else None
    return bool(version and version.exists() and _GPU_BUILD.search(version.read_text(encoding="utf-8")))


def has_gpu() -> bool:
    """Whether torch can use CUDA or ROCm. It is imported only where all the signs say so."""
    if not sys.modules.get("torch"):
        hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
        driver = any(os.path.exists(os.path.expandvars(path)) for path in _DRIVERS)
        if hidden or not driver or not _built_for_gpus():
            return False
    import torch

    return bool(torch.cuda.is_available())


def share_openmp() -> None:
    """On macOS torch and faiss each bring an OpenMP runtime, and two can crash unless held to one thread."""
    if sys.platform != "darwin" or "KMP_DUPLICATE_LIB_OK" in os.environ:
        return
    os.environ["KMP_DUPLICATE_LIB_OK"] = "TRUE"
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if faiss := sys.modules.get("faiss"):
        faiss.omp_set_num_threads(1)
