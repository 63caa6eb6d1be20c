"""The settings of one run, as recipes.toml gives them."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.fit.meaning_loss import LossWeights
from xlsim_st.models.delta import Backbone

RECIPES = Path(__file__).with_name("recipes.toml")


@dataclass(frozen=True)
class Recipe:
    name: str
    backbone: Backbone
    seed: int
    vocabulary: int  # tokens kept
    layers: int  # lowest layers kept
    rank: int
    word_rank: int
    dimensions: int  # that the linear map gives; the vector's others are 0
    topic_dimensions: int  # held to the teacher; the others are free to carry meaning
    teachers: list[dict[str, str]]  # the name and revision of each
    shrinkage: float  # of the whitening of the teachers' vectors
    passes: dict[str, float]  # how often each group of lessons is seen
    scale: float  # multiplies every entry of `passes`
    mined: list[str]  # the groups whose lessons are dealt with their nearest rivals
    step_tokens: int
    learning_rate: float
    map_learning_rate: float  # of the last linear map
    kept_share: float = 1.0  # of the multiplications in heads and neurons; the rest are pruned
    repair_rank: int = 128  # of the update by which a pruned block makes up for its loss
    shallow: float = 0.0  # the share of steps in which only the upper half of the layers learns, to save time
    loss: LossWeights = field(default_factory=LossWeights)
    meaning_scale: float = 1.0  # applied to the free dimensions after training: meaning against search
    parent: str | None = None  # the recipe whose result is this one's start and its teacher
    prefix: bool = False
    head: bool = False
    flood_level: float | None = None
    ascent_ratio: float | None = None  # backstitch's ε2 / ε1
    adversarial: float | None = None  # length of the push given to a sentence's input vectors
    drawn: float = 1.0  # the share of the passes that steps are dealt from
    steps: int | None = None  # at most
    next_round: "Recipe | None" = None  # trains on from this one's result
    steady: bool = False  # the rate does not fall
    new_lessons: bool = False  # a later round also draws on lessons that the first had no place for
    tutor: str | None = None  # the recipe whose result teaches a later round, in place of `teachers`
    imitated: list[list[int]] = field(default_factory=list)  # pairs of an own layer and the tutor's

    def __post_init__(self) -> None:
        if self.tutor and not self.imitated:
            raise ValueError(f"{self.name} has a tutor, so it needs `imitated`")

    @property
    def rounds(self) -> list["Recipe"]:
        return [self, *(self.next_round.rounds if self.next_round else ())]


def _overlaid(table: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = {key: table.get(key, {}) | changes.get(key, {}) for key in ("passes", "loss")}
    return table | {"next_round": None, "drawn": 1.0, "steps": None, "steady": False} | changes | merged


def _recipe(name: str, table: dict[str, Any]) -> Recipe:
    changes = table["next_round"]
    parts: dict[str, Any] = {
        "backbone": Backbone(**table["backbone"]),
        "loss": LossWeights(**table["loss"]),
        "next_round": _recipe(name, _overlaid(table, changes)) if changes else None,
    }
    return Recipe(name, **table | parts)


def read_recipes(path: Path = RECIPES) -> dict[str, Recipe]:
    """Each table is a recipe. One with `like` takes the rest from that earlier one's first round."""
    tables: dict[str, dict[str, Any]] = {}
    try:
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables[name] = _overlaid(tables[table.pop("like")] if "like" in table else {}, table)
        return {name: _recipe(name, table) for name, table in tables.items()}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: {type(error).__name__}: {error}") from error
