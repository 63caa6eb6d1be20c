import pytest

from xlsim_st.checks.check import Pair, Settings
from xlsim_st.checks.consistency import Consistency
from xlsim_st.segment import Origin, Segment, Text

WARNINGS = ("punctuation", "spacing", "repeat", "spelling")


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("他问：“好吗？”", "ئۇ «ياخشىمۇ؟» دەپ سورىدى."),
        ("正在加载……", "يۈكلەۋاتىدۇ..."),
        ("快来！", "تېز كەل."),
        ("名称：", "ئىسمى: "),
        ("1）打开（可选）。", "1) ئېچىڭ (ئىختىيارى)."),
        ("增加1,000.5元。", "1,000.5 يۈەن قوشۇلدى."),
        ("密码不正确，请重新输入", "پارول خاتا، قايتا كىرگۈزۈڭ."),
        ("见 %s。", "كۆرۈڭ: %s."),
        ("保存(&S)", "ساق&لاش"),
        ("把%s的%s删除", "نۆۋەتتە %s نىڭ %s نىڭ ئورنى"),
        ("慢慢走，研究研究，一个一个来。", "ئاستا ئاستا مېڭىڭ، بىر-بىرلەپ كېلىڭ."),
        ("他笑着说。", "ئۇ كۈلۈپ كۈلۈپ سۆزلىدى."),
        ("他现在在家，目的的确是为了了解情况。", "ئۇ ھازىر ئۆيدە."),
        ("屏幕录像", "ئېكران سىنى"),
        ("为了你", "Sen uchun"),
    ],
)
def test_sound(found, zh, ug):
    assert [finding for check in WARNINGS for finding in found(check, zh, ug)] == []


@pytest.mark.parametrize(
    ("check", "zh", "ug", "finding"),
    [
        ("punctuation", "好吗？", "ياخشى.", ("only the Chinese ends with a question mark", "？", ".")),
        ("punctuation", "好。", "ياخشى", ("only the Chinese ends with a full stop", "。")),
        ("punctuation", "打开", "ئاچ…", ("only the Uyghur ends with an ellipsis", "…")),
        ("punctuation", "（好）", "(ياخشى", ("a bracket or quotation mark has no partner", "(")),
        ("punctuation", "“好”", "«ياخشى", ("a bracket or quotation mark has no partner", "«")),
        ("punctuation", "好。", "ياخشى..", ("doubled punctuation", "..")),
        ("punctuation", "好，走", "ياخشى،، ماڭ", ("doubled punctuation", "،،")),
        ("punctuation", "好吗？", "ياخشىمۇ?", ("punctuation of another script", "?")),
        ("punctuation", "好。", "ياخشى。", ("punctuation of another script", "。")),
        ("punctuation", "甲\n乙", "ئا ب", ("line breaks differ: 1, 0", "\n")),
        ("punctuation", "保存(&S)", "ساقلا", ("only one side has a menu mnemonic", "(&S)")),
        ("spacing", "好", " ياخشى", ("only one side starts with a space", " ")),
        ("spacing", "好\n", "ياخشى", ("only one side ends with a space", "\n")),
        ("spacing", "很好", "بەك  ياخشى", ("doubled space", "  ")),
        ("spacing", "好。", "ياخشى .", ("space before punctuation", " .")),
        ("spacing", "好，走", "ياخشى،ماڭ", ("no space after punctuation", "،")),
        ("spacing", "好", "ياخ\u200bشى", ("zero-width space", "\u200b")),
        ("repeat", "我和你", "مەن ۋە ۋە سەن", ("repeated: ۋە", "ۋە ۋە")),
        ("repeat", "我和你", "Men we we sen", ("repeated: ۋە", "we we")),
        ("repeat", "这本书", "بۇ كىتاب بۇ كىتاب", ("repeated: بۇ كىتاب", "بۇ كىتاب بۇ كىتاب")),
        ("repeat", "我的的书", "كىتابىم", ("repeated: 的", "的的")),
        ("repeat", "打开文件文件", "ھۆججەت ئاچ", ("repeated: 文件", "文件文件")),
        ("spelling", "为了你", "سەن ئۇچۇن", ("spelling: ئۇچۇن should be ئۈچۈن", "ئۇچۇن")),
        ("spelling", "怎么", "كانداق", ("spelling: كانداق should be قانداق", "كانداق")),
    ],
)
def test_warnings(found, check, zh, ug, finding):
    assert found(check, zh, ug) == [finding]


def last_of(*segments):
    rule = Consistency(Settings())
    return [[each.message for each in rule.findings(Pair.of(segment))] for segment in segments][-1]


def unit(zh, ug, row=9, file="a.po", id=None, **fields):
    return Segment(Text(zh), Text(ug), Origin(file, row=row, id=id), fields=fields)


def test_inconsistent():
    first = unit("删除", "ئۆچۈر", 2)
    assert last_of(first, unit("删除", "يوقات")) == ["the same Chinese has other Uyghur in row 2"]
    assert last_of(first, unit("关闭", "ئۆچۈر", file="b.po")) == [
        "the same Uyghur has other Chinese in row 2 of a.po"
    ]
    assert last_of(unit("删除", "ئۆچۈر", None), unit("删除", "يوقات", None)) == [
        "the same Chinese has other Uyghur in pair 1"
    ]


@pytest.mark.parametrize(
    "segments",
    [
        (unit("删除(&D)", "ئۆچۈر(&D)"), unit("删除…", "Öchür...")),
        (unit("他来了", "ئۇ كەلدى"), unit("她来了", "ئۇ كەلدى")),
        (unit("删除", "ئۆچۈر"), unit("删除 %s", "%s نى ئۆچۈر")),
        (unit("文件", "ھۆججەت", form="one"), unit("文件", "ھۆججەتلەر", form="other")),
        (unit("打开", "ئاچ", id="verb|打开"), unit("打开", "ئوچۇق", id="state|打开")),
        (unit("打开", "ئاچ", context="verb"), unit("打开", "ئوچۇق", context="state")),
    ],
)
def test_consistent(segments):
    assert last_of(*segments) == []
