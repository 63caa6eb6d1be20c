"""What `xlsim train` gains on a software project that the shipped models never saw."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from hub_card.dataset.catalogues import package_messages
from hub_card.dataset.files import Files
from training.benchmark import measures, software
from training.benchmark.quality import figure
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.text.spelling import clean

_PROJECT, _TRAINED, _SCORED = "evolution-common", 2000, 800


def measure(files: Files, model: str, work: Path) -> dict[str, Any]:
    """The command gets one part of the project's strings, and is scored on another that it never reads."""
    messages = package_messages(files.path(f"packages/{_PROJECT}.deb"))
    pairs = [(clean(zh), clean(ug)) for zh, ug in software.string_pool(messages, set(), _SCORED + _TRAINED)]
    scored, given = pairs[:_SCORED], pairs[_SCORED:]
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        table, out = Path(scratch, "pairs.csv"), Path(scratch, "model")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("zh", "ug"), *given])
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "xlsim_st", "train", table, "--out", out, "--model", model], check=True
        )
        seconds = round(time.perf_counter() - start)
        before, after = (measures.found_both_ways(open_encoder(source), scored) for source in (model, out))
    found = {"before": figure(before), "after": figure(after), "gain": figure(after - before)}
    return {"project": _PROJECT.removesuffix("-common"), "pairs": len(given), "seconds": seconds, **found}
