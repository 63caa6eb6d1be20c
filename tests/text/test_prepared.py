import random

import pytest

from xlsim_st.text.prepared import Prepared, prepare

PIECES = [
    "<b>",
    "</b>",
    "%s",
    "{name}",
    "&amp;",
    " ",
    "\n",
    "\u200f",
    "ـ",
    "ﻻ",
    "ﺋﺎ",
    "٣",
    "１",
    "😀",
    "𠀀",
    "你好",
]
PIECES += ["ياخشى", "yaxshi ", "këlidu ", "һава ", "e\u0308", "https://example.org/a ", "،", "。"]


@pytest.mark.parametrize(
    "given, word, original",
    [
        ("😀<b>点击</b> %s 保存", "保存", "保存"),
        ("\u200fبۇ ﻳﺎﺧـﺸﻰ كىتاب", "ياخشى", "ﻳﺎﺧـﺸﻰ"),
        ("Bügün hawa yaxshi boldi", "ياخشى", "yaxshi"),
        ("Бүгүн һава яхши", "ھاۋا", "һава"),
    ],
)
def test_a_word_leads_back_to_how_it_was_written(given, word, original):
    prepared = prepare(given)
    start = prepared.text.index(word)
    assert given[slice(*prepared.span(start, start + len(word)))] == original
    assert prepared.part(start, start + len(word)).span(0, len(word)) == prepared.span(
        start, start + len(word)
    )


def test_changes_build_on_each_other():
    prepared = Prepared.of("abcdef").replaced([(0, 1, ""), (2, 4, "XYZ")]).replaced([(3, 5, "!")])
    assert prepared.text == "bXY!f"
    assert [prepared.span(at, at + 1) for at in range(5)] == [(1, 2), (2, 4), (2, 4), (2, 5), (5, 6)]


@pytest.mark.parametrize("uyghur", [False, True])
def test_every_character_stands_for_a_stretch_of_the_text_in_order(uyghur):
    rng = random.Random(0)
    for _ in range(300):
        given = "".join(rng.choices(PIECES, k=rng.randrange(9)))
        prepared = prepare(given, uyghur)
        spans = [prepared.span(at, at + 1) for at in range(len(prepared.text))]
        assert len(prepared.starts) == len(prepared.ends) == len(spans)
        assert all(0 <= start < end <= len(given) for start, end in spans), given
        assert spans == sorted(spans), given
