import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from sentence_transformers.sentence_transformer.modules import Normalize

import xlsim_st
from hub_card.dataset.records import HUMAN, MODEL, RULE, Record, Variant
from tests.fit.pairs import PAIRS
from training.benchmark import measures, quality, tasks
from training.benchmark.sets import Quad, Sets
from training.release import curriculum, pruning, start
from training.release.finish import calibrate, quick_encoder, to_delta
from training.release.imitation import Imitation
from training.release.recipe import RECIPES, read_recipes
from training.release.rivals import with_rivals
from training.release.run import train
from training.release.shapes import lean_model
from training.release.slips import Typist
from training.release.targets import public_teacher
from training.tiny import tiny_backbone
from xlsim_st.errors import InputError
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.lora import add_adapters
from xlsim_st.models.backbone import weights_hash
from xlsim_st.models.delta import Backbone, Delta
from xlsim_st.runtime.encoders import open_encoder

QUADS = [Quad("negation", zh, ug, zh.replace("有", "没有"), ug.replace("بار", "يوق")) for zh, ug in PAIRS]
TEXTS = [text for quad in QUADS for text in quad[1:]]
GROUPS = {
    "quads": [Lesson.of_pairs(quad[1:3], quad[3:]) for quad in QUADS[:80]],
    "graded": [Lesson.of_pairs(PAIRS[0], PAIRS[1], similarity=0.4)],
    "queries": [Lesson.of_pairs(PAIRS[2], PAIRS[3], similarity=0.7)],
}


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XLSIM_CACHE", str(folder / "cache"))
        yield tiny_backbone(folder / "backbone").parent


def tiny(name, work, **changes):
    backbone = work / "backbone"
    settings = {
        "backbone": Backbone(str(backbone), None, weights_hash(backbone)),
        "teachers": [{"name": str(backbone)}] * 2,
        "kept_share": 1.0,
        "repair_rank": 8,
        "dimensions": 29,
        "mined": ["quads"],
        "next_round": None,
        "drawn": 1.0,
        "steps": None,
        "steady": False,
        "layers": 2,
        "rank": 4,
        "word_rank": 4,
        "topic_dimensions": 21,
        "passes": dict.fromkeys(GROUPS, 1),
        "scale": 0.5,
        "step_tokens": 500,
    }
    return replace(read_recipes()[name], **settings | changes)


@pytest.fixture(scope="module")
def base(work):
    recipe = tiny(
        "base", work, scale=8, kept_share=0.9, learning_rate=5e-3, map_learning_rate=5e-3, meaning_scale=1.0
    )
    student = train(recipe, GROUPS, work, work)
    to_delta(student, recipe, TEXTS).save(work / "base.safetensors")
    return student.model, work / "base.safetensors"


def test_the_delta_is_the_trained_model_and_has_learnt(base):
    model, delta = base
    trained, shipped = embed_texts(model, TEXTS).numpy(), xlsim_st.load(delta).encode(TEXTS)
    assert np.abs(trained @ trained.T - shipped @ shipped.T).mean() < 0.02
    assert np.all(np.diff((shipped**2).mean(axis=0)) < 0.005)
    assert len(Delta.load(delta).calibration.meaning_dimensions) == 8
    scores = measures.cosines(open_encoder(delta), *measures.quad_pairs(QUADS[80:])).reshape(-1, 4)
    assert (scores[:, :2].sum(axis=1) > scores[:, 2:].sum(axis=1)).mean() > 0.9


def test_thresholds_are_fitted_on_the_validation_pairs(base, work, monkeypatch):
    monkeypatch.setattr(tasks, "HIDDEN", 20)
    monkeypatch.setattr(tasks, "SIDE", 50)
    delta = Delta.load(base[1])
    encoder = quick_encoder(delta, work / "uncalibrated.safetensors")
    sets = Sets(dict.fromkeys(quality.QUAD_SETS, QUADS[80:]), {}, [], [])
    fitted = calibrate(encoder, replace(delta.calibration, match=1.0), sets, PAIRS)
    assert fitted.related <= fitted.match < 1
    found = quality.meaning(encoder, sets)
    assert found["written_cosine"]["low"] > 50
    assert found["kind/negation_cosine"]["n"] == 60


def test_features_follows_its_parent(base, work):
    recipe = tiny("features", work, mined=[])
    child = to_delta(train(recipe, GROUPS, work, work), recipe, TEXTS)
    child.save(work / "features.safetensors")
    ours, theirs = (open_encoder(path)(TEXTS) for path in (work / "features.safetensors", base[1]))
    assert (ours * theirs).sum(axis=1).mean() > 0.4
    assert child.prefix and child.tensors["head.weight"].shape == (2, 3 * 32)


def test_a_later_round_trains_on_from_the_first_and_resumes(work):
    once = tiny("small", work, scale=1, steps=2, kept_share=0.7, learning_rate=5e-3)
    twice = replace(once, next_round=replace(once, passes={"quads": 6}, steps=None))
    first, second, again = (
        embed_texts(train(x, GROUPS, work, work).model, TEXTS[:320]) for x in (once, twice, twice)
    )
    gaps = [(x[0::4] * (x[1::4] - x[3::4])).sum(1).mean() for x in (first, second)]
    assert gaps[1] > gaps[0] + 0.02
    assert (second - again).abs().max() < 0.02
    assert len(list((work / "small").glob("*/checkpoint-*"))) == 2


