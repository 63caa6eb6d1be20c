"""`python -m training.judge base small`: trains each model's judge from nothing, and resumes."""

import argparse
import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hub_card.dataset.files import Files
from training import figures
from training.benchmark.sets import all_records, build_sets
from training.judge.data import training_cases, validation_cases
from xlsim_st.errors import InputError
from xlsim_st.fit.judge.cases import Case, samples, texts_of
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.judge.space import fit_space
from xlsim_st.fit.judge.trainer import Schedule, fresh_weights, train
from xlsim_st.fit.judge.verdict import fit_verdict, observed
from xlsim_st.models import judge_file, shipped
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.encoders import open_encoder
from xlsim_st.runtime.judge.judge import doubts, nearness


class Recipe(NamedTuple):
    layers: tuple[int, ...]
    schedule: Schedule


RECIPES = {
    "base": Recipe((4, 6, 8, 10, 11), Schedule(epochs=5, rate=3e-3)),
    "small": Recipe((3, 4, 5, 6, 7), Schedule(epochs=5, rate=3e-3)),
}
# At each of `LENGTHS`, on human translations. Short ones are often condensed, so many alarms are right.
FALSE_ALARMS = (0.06, 0.085, 0.032, 0.035)
_HUMAN = ("true/flores", "true/strings")
_QUADS = 0.3  # their say, beside errors that are more like a translator's


def fit(
    encoder: Encoder, recipe: Recipe, cases: Sequence[Case], held: dict[str, list[Case]], work: Path
) -> tuple[JudgeFile, dict[str, float]]:
    """The judge, and how often it is right on each held-out set."""
    names = np.array([name for name, each in held.items() for _ in each])
    validation = [case for each in held.values() for case in each]
    with Readings(work, encoder, recipe.layers) as readings:
        readings.fill(texts_of([*cases, *validation]))
        space = fit_space([case[:2] for case in cases if case.true and case.weight > 1], readings)
        lessons, checks = samples(cases, readings, space), samples(validation, readings, space)
    identity = hashlib.sha256(repr((encoder.fingerprint, recipe, cases)).encode()).hexdigest()[:16]
    start = fresh_weights(len(recipe.layers), space["space.matrix"].shape[-1], recipe.schedule.seed)
    weights = train(start, lessons, recipe.schedule, work / f"{identity}.safetensors")
    seen, true = observed(weights, checks), np.array([case.true for case in validation])
    allowed = np.where(np.isin(names, _HUMAN), nearness(seen[2]) @ FALSE_ALARMS, np.nan)
    say = np.where(np.char.startswith(names, "quads"), _QUADS, 1)
    weights["verdict"] = fit_verdict(seen, true, allowed, say)
    right = (doubts(weights, *seen) <= 0) == true
    judge = JudgeFile(encoder.fingerprint, recipe.layers, weights | space)
    return judge, {name: round(100 * float(right[names == name].mean()), 1) for name in held}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.judge", description=__doc__)
    parser.add_argument("models", nargs="+", choices=RECIPES)
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    parser.add_argument("--work", type=Path, default=Path("work/judge"), help="for token states, about 15 GB")
    args = parser.parse_args()
    try:
        files = Files(args.data_dir)
        records = all_records(files)
        cases = training_cases(files, records)
        held = validation_cases(files, records, build_sets(files, records, "validation").quads)
        for name in args.models:
            judge, right = fit(open_encoder(name, progress=True), RECIPES[name], cases, held, args.work)
            judge.save(shipped.DELTAS / f"{name}.{judge_file.NAME}")
            figures.write("judge-validation", figures.read("judge-validation") | {name: right})
            print(name, right, flush=True)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
