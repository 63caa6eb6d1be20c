import json


def test_compare_prints_the_verdict_and_the_score(xlsim):
    assert xlsim("compare", "茶好", "چاي ياخشى")[:2] == (0, "match  1.000\n")
    assert xlsim("compare", "茶好", "")[:2] == (0, "unchecked  empty: no Uyghur text\n")


def test_the_wrong_words_follow_the_reason(xlsim):
    first, *rest = xlsim("compare", "我家新书好 3", "مەن ئۆي يېڭى كىتاب ياخشى 5")[1].splitlines()
    assert first.startswith("conflict") and first.endswith("numbers differ: 3, 5")
    assert rest[:4] == ["  我家新书好 3", "    ^ 【3】", "  مەن ئۆي يېڭى كىتاب ياخشى 5", "    ^ 【5】"]


def test_json_in_either_order(xlsim):
    line = json.loads(xlsim("compare", "چاي ياخشى", "茶好", "--json")[1])
    assert line.pop("risk") < 0.5
    assert line == dict(
        zh="茶好", ug="چاي ياخشى", score=1.0, verdict="match", reason=None, findings=[], file=None
    )


def test_ignore_and_lang(xlsim):
    assert xlsim("compare", "茶不好", "چاي ياخشى", "--ignore", "meaning")[1].startswith("match")
    assert xlsim("compare", "茶好", "", "--lang", "zh")[1] == "未检查  空白：没有维吾尔文\n"
    assert (
        json.loads(xlsim("compare", "茶好", "", "--lang", "zh", "--json")[1])["reason"]
        == "空白：没有维吾尔文"
    )


def test_arguments_that_are_not_text(xlsim):
    status, _, error = xlsim("compare", "\udcb2\udce8", "چاي")
    assert status == 2 and "UTF-8" in error