def test_a_later_round_changes_only_what_it_names_and_is_not_inherited():
    recipes = read_recipes()
    first, second = recipes["base"], recipes["base"].next_round
    assert (second.rank, second.loss.teacher) == (first.rank, first.loss.teacher)
    assert second.passes.keys() == first.passes.keys() and second.passes != first.passes
    assert recipes["features"].next_round is None and first.steady and not second.steady
    assert first.steps and second.steps is recipes["features"].steps is None


def test_later_lessons_join_the_teachers_space_without_moving_it(work):
    recipe, lessons = tiny("base", work), GROUPS["quads"]
    (rows, bank), (more, wider) = (public_teacher(recipe, lessons[:50], work, x) for x in ((), lessons))
    assert len(wider) == 80 and rows.items() <= more.items()
    assert torch.allclose(wider[:50], bank, atol=1e-5)


def test_a_tutor_brings_a_smaller_model_into_its_space(base, work):
    once = tiny("small", work, steps=1, dimensions=24, topic_dimensions=18, meaning_scale=1)
    recipe = replace(
        once, next_round=replace(once, tutor="base", imitated=[[1, 1]], new_lessons=True, scale=1)
    )
    child = to_delta(train(recipe, GROUPS, work, work), recipe, TEXTS)
    child.save(work / "tutored.safetensors")
    ours, theirs = (open_encoder(path)(TEXTS) for path in (work / "tutored.safetensors", base[1]))
    assert (ours * theirs).sum(axis=1).mean() > 0.5
    free = Delta.load(base[1]).calibration.meaning_dimensions
    assert child.calibration.meaning_dimensions == tuple(at for at in free if at < 24)


def test_a_tutor_without_layers_is_refused_before_training(tmp_path):
    (path := tmp_path / "recipes.toml").write_text(RECIPES.read_text().replace("imitated =", "# imitated ="))
    with pytest.raises(InputError, match="recipes.toml.*small has a tutor"):
        read_recipes(path)


def test_imitation_compares_each_token_with_its_own_counterpart(base, work):
    model, delta = base
    with Readings(work / "readings", open_encoder(delta), [1]) as readings:
        readings.fill(TEXTS)
        imitation = Imitation(model, [1], readings, GROUPS["quads"])
        sentences = [sentence for lesson in GROUPS["quads"][::9] for sentence in lesson.sentences]
        features = model.preprocess([sentence.text for sentence in sentences])
        targets = imitation.targets(sentences, features["attention_mask"])
    with torch.no_grad(), imitation.watching() as states:
        model(features)
    assert imitation.loss(states, targets) < 0.15
    assert imitation.loss(states, targets.roll(1, dims=2)) > 0.5
    assert imitation.loss(states, 0 * targets) == 0


def test_pruning_takes_the_units_that_others_can_stand_in_for(work):
    recipe = tiny("base", work)
    model = lean_model(start.untrained(recipe), work / "lean")
    feeder = model.transformers_model.encoder.layer[0].intermediate.dense
    feeder.weight.data *= 30  # so that neurons differ by more than a linear map
    feeder.weight.data[32:] = feeder.weight.data[:32]
    add_adapters(model.transformers_model, 2)
    blocks = pruning.observed(model.append(Normalize()), TEXTS)
    whole = blocks[1].weight
    tensors = pruning.pruned(start.untrained(recipe), blocks[1:2], 0.5, rank=32).tensors
    kept, up, down = (
        tensors[f"encoder.layer.0.{x}"] for x in ("neurons", "output.dense.up", "output.dense.down")
    )
    assert len(kept) == 32 and len(set(kept % 32)) >= 26
    twins = (whole[:, :32] + whole[:, 32:]).numpy()[:, kept % 32]
    cut = whole.numpy()[:, kept]
    assert np.linalg.norm(cut + up @ down - twins) < 0.7 * np.linalg.norm(cut - twins)


def test_rivals_share_a_place_but_equals_and_repeats_do_not():
    lessons = [Lesson.of_pairs(pair) for pair in PAIRS[:6]]
    placed = [*zip([0.1, 0.2, 0.3, 0.4, 0.5, 0.6], lessons, strict=True), (0.7, lessons[0])]
    angles = torch.tensor([0, 0.1, 0.6, 0.7, 0.8, 1.4, 0.55])
    found = with_rivals(placed, torch.stack([angles.cos(), angles.sin()], dim=1))
    assert [place for place, _ in found] == [0.1, 0.2, 0.1, 0.1, 0.1, 0.2, 0.2]


def test_a_slip_changes_one_word_or_character():
    typist, rng = Typist({"كىتاپ": "كىتاب"}), random.Random(0)
    assert [typist(text, rng) for text in ("بۇ كىتاب، قانچە", "查账单", "你们")] == [
        "بۇ كىتاپ، قانچە",
        "查帐单",
        "你们",
    ]


def test_an_adversarial_push_changes_what_is_learnt(work):
    runs = [
        train(tiny("base", work, adversarial=push, shallow=0), GROUPS, work, work) for push in (1.0, 1e-9)
    ]
    pushed, plain = (embed_texts(run.model, TEXTS[:8]) for run in runs)
    assert (pushed - plain).abs().max() > 1e-3


def test_a_rewording_keeps_the_meaning_and_an_edit_gets_its_own():
    variants = [
        Variant("same", "他到了", "ئۇ كەلدى", MODEL),
        Variant("negation", "他没来", "ئۇ كەلمىدى", RULE),
    ]
    lesson = curriculum._lesson(Record("他来了", "ئۇ كەلدى", "train", "x", "CC0", HUMAN), variants)
    assert [sentence.meaning for sentence in lesson.sentences] == [0, 0, 0, 2, 2]
