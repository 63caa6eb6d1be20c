"""`python -m training.release.teachers`: how well candidate teachers grade USTS's validation pairs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from hub_card.dataset.files import Files
from hub_card.dataset.written import written_records
from training import figures
from training.benchmark import measures
from training.benchmark.usts import Scored, scored_pairs
from training.release.recipe import Recipe, read_recipes
from training.release.targets import joined_view, public_vectors
from training.release.validation import lookup
from xlsim_st.errors import InputError
from xlsim_st.text.spelling import clean

_OTHER = {
    "name": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "revision": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}


def measure(recipe: Recipe, pairs: Sequence[Scored], training: Sequence[str], work: Path) -> dict[str, float]:
    """Each alone, and each joined with the first as a recipe joins them, whitened on `training`."""
    scored = [text for pair in pairs for text in pair[:2]]
    lengths = [0] * len(scored) + list(map(len, training))
    views = {
        Path(x["name"]).name: public_vectors(x, [*scored, *training], work)
        for x in (*recipe.teachers, _OTHER)
    }
    first, *others = views
    views |= {
        f"{first} + {name}": joined_view([views[first], views[name]], lengths, recipe) for name in others
    }

    def correlation(vectors: torch.Tensor) -> float:
        return measures.spearman(
            measures.graded_scores(lookup(scored, vectors[: len(scored)].numpy()), pairs)
        )

    return {name: round(100 * correlation(vectors), 1) for name, vectors in views.items()}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.release.teachers", description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    parser.add_argument("--work", type=Path, default=Path("work"), help="for the teachers' vectors")
    args = parser.parse_args()
    training = [clean(record.zh) for record in written_records() if record.split == "train"][::4]
    try:
        pairs = scored_pairs(Files(args.data_dir), "validation")[::2]
        found = measure(read_recipes()["base"], pairs, training, args.work)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    figures.write("teachers", found)
    print(found)
    return 0


if __name__ == "__main__":
    sys.exit(main())
