from dataclasses import replace

import numpy as np
import pytest

import xlsim_st
from hub_card.dataset.records import HUMAN, MODEL, RULE, Record, Variant
from tests.fit.pairs import PAIRS
from training.benchmark import measures, quality, tasks
from training.benchmark.sets import Quad, Sets
from training.release import curriculum
from training.release.finish import calibrate, quick_encoder, to_delta
from training.release.recipe import read_recipes
from training.release.run import train
from training.tiny import tiny_backbone
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.lessons import Lesson, Sentence
from xlsim_st.models.backbone import weights_hash
from xlsim_st.models.delta import Backbone, Delta
from xlsim_st.runtime.encoders import open_encoder

QUADS = [Quad("negation", zh, ug, zh.replace("有", "没有"), ug.replace("بار", "يوق")) for zh, ug in PAIRS]
TEXTS = [text for quad in QUADS for text in quad[1:]]
GROUPS = {
    "quads": [Lesson.of_pairs(quad[1:3], quad[3:]) for quad in QUADS[:80]],
    "graded": [Lesson.of_pairs(PAIRS[0], PAIRS[1], similarity=0.4)],
    "untranslated": [Lesson((Sentence("ئۇ كەلدى", True),))],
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
        "paraphraser": {"name": str(backbone)},
        "layers": 2,
        "rank": 4,
        "word_rank": 4,
        "topic_dimensions": 24,
        "passes": dict.fromkeys(GROUPS, 1),
        "scale": 0.5,
        "step_tokens": 500,
        "second_round": None,
        "thinning": 1,
    }
    return replace(read_recipes()[name], **settings | changes)


@pytest.fixture(scope="module")
def base(work):
    recipe = tiny("base", work, scale=8, learning_rate=5e-3, map_learning_rate=5e-3, meaning_scale=1.0)
    model = train(recipe, GROUPS, work, None)
    to_delta(model, recipe, TEXTS, None).save(work / "base.safetensors")
    return model, work / "base.safetensors"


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
    encoder = quick_encoder(delta, work / "merged")
    sets = Sets(dict.fromkeys(quality.QUAD_SETS, QUADS[80:]), {}, [], [])
    fitted = calibrate(encoder, replace(delta.calibration, match=1.0), sets, PAIRS)
    assert fitted.related <= fitted.match < 1
    found = quality.meaning(encoder, sets)
    assert found["written_cosine"]["low"] > 50
    assert found["kind/negation_cosine"]["n"] == 60


@pytest.mark.parametrize("name, changes", [("small", {"layers": 1, "rank": 6, "scale": 2}), ("features", {})])
def test_a_child_follows_its_parent(base, work, name, changes):
    recipe = tiny(name, work, **changes)
    child = to_delta(train(recipe, GROUPS, work, base[1]), recipe, TEXTS, base[1])
    child.save(work / f"{name}.safetensors")
    ours, theirs = (open_encoder(path)(TEXTS) for path in (work / f"{name}.safetensors", base[1]))
    assert (ours * theirs).sum(axis=1).mean() > 0.4
    assert ("head.weight" in child.tensors) == child.prefix == (name == "features")


def test_a_second_round_trains_on_from_the_first_and_resumes(work):
    groups = GROUPS | {"new": [Lesson.of_pairs(quad[1:3], quad[3:]) for quad in QUADS[80:]]}
    once = tiny("plain", work, learning_rate=5e-3)
    twice = replace(once, second_round=replace(once, passes={"new": 6}, scale=1))
    first, second, again = (
        embed_texts(train(x, groups, work, None), TEXTS[320:]) for x in (once, twice, twice)
    )
    gaps = [(x[0::4] * (x[1::4] - x[3::4])).sum(1).mean() for x in (first, second)]
    assert gaps[1] > gaps[0] + 0.02
    assert (second - again).abs().max() < 0.02
    assert len(list((work / "plain").glob("*/checkpoint-*"))) == 2


def test_a_second_round_changes_only_what_it_names_and_is_not_inherited():
    recipes = read_recipes()
    first, second = recipes["base"], recipes["base"].second_round
    assert (second.rank, second.loss.teacher) == (first.rank, first.loss.teacher)
    assert second.passes.keys() > first.passes.keys()
    assert second.second_round is recipes["small"].second_round is None


def test_an_adversarial_push_changes_what_is_learnt(work):
    runs = [train(tiny("adversarial", work, adversarial=push), GROUPS, work, None) for push in (1.0, 1e-9)]
    pushed, plain = (embed_texts(model, TEXTS[:8]) for model in runs)
    assert (pushed - plain).abs().max() > 1e-3


def test_a_rewording_keeps_the_meaning_and_an_edit_gets_its_own():
    variants = [
        Variant("same", "他到了", "ئۇ كەلدى", MODEL),
        Variant("negation", "他没来", "ئۇ كەلمىدى", RULE),
    ]
    lesson = curriculum._lesson(Record("他来了", "ئۇ كەلدى", "train", "x", "CC0", HUMAN), variants)
    assert [sentence.meaning for sentence in lesson.sentences] == [0, 0, 0, 2, 2]
