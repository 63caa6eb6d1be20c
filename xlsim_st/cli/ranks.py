"""Joins the other processes of a `torchrun` job, where there are any."""

import argparse
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.runtime.encoders import only_onnx
from xlsim_st.runtime.saved_shards import SavedShards

_PATIENCE = timedelta(days=7)  # a fast process waits this long for a slow one, or for the index's lock


def launched() -> bool:
    return "LOCAL_RANK" in os.environ and int(os.environ.get("WORLD_SIZE", 1)) > 1


@contextmanager
def shared_shards(args: argparse.Namespace, folder: Path) -> Iterator[SavedShards]:
    """Shards in `folder`, shared out over the job's processes. Sets `args.device` to this one's GPU."""
    if not launched():
        yield SavedShards(folder, progress=True)
        return
    try:
        import torch
        from accelerate import PartialState
    except ImportError as error:
        raise InputError("running under torchrun needs Accelerate: pip install accelerate") from error
    # Vectors travel through the folder, so the group only has to wait, which Gloo does on any hardware.
    processes = PartialState(cpu=True, timeout=_PATIENCE)
    on_gpu = args.device in (None, "cuda") and args.backend != "onnx" and torch.cuda.is_available()
    if on_gpu and not only_onnx(args.model):
        args.device = f"cuda:{processes.local_process_index % torch.cuda.device_count()}"
    if not processes.is_main_process:
        warnings.simplefilter("ignore")  # the leader gives the same ones
    try:
        yield SavedShards(folder, processes, progress=True)
    finally:
        processes.destroy_process_group()
