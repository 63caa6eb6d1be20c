from itertools import islice, repeat

import pytest

import xlsim_st
from xlsim_st.checks.checker import Checker
from xlsim_st.errors import InputError
from xlsim_st.tasks.check import check, segment_of


def one(encoder, *pair):
    (result,) = check([pair], encoder)
    return result


@pytest.mark.parametrize(
    ("zh", "ug", "verdict", "reason"),
    [
        ("茶好", "چاي ياخشى", "match", None),
        ("茶好", "chay yaxshi", "match", None),
        ("茶好", "чай яхши", "match", None),
        ("茶不好", "چاي ياخشى", "conflict", "meaning differs: “茶不好” against “چاي ياخشى”"),
        ("茶好", "تاغ چوڭ", "unrelated", "the two sides are about different things"),
        ("3茶", "5 تاغ", "unrelated", "numbers differ: 3, 5"),
        (
            "我好新大书茶水花30",
            "مەن ياخشى يېڭى چوڭ كىتاب چاي سۇ گۈل 40",
            "conflict",
            "numbers differ: 30, 40",
        ),
        ("茶好", " \u200b", "unchecked", "empty: no Uyghur text"),
        ("", "چاي", "unchecked", "empty: no Chinese text"),
        ("", "", "unchecked", "empty: no Chinese or Uyghur text"),
        ("茶好", "茶好", "unchecked", "untranslated: both sides are the same"),
        ("茶好", "The tea is good", "unchecked", "untranslated: the Uyghur side is not Uyghur"),
        ("The tea is good", "چاي ياخشى", "unchecked", "untranslated: the Chinese side is not Chinese"),
        ("茶", "چاي " * 63, "unchecked", "too long: the Uyghur side has 65 tokens, and the model reads 64"),
        ("茶", "چاي " * 62, "match", None),
    ],
    ids=range(15),
)
def test_verdicts_in_either_order(encoder, zh, ug, verdict, reason):
    result = one(encoder, zh, ug)
    assert result == one(encoder, ug, zh)
    assert (result.zh, result.ug, result.verdict, result.reason) == (zh, ug, verdict, reason)
    assert (result.score is None) == (verdict == "unchecked") == (not encoder.encoded)


def test_results_keep_their_order_across_chunks(encoder):
    pairs = [("茶", "چاي"), ("茶", ""), ("茶", "تاغ")]
    assert [result.verdict for result in check(pairs * 100, encoder)] == [
        "match",
        "unchecked",
        "unrelated",
    ] * 100


def test_pairs_are_streamed(encoder):
    endless = repeat(segment_of(("茶", "چاي")))
    assert len(list(islice(Checker(encoder).results(endless), 3))) == 3


def test_any_iterable_of_pairs(encoder):
    results = xlsim_st.check(zip(["茶好", "茶不好"], ["چاي ياخشى"] * 2, strict=True), model=encoder)
    assert [result.verdict for result in results] == ["match", "conflict"]
    assert results[0].score == pytest.approx(1)
    assert xlsim_st.check([], model=encoder) == []


@pytest.mark.parametrize("pairs", [("茶好", "سۇ"), [("茶", None)], [("茶",)], [{"zh": "茶", "ug": "چاي"}]])
def test_what_is_no_pair_is_refused(encoder, pairs):
    with pytest.raises(InputError, match="pair 1: expected two strings"):
        xlsim_st.check(pairs, model=encoder)
