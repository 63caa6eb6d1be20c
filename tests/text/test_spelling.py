import csv
import random
import unicodedata
from pathlib import Path

import pytest
from tokenizers import Tokenizer, models

from xlsim_st.text.spelling import LETTERS, clean, normalizer

with (Path(__file__).parents[1] / "cases" / "spellings.tsv").open(encoding="utf-8") as file:
    CASES = [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] not in ("latin", "cyrillic")]

SENTENCES = [
    "شەھەردىكى ھەممە ئادەم بۇ مۇھىم ئەھۋالنى بىلمەيدۇ.",
    "تەنھەرىكەتچىلەر لايىھە ھەققىدە دەرھال مەسلىھەتلەشتى.",
    "پادىشاھ مېھمانغا يۈز يۈەنلىك يېڭى كىيىم تەييارلىدى.",
    "ئۇ ئۈرۈمچى شەھىرىدە ئالىي مەكتەپتە ئوقۇيدۇ، ئۆيى يىراق ئەمەس.",
    "جەمئىيەتتە مۇئەييەن قىيىنچىلىق بار، ژۇرنال ۋە فىلىم ئېلىڭ.",
]
TYPED = {
    "heh for e": {"ە": "\u0647"},
    "heh for h": {"ھ": "\u0647"},
    "heh for both": {"ە": "\u0647", "ھ": "\u0647"},
    "heh and non-joiner": {"ە": "\u0647\u200c", "ھ": "\u0647"},
    "yeh for i": {"ى": "\u06cc"},
    "yeh for y": {"ي": "\u06cc"},
    "persian keyboard": {"ە": "\u0647", "ھ": "\u0647", "ى": "\u06cc", "ي": "\u06cc", "ك": "\u06a9"},
    "decomposed": {"ئ": "ي\u0654"},
}


def shape(text, h):
    """Lay text out in presentation forms, with `h` as the letter whose glyphs draw ھ."""
    forms = {unicodedata.decomposition(chr(code)): chr(code) for code in range(0xFB50, 0xFEFD)}
    joins_next = set(LETTERS) - set("اەدرزژوۇۆۈۋ")
    glyphs = []
    for before, letter, after in zip(" " + text, text, text[1:] + " ", strict=False):
        left, right = before in joins_next, letter in joins_next and after in LETTERS
        form = [["isolated", "initial"], ["final", "medial"]][left][right]
        drawn = {"ە": "\u0647", "ھ": h}.get(letter, letter)
        glyphs.append(forms.get(f"<{form}> {ord(drawn):04X}", letter))
    return "".join(glyphs)


@pytest.mark.parametrize("row", CASES, ids=lambda row: row["kind"])
def test_cases(row):
    assert clean(row["typed"]) == row["means"]


@pytest.mark.parametrize("kind", TYPED)
@pytest.mark.parametrize("sentence", SENTENCES)
def test_typed_sentences(sentence, kind):
    assert clean(sentence.translate(str.maketrans(TYPED[kind]))) == sentence


@pytest.mark.parametrize("h", ["\u0647", "ھ"])
@pytest.mark.parametrize("sentence", SENTENCES)
def test_text_from_a_pdf(sentence, h):
    assert not set(shape(sentence, h)) & set(LETTERS)
    assert clean(shape(sentence, h)) == sentence


@pytest.mark.parametrize("text", [*SENTENCES, "你好，世界！（真的？）……℃", "", "x²"])
def test_clean_text_is_unchanged(text):
    assert normalizer().normalize_str(text) == text


def test_full_width_latin():
    assert clean("ＷｉＦｉ，５Ｇ") == "WiFi，5G"


def test_survives_serialisation():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizer()
    restored = Tokenizer.from_str(tokenizer.to_str()).normalizer
    assert [restored.normalize_str(row["typed"]) for row in CASES] == [row["means"] for row in CASES]


def test_clean_is_the_normaliser_and_idempotent():
    rng, stock = random.Random(0), normalizer()
    alphabet = LETTERS + "".join(row["typed"] for row in CASES)
    for _ in range(1000):
        text = "".join(rng.choices(alphabet, k=rng.randrange(12)))
        assert clean(text) == stock.normalize_str(text) == clean(clean(text))


def test_lone_surrogates_pass_through():
    assert clean("٢\udc80٣") == "2\udc803"
