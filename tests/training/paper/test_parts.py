import dataclasses

import numpy as np
import pytest
import torch

from training.paper import top_layers
from training.paper.baselines import BASELINES
from training.paper.cells import BEST, Cell
from training.paper.corruptions import corruptions
from training.paper.data import Row, divided, from_file
from training.paper.encoder import build_encoder, run_encoder, training_arguments
from training.paper.epochs import BestEpoch, trained_weights
from training.paper.scales import SCALES
from training.paper.toy import QUADS, toy_data
from training.paper.word_vectors import read_vectors, train_vectors
from training.tiny import tiny_backbone
from xlsim_st.errors import InputError

SMOKE = SCALES["smoke"]
UNFROZEN = dataclasses.replace(SMOKE, frozen_layers=0)


@pytest.fixture(scope="module")
def backbone(tmp_path_factory):
    return str(tiny_backbone(tmp_path_factory.mktemp("backbone")))


@pytest.mark.parametrize(("layer", "trained"), [("penultimate", {"1"}), ("last", {"1", "2"})])
def test_cached_layers_give_the_plugins_vectors(backbone, monkeypatch, layer, trained):
    monkeypatch.setattr(top_layers, "mixed_precision", lambda device: torch.autocast("cpu", enabled=False))
    cell, texts, states = Cell(features="length", layer=layer), ["水", *QUADS[0], "水"], {}
    cached = build_encoder(cell, SMOKE, backbone, states)
    expected = build_encoder(cell, UNFROZEN, backbone, {}).encode(texts)
    np.testing.assert_allclose(cached.encode(texts), expected, atol=1e-3)
    assert {name.split(".")[4] for name in trained_weights(cached)} == trained
    cached[0].lower = None
    np.testing.assert_allclose(cached.encode(texts[::-1]), expected[::-1], atol=1e-3)


def test_low_rank_updates_start_from_the_backbone_and_are_all_that_learns(backbone):
    scale, texts = dataclasses.replace(SMOKE, rank=2), ["水", *QUADS[0]]
    model = build_encoder(BEST, scale, backbone, {})
    before = model.encode(texts)
    np.testing.assert_allclose(before, build_encoder(BEST, UNFROZEN, backbone, {}).encode(texts), atol=0.03)
    parts = [name.split(".") for name in trained_weights(model)]
    assert {(name[4], name[-1]) for name in parts} == {("1", "up"), ("1", "down")}
    run_encoder(BEST, scale, model, toy_data(scale).configs["paper"])
    assert np.abs(model.encode(texts) - before).max() > 1e-4


def test_the_paper_scale_has_the_papers_settings(tmp_path):
    plain, backstitch = (training_arguments(cell, SCALES["paper"], str(tmp_path)) for cell in (Cell(), BEST))
    assert (plain.per_device_train_batch_size, plain.num_train_epochs, plain.weight_decay) == (4, 10, 0.01)
    assert {plain.learning_rate, *plain.learning_rate_mapping.values()} == {1e-5}
    assert (backstitch.learning_rate, SCALES["paper"].backstitch[1]) == pytest.approx((2e-5, 1e-6))


@pytest.mark.parametrize(("config", "accuracy"), [("paper", 1), ("pairs", 0.5)])
def test_uyghur_alone_solves_only_the_unbalanced_config(backbone, config, accuracy):
    scale = dataclasses.replace(UNFROZEN, epochs=6, batch_size=4, learning_rate=3e-3, training_pairs=None)
    cell = Cell("uyghur_only", head="uv")
    torch.manual_seed(0)
    result = run_encoder(
        cell, scale, build_encoder(cell, scale, backbone, {}), toy_data(scale).configs[config]
    )
    guesses, labels = result["readings"]["head"]["test"], result["truth"]["test"]["labels"]
    assert np.mean([a == b for a, b in zip(guesses, labels, strict=True)]) == accuracy


