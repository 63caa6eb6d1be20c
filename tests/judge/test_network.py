import numpy as np
import pytest
import torch

from tests.judge.tiny import seen, tiny_judge
from tests.judge.toy import LAYERS, StateEncoder, ug_of
from xlsim_st.runtime.judge import network
from xlsim_st.runtime.judge.judge import LENGTHS, doubts, judgements, nearness
from xlsim_st.runtime.judge.tokens import joined, links, tokens_of

WEIGHTS = tiny_judge("words", LAYERS, StateEncoder.dimension).weights
TEXTS = [("书", "كىتاب"), ("。", "."), ("我来，你去。", "مەن كەلدى"), ("猫狗" * 20, ug_of("马鱼，饭" * 9))]


def side(text, name):
    _, states, offsets = StateEncoder().read([text], LAYERS)[0]
    return tokens_of(text, offsets, network.project(WEIGHTS, states, name))


def inputs(zh, ug):
    zh, ug = side(zh, "zh"), side(ug, "ug")
    return zh, ug, links(zh, ug)


def test_numpy_and_torch_give_the_same_scores():
    zh, ug, linked = network.batch([inputs(*pair) for pair in TEXTS])
    sides = (network.Side(*map(torch.from_numpy, each)) for each in (zh, ug))
    weights = {name: torch.from_numpy(x) for name, x in WEIGHTS.items()}
    found = network.scores(torch, weights, *sides, torch.from_numpy(linked))
    for ours, theirs in zip(network.scores(np, WEIGHTS, zh, ug, linked), found, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-4, rtol=1e-5)


def test_batches_order_and_padding_change_nothing():
    pairs = [inputs(*pair) for pair in TEXTS]
    alone = [judgements(WEIGHTS, [pair])[0] for pair in pairs]
    for expected, found in zip(alone * 12, judgements(WEIGHTS, pairs * 12), strict=True):
        for one, other in zip(expected, found, strict=True):
            assert np.isfinite(other).all()
            np.testing.assert_allclose(one, other, atol=2e-3)


def test_every_token_is_scored():
    (found,) = judgements(WEIGHTS, [inputs("猫狗马鱼", ug_of("鱼马猫"))])
    assert (found.zh.shape, found.ug.shape) == ((4, 2), (3, 2))
    assert judgements(WEIGHTS, []) == []


def test_the_threshold_moves_smoothly_with_the_length():
    lengths = np.arange(2, 1100)
    np.testing.assert_allclose(nearness(lengths).sum(axis=1), 1)
    verdict = WEIGHTS["verdict"].copy()
    verdict[:, 0, -1] = np.arange(len(LENGTHS))
    found = doubts({"verdict": verdict}, *seen(np.zeros(len(lengths)), np.ones(len(lengths)), lengths))
    assert found[[0, -1]] == pytest.approx([0, len(LENGTHS) - 1])
    assert np.diff(found).min() >= -1e-6 and np.diff(found).max() < 0.25


def test_tokens_belong_to_words_and_clauses():
    text = "医生来了，WiFi 3.5"
    offsets = np.array([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 7), (7, 9), (10, 11), (11, 12), (12, 13)])
    tokens = tokens_of(text, offsets, np.zeros((1, len(offsets), 4)))
    words = [text[slice(*tokens.spans[word])] for word in tokens.words]
    assert words[:2] + words[4:] == ["医生"] * 2 + ["，"] + ["WiFi"] * 2 + ["3.5"] * 3
    assert tokens.clauses.tolist() == [0] * 5 + [1] * 5


def test_sentences_read_apart_join_as_if_read_together():
    text = "مەن كەلدى.  سەن باردى."
    whole, found = side(text, "ug"), joined([side(text[:10], "ug"), side(text[12:], "ug")], text, [0, 12])
    for name in "offsets", "views", "spans", "words", "clauses", "flags":
        np.testing.assert_allclose(getattr(found, name), getattr(whole, name), atol=1e-6)


@pytest.mark.parametrize(
    "zh, ug, linked",
    [
        ("他是医生", "دوختۇرلارنىڭ", "医生"),
        ("他是吐尔逊", "تۇرسۇننىڭ", "吐尔逊"),
        ("他用 USB", "usb", "USB"),
        ("他有 25 个", "25", "25"),
        ("他是医生。", "ئالما.", ""),
    ],
)
def test_words_are_linked_by_lexicon_sound_or_spelling(zh, ug, linked):
    tokens, _, found = inputs(zh, ug)
    assert "".join(zh[start:end] for start, end in tokens.offsets[found.max(axis=(0, 2)) > 0]) == linked
