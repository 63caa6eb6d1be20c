"""`python -m training.release [RECIPE...]`: trains each recipe, resuming if it can, and writes its delta."""

import argparse
import random
import sys
from dataclasses import replace
from pathlib import Path

from hub_card.dataset.files import Files
from training import figures
from training.benchmark.sets import all_records, build_sets
from training.release import validation
from training.release.curriculum import lessons_by_group
from training.release.finish import calibrate, quick_encoder, to_delta
from training.release.recipe import RECIPES, read_recipes
from training.release.run import delta_path, train
from xlsim_st.errors import InputError
from xlsim_st.models.shipped import DELTAS, NAMES


def release(args: argparse.Namespace) -> None:
    recipes = read_recipes(args.config)
    if unknown := set(args.recipes) - recipes.keys():
        raise InputError(f"{args.config} has no recipe {min(unknown)}: expected one of {', '.join(recipes)}")
    files = Files(args.data_dir)
    records = all_records(files)
    groups = lessons_by_group(files, records)
    sets = build_sets(files, records, "validation")
    android = [(r.zh, r.ug) for r in records if r.split == "validation" and r.source.startswith("android")]
    texts = [sentence.text for group in groups.values() for lesson in group for sentence in lesson.sentences]
    sample = random.Random(0).sample(texts, min(len(texts), 2500))
    for name in args.recipes:
        recipe = recipes[name] if args.seed is None else replace(recipes[name], seed=args.seed)
        for earlier in filter(None, (recipe.parent, *(each.tutor for each in recipe.rounds))):
            if not (path := delta_path(args.out, earlier)).exists():
                raise InputError(f"{name} learns from {path}: train {earlier} first")
        student = train(recipe, groups, args.work, args.out)
        if name in NAMES:
            delta = to_delta(student, recipe, sample)
            encoder = quick_encoder(delta, args.work / name / "uncalibrated.safetensors")
            calibration = calibrate(encoder, delta.calibration, sets, sets.pools["strings"] + android)
            replace(delta, calibration=calibration).save(delta_path(args.out, name))
            table, found = "validation", validation.figures(encoder, sets)
        else:
            few = validation.reduced(sets)
            table, found = "ablations", validation.figures(validation.embed_sets(student.model, few), few)
        figures.write(table, figures.read(table, args.results) | {name: found}, args.results)
        print(name, *(f"{key} {value}" for key, value in found.items()), sep="  ", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.release", description=__doc__)
    parser.add_argument("recipes", nargs="*", default=["base"], metavar="RECIPE", help="default: base")
    parser.add_argument("--config", type=Path, default=RECIPES)
    parser.add_argument("--seed", type=int, help="default: the recipe's")
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    parser.add_argument(
        "--work", type=Path, default=Path("work"), help="for checkpoints and the teacher's vectors"
    )
    parser.add_argument("--out", type=Path, default=DELTAS, help="for the deltas (default: the package's)")
    parser.add_argument("--results", type=Path, default=figures.FOLDER, help="for the validation figures")
    try:
        release(parser.parse_args())
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
