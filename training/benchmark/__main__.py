"""`python -m training.benchmark [PART...]`: measures the models beside LaBSE, and rewrites the docs."""

import argparse
import sys
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from hub_card.dataset.files import Files
from training import figures
from training.benchmark import adapt, page, quality, scale, speed
from training.benchmark.remembering import Remembering
from training.benchmark.sets import FOLDER, Sets, all_records, build_sets
from xlsim_st.errors import InputError
from xlsim_st.runtime.encoders import open_encoder

PEER = "sentence-transformers/LaBSE"
_PARTS = ("quality", "speed", "scale", "million", "estimate", "adapt", "page")
_CONTENDERS = {
    "LaBSE": (PEER, "torch"),
    "base": ("base", "torch"),
    "small": ("small", "torch"),
    "features": ("features", "torch"),
    "base, ONNX int8": ("base", "onnx"),
    "small, ONNX int8": ("small", "onnx"),
}


class Benchmark:
    def __init__(self, args: argparse.Namespace) -> None:
        self.files, self.work, self.models = Files(args.data_dir), args.work, args.models

    @cached_property
    def records(self) -> Any:
        return all_records(self.files)

    @cached_property
    def sets(self) -> Sets:
        return build_sets(self.files, self.records, "test")

    def quality(self) -> dict[str, Any]:
        contrast = build_sets(self.files, self.records, "validation").quads["contrast"]
        models = figures.read("quality").get("models", {})
        for name, (source, backend) in _CONTENDERS.items():
            ours = source != PEER
            if ours and source not in self.models:
                continue
            encoder = Remembering(open_encoder(source, backend=backend, progress=True))
            found = quality.meaning(encoder, self.sets, ours) | quality.search(encoder, self.sets)
            found |= quality.scripts(encoder, self.sets, ours) | quality.jobs(encoder, self.sets, ours)
            found |= quality.first_checks(encoder, contrast, FOLDER / "paper_examples.tsv", ours)
            thresholds = asdict(encoder.calibration).items()
            models[name] = {
                "fingerprint": encoder.fingerprint,
                "calibration": {key: value for key, value in thresholds if ours and isinstance(value, float)},
                "measures": found,
                "distributions": quality.distributions(encoder, self.sets),
            }
            print(
                name,
                *(f"{key} {each['value']}" for key, each in found.items() if "/" not in key),
                sep="  ",
                flush=True,
            )
        return {"split": "test", "titles": quality.TITLES, "models": models}

    def speed(self) -> dict[str, Any]:
        ours = {name: name for name in self.models if name != "features"}
        return speed.measure({"LaBSE": PEER, **ours}, self.sets, self.work)

    def scale(self) -> dict[str, Any]:
        return {"processor": speed.processor(), "commands": scale.measure("small", "onnx", self.work)}

    def million(self) -> dict[str, Any]:
        return scale.million(self.work)

    def estimate(self) -> dict[str, Any]:
        return {"processor": speed.processor(), "comparisons": speed.comparisons_a_second()}

    def adapt(self) -> dict[str, Any]:
        return adapt.measure(self.files, "base", self.work)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(_PARTS)} (default: quality)")
    shipped = ["base", "small", "features"]
    parser.add_argument("--models", nargs="+", choices=shipped, default=shipped, help="for quality and speed")
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    parser.add_argument("--work", type=Path, default=Path("work"), help="for temporary files")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(_PARTS):
        parser.error(f"expected parts among {', '.join(_PARTS)}, got {min(unknown)}")
    try:
        benchmark = Benchmark(args)
        for part in args.parts or ["quality"]:
            if part != "page":
                figures.write(part, getattr(benchmark, part)())
                print(page.section(part))
        page.write()
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
