import pytest

from xlsim_st.segment import Code, Text

LOST = "tag missing from the Uyghur: "


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("点<b>甲</b>和<i>乙</i>", "<i>ب</i> ۋە <B>ئا</B>"),
        ("<b><i>甲</i></b>", "<i><b>ئا</b></i>"),
        ("甲<br>乙&nbsp;&amp;丙", "ئا<br />ب ۋە س"),
        ('<a href="/x" title="帮助">甲</a>', "<a title='ياردەم' href='/x' dir=\"rtl\">ئا</a>"),
        ("甲</b>乙<b>丙", "ئا</b> ب <b>س"),
        ("**甲**和[乙](https://a.com)", "[ب](https://a.com) ۋە __ئا__"),
        ("运行`ls`，按`保存`", "`ساقلا` ۋە `ls`"),
        ("长*宽*高", "ئۇزۇنلۇق * كەڭلىك * ئېگىزلىك"),
        ("按<Enter>", "Enter نى بېسىڭ"),
        ("用法：<name>", "ئىشلىتىش: <ئىسىم>"),
        ("<未知>", "<نامەلۇم>"),
    ],
)
def test_sound(found, zh, ug):
    assert found("tag", zh, ug) == []


@pytest.mark.parametrize(
    ("zh", "ug", "finding"),
    [
        ("请<b>不要</b>关", "<b>تاقىماڭ", (LOST + "</b>", "</b>")),
        ("<b>甲</b>", "<b>ئا<b>", ("tag differs: </b>, <b>", "</b>", "<b>")),
        ("<b>甲</b>", "<b>ئا< /b>", (LOST + "</b>", "</b>")),
        ("<0>甲</0>", "ئا", (LOST + "<0> </0>", "<0>", "</0>")),
        ("<b>甲</b>", "</b>ئا<b>", ("tags are wrongly nested at </b>", "</b>")),
        ("<b><i>甲</i></b>", "<b><i>ئا</b></i>", ("tags are wrongly nested at </b>", "</b>")),
        ('<p id="a">', '<p id="b">', ('tag differs: <p id="a">, <p id="b">', '<p id="a">', '<p id="b">')),
        ("**甲**", "**ئا", (LOST + "**", "**", "**")),
        ("[甲](#a)", "[ئا] (#a)", (LOST + "[ ](#a)", "[", "](#a)")),
        ("[b]甲[/b]", "[b]ئا", (LOST + "[/b]", "[/b]")),
        ("运行`ls`", "`rm` نى", ("tag differs: `ls`, `rm`", "`ls`", "`rm`")),
    ],
)
def test_faults(found, zh, ug, finding):
    assert found("tag", zh, ug) == [finding]


def test_inline_codes(found):
    def text(words, *places):
        return Text(words, tuple(Code(at, "1", role, f"<{role}>") for at, role in places))

    zh = text("点击保存", (2, "open"), (4, "close"))
    assert found("tag", zh, text("ساقلا", (0, "open"), (5, "close"))) == []
    assert found("tag", zh, text("ساقلا", (0, "open"))) == [(LOST + "<close>", "存")]
    assert found("tag", zh, text("ساقلا", (0, "close"), (5, "open"))) == [
        ("tags are wrongly nested at <close>", "س")
    ]
