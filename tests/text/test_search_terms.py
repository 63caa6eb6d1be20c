import pytest

from xlsim_st.text.search_terms import terms


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("退票", "怎样办理退票？"),
        ("بېلەت", "بېلىتىمنى قايتۇرىمەن"),
        ("kx210", "KX-210型"),
        ("KX 210", "ＫＸ－２１０"),
        ("iphone", "iPhoneنى"),
        ("٤٠٣١٧", "货号40317"),
    ],
)
def test_a_word_is_found_as_it_is_written_in_a_text(query, text):
    wanted, found = terms(query), terms(text)
    assert {*wanted.words[:1], *wanted.names} <= {*found.words, *found.names}
    assert wanted.words or wanted.names
