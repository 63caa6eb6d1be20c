import pytest

import xlsim_st
from xlsim_st.errors import InputError


def test_either_order(encoder):
    (pair,) = xlsim_st.mine(["پۇل يول", "مەن كەلدى"], iter(["我来", "大山"]), model=encoder)
    assert vars(pair) == {"zh": "我来", "ug": "مەن كەلدى", "zh_line": 1, "ug_line": 2, "score": 1}


def test_a_line_must_be_a_string(encoder):
    with pytest.raises(InputError, match="zh, line 2: expected a string, got None"):
        xlsim_st.mine(["我来", None], ["مەن كەلدى"], model=encoder)
