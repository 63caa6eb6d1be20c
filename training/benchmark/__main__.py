"""`python -m training.benchmark [PART...]`: measures the models beside LaBSE, and rewrites the docs."""

import argparse
import shutil
import sys
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from hub_card.dataset.corpora import flores_lines
from hub_card.dataset.files import Files
from training import figures
from training.benchmark import adapt, judge, page, quality_run, rules, scale, scale_mining, serving, speed
from training.benchmark.judge_sets import judge_sets
from training.benchmark.quality_run import CONTENDERS, GROUPS, PEER
from training.benchmark.sets import Sets, all_records, build_sets
from xlsim_st.errors import InputError
from xlsim_st.runtime.encoders import open_encoder

_PARTS = (
    "quality",
    "judge",
    "rules",
    "speed",
    "scale",
    "growth",
    "million",
    "serving",
    "estimate",
    "adapt",
    "page",
)


class Benchmark:
    def __init__(self, args: argparse.Namespace) -> None:
        self.files, self.work, self.models = Files(args.data_dir), args.work, args.models
        self.again = GROUPS if args.again == [] else args.again or ()
        self.pofilter = args.pofilter

    @cached_property
    def records(self) -> Any:
        return all_records(self.files)

    @cached_property
    def sets(self) -> Sets:
        return build_sets(self.files, self.records, "test")

    def quality(self) -> dict[str, Any]:
        chosen = {name: each for name, each in CONTENDERS.items() if each.model in (PEER, *self.models)}
        save = partial(figures.write, "quality")
        return quality_run.measure(chosen, self.sets, figures.read("quality"), save, self.again)

    def judge(self) -> dict[str, Any]:
        sets = judge_sets(self.files, self.records, self.sets.quads["written"], "test")
        validation = [(each.zh, each.ug) for each in flores_lines(self.files, "validation").values()]
        models = figures.read("judge").get("models", {})
        for name in (name for name in self.models if name != "features"):
            encoder = open_encoder(name, progress=True)
            models[name] = judge.measure(encoder, sets, self.sets.quads, validation, self.work / "judge")
        return {"split": "test", "models": models}

    def rules(self) -> dict[str, Any]:
        return rules.measure(self.files, "test", self.pofilter)

    def speed(self) -> dict[str, Any]:
        ours = {name: name for name in self.models if name != "features"}
        return speed.measure({"LaBSE": PEER, **ours}, self.sets, self.work)

    def scale(self) -> dict[str, Any]:
        return {"processor": speed.processor(), "commands": scale.measure("small", "onnx", self.work)}

    def growth(self) -> dict[str, Any]:
        found = scale_mining.measure(open_encoder("base", progress=True), self.sets.pools["strings"])
        return {"processor": speed.processor(), **found}

    def million(self) -> dict[str, Any]:
        return scale.million(self.work)

    def serving(self) -> dict[str, Any]:
        return serving.measure("base", self.work, serving.Sizes())

    def estimate(self) -> dict[str, Any]:
        return {"processor": speed.processor(), "comparisons": speed.comparisons_a_second()}

    def adapt(self) -> dict[str, Any]:
        return adapt.measure(self.files, "base", self.work)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(_PARTS)} (default: quality)")
    shipped = ["base", "small", "features"]
    parser.add_argument(
        "--models", nargs="+", choices=shipped, default=shipped, help="for quality, judge, speed"
    )
    parser.add_argument(
        "--again", nargs="*", choices=GROUPS, help="for quality: measure these groups anew, or all of them"
    )
    parser.add_argument("--pofilter", default="pofilter", metavar="PROGRAM", help="for rules: the peer")
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    parser.add_argument("--work", type=Path, default=Path("work"), help="for temporary files")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(_PARTS):
        parser.error(f"expected parts among {', '.join(_PARTS)}, got {min(unknown)}")
    if "rules" in args.parts and not shutil.which(args.pofilter):
        parser.error(f"cannot find {args.pofilter}: install translate-toolkit apart, and pass --pofilter")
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
