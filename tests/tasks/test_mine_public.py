import pytest

import xlsim_st
from xlsim_st.errors import InputError


def test_either_order(encoder):
    (pair,) = xlsim_st.mine(["پۇل يول", "مەن كەلدى"], iter(["我来", "大山"]), model=encoder)
    assert list(vars(pair).values()) == ["我来", "مەن كەلدى", 1, 2, 1, "match", None, []]


@pytest.mark.parametrize("task", [xlsim_st.mine, xlsim_st.align])
def test_the_backend_and_the_device_are_passed_on(task):
    with pytest.raises(InputError, match="the ONNX backend runs on the CPU, not on cuda"):
        task(["我来"], ["مەن كەلدى"], backend="onnx", device="cuda")


def test_a_line_must_be_a_string(encoder):
    with pytest.raises(InputError, match="zh, line 2: expected a string, got None"):
        xlsim_st.mine(["我来", None], ["مەن كەلدى"], model=encoder)
