import ast
import re
from pathlib import Path
from string import Formatter

import polib
import pytest

from xlsim_st.checks.checker import VERDICTS
from xlsim_st.checks.registry import IDS
from xlsim_st.finding import Message
from xlsim_st.report.language import catalogue, language, page_strings, translate

PACKAGE = Path(__file__).parents[2] / "xlsim_st"
REPORT = PACKAGE / "report"


def literals(node):
    if isinstance(node, ast.IfExp):
        return [*literals(node.body), *literals(node.orelse)]
    if ast.unparse(node) == "stored['template']":  # a review's message, read back
        return []
    assert isinstance(node, ast.Constant), f"a template must be a literal: {ast.unparse(node)}"
    return [node.value]


def templates():
    found = {*VERDICTS, *IDS, "error", "warning"}
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if re.search(r"from xlsim_st\.finding import .*Message", source):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message":
                    found.update(literals(node.args[0]))
    for path in (*REPORT.glob("*.js"), *REPORT.glob("*.html")):
        found.update(text for _, text in re.findall(r"""\b[t_]\((["'])(.+?)\1""", path.read_text("utf-8")))
    return found


def fields(template):
    return {field[1:] for field in Formatter().parse(template) if field[1] is not None}


@pytest.mark.parametrize("lang", ["zh", "ug"])
def test_the_catalogue_holds_exactly_the_templates_of_the_source(lang):
    wanted, strings = templates(), catalogue(lang)
    assert sorted(wanted - strings.keys()) == [], "not translated"
    assert sorted(strings.keys() - wanted) == [], "no longer used"
    assert [key for key, text in strings.items() if fields(key) != fields(text)] == []


@pytest.mark.parametrize(("lang", "script"), [("zh", "[一-鿿]"), ("ug", "[ئ-ە]")])
def test_a_catalogue_is_in_its_language_and_says_who_wrote_it(lang, script):
    entries = polib.pofile(REPORT / "locale" / f"xlsim.{lang}.po")
    assert "Model-translated" in entries.header
    worded = [entry for entry in entries if re.search("[A-Za-z]", re.sub("{.*?}", "", entry.msgid))]
    assert [entry.msgid for entry in worded if not re.search(script, entry.msgstr)] == []


def test_a_message_within_a_message_is_translated():
    message = Message("only the Chinese ends with {mark}", mark=Message("a colon"))
    assert translate(message, "zh") == "只有中文以冒号结尾"
    assert translate(message, "en") == translate(message, None) == "only the Chinese ends with a colon"


@pytest.mark.parametrize(
    ("lang", "isolate", "word", "expected"),
    [
        ("zh", None, "چاي", "重复：\u2067چاي\u2069"),
        ("zh", None, "茶", "重复：茶"),
        ("zh", False, "چاي", "重复：چاي"),
        ("ug", None, "چاي", "تەكرارلانغان: چاي"),
        ("ug", None, "-5", "تەكرارلانغان: \u2066-5\u2069"),
        ("ug", None, "茶\u2069\u202e", "تەكرارلانغان: \u2066茶\u2069"),
        ("en", None, "چاي", "repeated: چاي"),
        ("en", True, "چاي", "repeated: \u2067چاي\u2069"),
        ("zh", None, "{word}", "重复：{word}"),
    ],
)
def test_text_of_the_other_direction_is_isolated(lang, isolate, word, expected):
    assert translate(Message("repeated: {word}", word=word), lang, isolate=isolate) == expected


def test_what_has_no_translation_stays_english():
    assert translate(Message("new: {count:,}", count=1200), "zh") == "new: 1,200"
    assert translate("match", "zh") == "match"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "ug_CN@latin"}, "ug"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "zh_CN", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "ug"}, "ug"),
        ({"LANG": "zh_CN", "LANGUAGE": "kk:ug:zh"}, "ug"),
        ({"LANG": "zh_CN", "LANGUAGE": "en:zh"}, "en"),
    ],
)
def test_the_locale_chooses_unless_the_user_does(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert (language(), language("zh")) == (expected, "zh")


def test_a_pages_strings():
    page = page_strings("ug")
    assert (page["lang"], page["dir"], page["strings"]["match"]) == ("ug", "rtl", "ماس")
    assert page_strings("en") == {"lang": "en", "dir": "ltr", "strings": {}}
