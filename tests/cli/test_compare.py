import json


def test_compare_prints_the_verdict_and_the_score(xlsim):
    assert xlsim("compare", "茶好", "چاي ياخشى")[:2] == (0, "match  1.000\n")
    assert xlsim("compare", "茶好", "")[:2] == (0, "unchecked  empty: no Uyghur text\n")


def test_json_in_either_order(xlsim):
    line = json.loads(xlsim("compare", "چاي ياخشى", "茶好", "--json")[1])
    assert line == {"zh": "茶好", "ug": "چاي ياخشى", "score": 1.0, "verdict": "match", "reason": None}


def test_arguments_that_are_not_text(xlsim):
    status, _, error = xlsim("compare", "\udcb2\udce8", "چاي")
    assert status == 2 and "UTF-8" in error
