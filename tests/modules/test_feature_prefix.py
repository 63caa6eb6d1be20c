import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sentence_transformers.base.modules import Transformer

from xlsim_st import FeaturePrefix, PenultimateMeanPooling
from xlsim_st.errors import InputError
from xlsim_st.text import sentiment
from xlsim_st.text.prefix_rules import PrefixRules

LONG_ZH = (
    "虽然昨天晚上下了很大的雨，但是我们还是在天亮以前走到了山顶上的那个小村子，并且在那里住了三天才回家。"
)
LONG_UG = (
    "تۈنۈگۈن كېچە قاتتىق يامغۇر ياغقان بولسىمۇ، بىز يەنىلا تاڭ ئېتىشتىن بۇرۇن تاغ چوققىسىدىكى ھېلىقى "
    "كىچىك كەنتكە يېتىپ باردۇق ھەمدە ئۇ يەردە ئۈچ كۈن تۇرۇپ ئاندىن ئۆيگە قايتتۇق."
)


@pytest.fixture
def no_snownlp(monkeypatch):
    sentiment.chinese_sentiment.cache_clear()
    monkeypatch.setitem(sys.modules, "snownlp", None)


@pytest.mark.parametrize(
    ("options", "prefix"),
    [
        ({}, "short -1: "),
        ({"length": False}, "-1: "),
        ({"sentiment": False}, "short: "),
        ({"length": False, "sentiment": False}, ""),
    ],
)
def test_the_model_reads_the_classes_that_are_switched_on(backbone, options, prefix):
    text = "质量太差，退货"
    first = FeaturePrefix(backbone, **options)
    assert first.prefixed([text]) == [prefix + text]
    model, plain = (
        SentenceTransformer(modules=[m, PenultimateMeanPooling(32)]) for m in (first, Transformer(backbone))
    )
    np.testing.assert_array_equal(model.encode(text), plain.encode(prefix + text))


def test_a_translation_gets_the_same_length_class():
    texts = ["我来了。", "مەن كەلدىم.", LONG_ZH, LONG_UG]
    assert [PrefixRules.read().length_class(text) for text in texts] == ["short", "short", "long", "long"]


@pytest.mark.parametrize(
    ("zh", "ug", "expected"),
    [
        ("这个美丽的城市让我们的生活非常幸福。", "بۇ گۈزەل شەھەر تۇرمۇشىمىزنى ئىنتايىن بەختلىك قىلدى.", 1),
        (
            "没有收到退款，客服电话也打不通。",
            "قايتۇرۇلغان پۇلنى تاپشۇرۇۋالمىدىم، مۇلازىمەت تېلېفونىمۇ ئۇلانمىدى.",
            -1,
        ),
    ],
)
def test_both_languages_get_a_plain_sentiment(zh, ug, expected):
    assert [PrefixRules.read().sentiment_class(text) for text in (zh, ug)] == [expected, expected]


def test_every_spelling_gets_the_prefix_of_the_clean_one():
    rules = PrefixRules.read()
    with (Path(__file__).parents[1] / "cases" / "spellings.tsv").open(encoding="utf-8") as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t") if row["kind"] not in ("latin", "cyrillic")
        ]
    for row in rows:
        for times in (1, 4, 9, 20):
            typed, means = (" ".join([row[column]] * times) for column in ("typed", "means"))
            assert rules.prefix(typed) == rules.prefix(means), row


def test_text_in_neither_language_is_neutral_and_needs_no_snownlp(backbone, no_snownlp):
    texts = ["", "  ", "\u200b", "?!", "OK 12", "🙂"]
    model = SentenceTransformer(modules=[FeaturePrefix(backbone), PenultimateMeanPooling(32)])
    assert model[0].prefixed(texts) == ["short 0: " + text for text in texts]
    assert np.isfinite(model.encode(texts)).all()


def test_only_chinese_sentiment_needs_snownlp_and_the_error_names_the_extra(backbone, no_snownlp):
    assert FeaturePrefix(backbone, sentiment=False).prefixed(["水"]) == ["short: 水"]
    model = SentenceTransformer(modules=[FeaturePrefix(backbone), PenultimateMeanPooling(32)])
    assert model.encode(LONG_UG).shape == (32,)
    with pytest.raises(InputError, match="pip install snownlp"):
        model.encode("水")


def test_the_rules_import_neither_snownlp_nor_torch():
    code = (
        "import sys, xlsim_st.text.prefix_rules; sys.exit('snownlp' in sys.modules or 'torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_anything_but_strings_is_refused(backbone):
    with pytest.raises(ValueError, match="expected strings, got tuple"):
        FeaturePrefix(backbone).preprocess([("水", "سۇ")])
