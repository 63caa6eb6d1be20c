import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.xml_tree import read_units
from xlsim_st.formats.document import read_document
from xlsim_st.segment import Code

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en"/><body>
<tu tuid="a"><note>look</note><prop type="x-by">Gul</prop>
<tuv xml:lang="ug-Arab"><seg>مەن <ph>&lt;br&gt;</ph>بارمايمەن</seg></tuv>
<tuv xml:lang="en"><seg>I am not going</seg></tuv>
<tuv xml:lang="ZH-cn"><seg>我<bpt i="1">&lt;b&gt;</bpt><hi>不</hi><ept i="1">&lt;/b&gt;</ept>去</seg></tuv>
</tu><tu><tuv lang="zh_Hans"><seg><![CDATA[茶&水]]></seg></tuv></tu>
</body></tmx>"""


@pytest.mark.parametrize(
    ("declared", "saved_as", "option"),
    [
        ("UTF-8", "utf-8", None),
        ("UTF-16", "utf-16", None),
        ("UTF-16", "utf-16-be", None),
        ("UTF-8", "utf-16", None),
        ("UTF-16", "utf-8", None),
        ("GBK", "gb18030", None),
        ("UTF-8", "gb18030", "gb18030"),
    ],
)
def test_units(save, declared, saved_as, option):
    first, second = read_document(save("a.tmx", TMX.replace("UTF-8", declared), saved_as), encoding=option)
    assert (first.zh.words, first.ug.words, first.origin.row, first.origin.id) == (
        "我不去",
        "مەن \nبارمايمەن",
        4,
        "a",
    )
    assert (second.zh.words, second.ug.words, second.origin.row, second.origin.id) == ("茶&水", "", 8, None)
    assert first.fields == {"en": "I am not going", "note": "look", "prop:x-by": "Gul"}
    assert first.ug.codes == (Code(4, "<br>", "alone", "<br>"),)
    assert [(code.at, code.role, code.shown) for code in first.zh.codes] == [
        (1, "open", "<b>"),
        (1, "open", "<hi>"),
        (2, "close", "</hi>"),
        (2, "close", "</b>"),
    ]


def memory(*units, source="zh"):
    variants = '<tu><tuv xml:lang="zh-CN"><seg>{}</seg></tuv><tuv xml:lang="ug-CN"><seg>{}</seg></tuv></tu>'
    body = "".join(variants.format(*each) for each in units)
    return f'<tmx><header srclang="{source}"/><body>{body}</body></tmx>'


@pytest.mark.parametrize(
    ("zh", "ug", "alike"),
    [
        ('<bpt i="1" x="7"/>茶<ept i="1"/>', '<bpt i="2" x="7"/>چاي<ept i="2"/>', True),
        ('<bpt i="1">[b]</bpt>茶<ept i="1">[/b]</ept>', '<bpt i="4">[b]</bpt>چاي<ept i="4">[/b]</ept>', True),
        ('茶<ph x="1">[alt=茶]</ph>', 'چاي<ph x="1">[alt=چاي]</ph>', True),
        ('茶<ph x="1">{0}</ph>', "چاي<ph>{0}</ph>", True),
        ('茶<it pos="begin">[i]</it>', 'چاي<it pos="end">[i]</it>', False),
        ("茶<ph>{0}</ph>", "چاي<ph>{1}</ph>", False),
    ],
)
def test_codes_match_across_the_sides(save, zh, ug, alike):
    (segment,) = read_document(save("a.tmx", memory((zh, ug))))
    left, right = ([(code.key, code.role) for code in side.codes] for side in (segment.zh, segment.ug))
    assert left and (left == right) == alike


def test_the_header_names_the_source(save):
    assert [each.source for each in read_document(save("a.tmx", memory(("茶", "چاي"), source="UG-CN")))] == [
        "ug"
    ]


def test_another_encoding_names_the_option(save):
    with pytest.raises(InputError, match="--encoding gb18030"):
        read_document(save("a.tmx", TMX, "gb18030"))


def test_two_kinds_of_chinese_need_the_option(save, rows):
    path = save("a.tmx", TMX.replace('"en"><seg>I am not going', '"zh-TW"><seg>我不會去'))
    with pytest.raises(InputError, match="several columns could be the Chinese"):
        read_document(path)
    assert rows(path, columns="zh-TW,ug")[0][1] == "我不會去"


def test_an_outside_entity_is_refused(save):
    save("other.txt", "private")
    text = TMX.replace('SYSTEM "tmx14.dtd"', '[<!ENTITY x SYSTEM "other.txt">]')
    with pytest.raises(InputError, match="declares XML entities"):
        read_document(save("a.tmx", text.replace("look", "&x;")))


@pytest.mark.parametrize(("old", "new"), [("</tmx>", ""), ("look", "&nbsp;"), ("look", "R & D")])
def test_broken_xml_names_the_line(save, old, new):
    with pytest.raises(InputError, match=r"a.tmx: broken XML, .*line \d"):
        read_document(save("a.tmx", TMX.replace(old, new)))


def test_a_memory_is_streamed(save):
    units = read_units(save("a.tmx", memory(*[("a" * 1000, "b")] * 1000) + "<broken"), None, {"tu"})
    assert next(units).parent.content == []
    with pytest.raises(InputError, match="broken XML"):
        list(units)


def test_corrections_keep_codes_and_add_a_missing_side(save, correct):
    (text,) = correct({0: {"zh": "他也不去", "ug": "ئۇ\nبارمايدۇ"}, 1: "چاي & سۇ"}, save("a.tmx", TMX))
    added = '<tuv xml:lang="ug-Arab"><seg><![CDATA[چاي & سۇ]]></seg></tuv></tu>'
    expected = TMX.replace("我", "他也").replace("مەن <", "ئۇ<").replace("بارمايمەن", "بارمايدۇ")
    assert text == expected.replace("]]></seg></tuv></tu>", f"]]></seg></tuv>{added}")


def test_notes_replace_our_earlier_ones(save, annotate):
    noted = annotate({0: "a < b"}, annotate({0: "old", 1: "old"}, save("a.tmx", TMX)))
    note = "<note>xlsim: error (meaning): a &lt; b “مە”</note>"
    assert noted.read_text("utf-8") == TMX.replace("Gul</prop>", f"Gul</prop>\n{note}")
    assert next(iter(read_document(noted))).fields["note"] == "look"
