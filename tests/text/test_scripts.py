import csv
import random
import unicodedata
from pathlib import Path

import pytest

from training.letter_counts import count_runs
from training.transliterate import to_cyrillic, to_latin
from xlsim_st import normalize
from xlsim_st.text.letter_model import EDGE, LetterModel
from xlsim_st.text.scripts import language, normalize_uyghur

with (Path(__file__).parents[1] / "cases" / "spellings.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))

SENTENCES = [
    "بۈگۈن كەچتە ئۆيگە كېچىكىپ قايتىمەن، مېنى ساقلىماڭلار.",
    "سائەت ئوندا جەمئىيەتنىڭ يىغىنى بارمۇ؟",
    "ئۇ بىزگە يېڭى ژۇرنالدىن 3 پارچە ئەۋەتكەن.",
    "بۇ مەسئۇلىيەت سىزگە يۈكلەنگەن، ئۇنى ئۇنتۇماڭ!",
    "ئالمىنىڭ كىلوسى 12.5 يۈەن بولۇپ قاپتۇ.",
]


@pytest.mark.parametrize("row", CASES, ids=lambda row: row["kind"])
def test_cases(row):
    assert normalize(row["typed"]) == row["means"]


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize(
    "write",
    [
        to_latin,
        to_cyrillic,
        lambda text: to_latin(text).upper(),
        lambda text: to_cyrillic(text).upper(),
        lambda text: to_latin(text).replace("ë", "é").replace("'", "’"),
        lambda text: to_latin(text).replace("ë", "e"),
        lambda text: to_latin(text, marks=False),
        lambda text: unicodedata.normalize("NFD", to_latin(text)),
        lambda text: unicodedata.normalize("NFD", to_cyrillic(text)),
    ],
)
def test_round_trip(sentence, write):
    assert normalize(write(sentence)) == sentence
    assert language(write(sentence)) == "ug"


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("Yahshimusiz", "ياخشىمۇسىز"),
        ("Is'haq keldi", "ئىسھاق كەلدى"),
        ("Ürümchi'ge bardim", "ئۈرۈمچىگە باردىم"),
        ("u 'yaq' dédi", "ئۇ 'ياق' دېدى"),
        ("Google'da izdidim", "Google دا ئىزدىدىم"),
        ("USBni ulang", "USB نى ئۇلاڭ"),
        ("2024-yili 1,500 kishi keldi", "2024-يىلى 1,500 كىشى كەلدى"),
        ("Men 北京 gha barimen", "مەن 北京 غا بارىمەن"),
        ("Мəн hазир кəлдим", "مەن ھازىر كەلدىم"),
    ],
)
def test_as_people_type(typed, means):
    assert normalize(typed) == means


@pytest.mark.parametrize("template", ["Bu yerge {} ni kirgüzüng", "Бу йәргә {} ни киргүзүң"])
@pytest.mark.parametrize(
    "kept",
    ["iPhone", "Wi-Fi", "Microsoft Office", "PDF", "MP3", "%s", "%1$d", "%(name)s", "{name}", "<b>"]
    + ["https://example.org/a?b=1,2", "alim@example.org", "doklat.pdf", "/home/alim", "user_name"],
)
def test_names_and_placeholders_stay(template, kept):
    assert normalize(template.format(kept)) == f"بۇ يەرگە {kept} نى كىرگۈزۈڭ"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("请在 Microsoft Office 中打开 %s，好吗？", "zh"),
        ("這個詞是 ياخشى 的意思", "zh"),
        ("Google Play Store 版", "zh"),
        ("Google Play Store نى ئېچىڭ, {name}", "ug"),
        ("مەن ئەتە 北京 غا بارىمەن", "ug"),
        ("The men are in the garden, aren't they?", None),
        ("I'm late.", None),
        ("Cancel", None),
        ("The word 茶 is the name of a drink", None),
        ("Кошка спит на диване.", None),
        ("Guten Morgen, wie geht es dir?", None),
        ("これは私の本です", None),
        ("صباح الخير يا صديقي", None),
        ("https://example.org/yaxshi", None),
        ("12:30", None),
        (" ", None),
        ("", None),
    ],
)
def test_other_text_is_left_alone(text, expected):
    assert normalize(text) == normalize_uyghur(text) == text
    assert language(text) == expected


def test_a_short_word_needs_no_proof_on_the_uyghur_side():
    assert normalize("Men") == "Men"
    assert normalize_uyghur("Men") == "مەن"


@pytest.mark.parametrize("function", [normalize, normalize_uyghur])
def test_idempotent(function):
    pieces = [*"'ъьheëUİß\u0301\u0654\ud800%s{,?3好ه  ", "ng", "këldi", "яхши", "USB"]
    rng = random.Random(0)
    for _ in range(500):
        once = function("".join(rng.choices(pieces, k=rng.randint(1, 8))))
        assert function(once) == once


def test_an_endless_word_stays():
    assert normalize("Men bügün keldim " + "a" * 50_000) == "مەن بۈگۈن كەلدىم " + "a" * 50_000


def test_the_letter_model_prefers_what_it_has_counted():
    model = LetterModel(count_runs(["banana bandana"] * 4, "a-z", 3))
    assert model.cost(EDGE, "bana ") < model.cost(EDGE, "nbaa ") < model.cost(EDGE, "wxyz ")
