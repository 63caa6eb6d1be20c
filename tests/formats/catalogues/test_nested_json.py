import json

import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document


def dumps(value):
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def named(**texts):
    return {
        "string": [{"name": name, "value": text, "attr": {"priority": "LT"}} for name, text in texts.items()]
    }


def plural(**texts):
    return {
        "plural": [{"name": "n", "value": [{"quantity": key, "value": text} for key, text in texts.items()]}]
    }


def test_the_case(cases, rows):
    assert rows(cases / "ug.json", cases / "zh.json")[-2:] == [
        ("inbox.deleted_one", "已删除 {{count}} 条消息", "{{count}} ئۇچۇر ئۆچۈرۈلدى"),
        ("inbox.deleted_other", "已删除 {{count}} 条消息", "ئۇچۇرلار ئۆچۈرۈلدى"),
    ]


@pytest.mark.parametrize(
    ("zh", "ug", "expected"),
    [
        ({"a": ["茶", "水"], "n": 1}, {"a": ["چاي"], "n": 1}, [("a[0]", "茶", "چاي"), ("a[1]", "水", "")]),
        ({"a": "书"}, {"a_one": "بىر", "a_other": "كۆپ"}, [("a_one", "书", "بىر"), ("a_other", "书", "كۆپ")]),
        ({"a": "书"}, {"a": "بىر", "a_plural": "كۆپ"}, [("a", "书", "بىر"), ("a_plural", "书", "كۆپ")]),
        ({"a_other": "书"}, {"a": "كىتاب"}, [("a", "书", "كىتاب")]),
        ({"a": "原因", "a_other": "其他"}, {"a": "سەۋەب"}, [("a", "原因", "سەۋەب"), ("a_other", "其他", "")]),
        ({"a_one": "一", "a_two": "二"}, {"a_one": "بىر"}, [("a_one", "一", "بىر"), ("a_two", "二", "")]),
        ({"a": {"other": "书"}}, {"a": {"one": "بىر"}}, [("a.one", "书", "بىر"), ("a.other", "书", "")]),
        (
            {"a": {"name": "名", "value": "值"}},
            {"a": {"name": "ئات"}},
            [("a.name", "名", "ئات"), ("a.value", "值", "")],
        ),
        (
            named(a="茶", b="水"),
            named(b="سۇ", a="چاي"),
            [("string.b", "水", "سۇ"), ("string.a", "茶", "چاي")],
        ),
        (
            plural(other="书"),
            plural(one="بىر", other="كۆپ"),
            [("plural.n.one", "书", "بىر"), ("plural.n.other", "书", "كۆپ")],
        ),
    ],
)
@pytest.mark.parametrize("spell", [dumps, json.dumps])
def test_files_are_joined_by_key(save, rows, zh, ug, expected, spell):
    assert rows(save("zh.json", spell(zh), "utf-8-sig"), save("ug.json", spell(ug))) == expected


def test_one_file_is_json_lines_or_has_chinese_keys(save, rows, correct):
    lines = save("a.json", '\n{"zh": "茶", "ug": "چاي"}\n{"zh": "水", "ug": "سۇ"}\n')
    assert rows(lines) == [(None, "茶", "چاي"), (None, "水", "سۇ")]
    assert correct({1: "ئوت"}, lines) == [lines.read_text("utf-8").replace("سۇ", "ئوت")]
    keyed = save("b.json", dumps({"menu": {"茶": "سۇ"}}))
    assert rows(keyed) == [("menu.茶", "茶", "سۇ")]
    assert correct({0: "چاي"}, keyed) == [dumps({"menu": {"茶": "چاي"}})]


def test_notes_for_translators_are_not_strings(save, rows):
    paths = [
        save(f"{at}/messages.json", dumps({"a": {"message": text, "description": "Tea"}}))
        for at, text in enumerate(["茶", "چاي"])
    ]
    assert rows(*paths) == [("a.message", "茶", "چاي")]


@pytest.mark.parametrize(
    ("text", "message"),
    [('{\n"a": "茶",\n}', r"line \d: broken JSON"), ('{\n"a": "\\ud800"}', "line 2: .*half a character")],
)
def test_a_bad_file_says_why(save, text, message):
    with pytest.raises(InputError, match=message):
        read_document(save("zh.json", text), save("ug.json", '{"a": "چاي"}'))


def test_corrections_add_what_is_missing(save, correct):
    zh = {"a": "茶", "b": {"c": "水", "d": {"e": ["山", "河"]}}, "f": "火"}
    paths = save("zh.json", dumps(zh)), save("ug.json", dumps({"a": "سۇ", "b": {"c": "سۇ"}, "f": None}))
    ug = {"a": '"چاي"', "b": {"c": "سۇ", "d": {"e": ["", "دەريا"]}}, "f": "ئوت"}
    assert correct({0: '"چاي"', 3: "دەريا", 4: "ئوت"}, *paths) == [dumps(zh), dumps(ug)]


def test_a_missing_item_is_added_with_its_name(save, correct):
    paths = save("zh.json", dumps(named(a="茶", b="水"))), save("ug.json", dumps(named(a="چاي")))
    items = [*named(a="چاي")["string"], {"name": "b", "value": "سۇ"}]
    assert correct({1: "سۇ"}, *paths)[1] == dumps({"string": items})