def test_each_epoch_and_seed_shuffles_whole_groups(backbone, monkeypatch):
    scale, orders = dataclasses.replace(SMOKE, batch_size=32), []
    for cell in (Cell(layer="last"), Cell(layer="last", seed=1)):
        model = build_encoder(cell, scale, backbone, {})
        monkeypatch.setattr(model[0], "prefixed", lambda texts: orders.append(tuple(texts)) or texts)
        run_encoder(cell, scale, model, toy_data(scale).configs["paper"])
    chinese = {order for order in orders if len(order) == 32 and order[0].endswith("。")}
    assert len(chinese) == 4
    assert all(order[::2] == order[1::2] for order in chinese)


def test_the_best_epoch_is_restored():
    model = torch.nn.Linear(1, 1, bias=False)
    best = BestEpoch(model, lambda rows: torch.eye(2) * model.weight, [Row("", "", 0, 0), Row("", "", 1, 0)])
    for weight in (-1, 2, -3):
        model.weight.data.fill_(weight)
        best.check()
    assert best.finish([])["macro_f1"] == [0, 1, 0]
    assert model.weight.item() == 2


@pytest.mark.parametrize("name", BASELINES)
def test_a_baseline_starts_from_the_word_vectors_and_ignores_padding(name):
    sentences = [["سۇ"], ["مەن", "سۇ", "ئىچمىدىم", "."]]
    model = BASELINES[name](sentences, {"سۇ": np.array([1, 0, -1], np.float32)}, 8).eval()
    assert model.words(sentences[:1]).tolist() == [[[1, 0, -1]]]
    torch.testing.assert_close(model(sentences)[:1], model(sentences[:1]))


def test_a_word_found_only_in_a_false_pair_has_a_vector_too(tmp_path):
    wanted = {"ئىچتىم", "ئىچمىدىم"}
    train_vectors([("我喝了水", "مەن سۇ ئىچتىم")], wanted, 4, tmp_path / "words.vec")
    vectors = read_vectors([tmp_path / "words.vec"], wanted)
    assert vectors.keys() == wanted
    assert not np.allclose(*vectors.values())


def test_no_sentence_of_a_users_pairs_crosses_splits():
    splits = divided([(f"zh{at // 2}", f"ug{at // 3}", at % 2) for at in range(600)])
    assert [len(rows) for rows in splits.values()] == [432, 108, 60]
    assert sum(len({text for row in rows for text in row[:2]}) for rows in splits.values()) == 300 + 200


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("zh,ug\n水,سۇ\n", "`label` column"),
        ("zh,ug,label\n水,سۇ,1\n茶,چاي,0.5\n", "row 3"),
        ("zh,ug,label\n水,سۇ,1\n茶,,0\n", "each side"),
        ("zh,ug,label\n水,سۇ,1\n水,چاي,0\n", "give more"),
    ],
)
def test_unusable_pairs_are_refused(tmp_path, text, message):
    (tmp_path / "pairs.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        from_file(tmp_path / "pairs.csv", SMOKE)


@pytest.mark.parametrize(
    ("text", "message"), [("a 1 2\n", "first line"), ("1 2\na 1\n", "line 2"), ("1 2\nb 1 2\n", "no word")]
)
def test_unusable_word_vectors_are_refused(tmp_path, text, message):
    (tmp_path / "words.vec").write_text(text)
    with pytest.raises(InputError, match=message):
        read_vectors([tmp_path / "words.vec"], {"a"})


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("ئۇ كىتابنى ئوقۇدى.", ["ئۇ كىتابنىڭ ئوقۇدى."]),
        ("ئاكامنىڭ ئۆيى چوڭ.", ["ئاكامنى ئۆيى چوڭ."]),
        ("قەلەم بىلەن يازدى.", ["بىلەن قەلەم يازدى."]),
        ("ئۇ بالىلاردىن سورىدى.", ["ئۇ بالىدىنلار سورىدى."]),
        ("مەن ئۆيگە كەلدىم.", ["مەن ئۆيگە كەلدىڭلار."]),
        ("بۈگۈن ھاۋا ياخشى.", []),
    ],
)
def test_corruptions(sentence, expected):
    assert corruptions(sentence) == expected
