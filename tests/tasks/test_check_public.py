import pytest

import xlsim_st
from xlsim_st.errors import InputError


def test_any_iterable_of_pairs(encoder):
    results = xlsim_st.check(zip(["茶好", "茶不好"], ["چاي ياخشى"] * 2, strict=True), model=encoder)
    assert [result.verdict for result in results] == ["match", "conflict"]
    assert results[0].score == pytest.approx(1)
    assert xlsim_st.check([], model=encoder) == []


@pytest.mark.parametrize("pairs", [("茶好", "سۇ"), [("茶", None)], [("茶",)], [{"zh": "茶", "ug": "چاي"}]])
def test_what_is_no_pair_is_refused(encoder, pairs):
    with pytest.raises(InputError, match="pair 1: expected two strings"):
        xlsim_st.check(pairs, model=encoder)
