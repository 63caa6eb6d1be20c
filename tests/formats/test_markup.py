import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document

TMX = """<?xml version="1.0" encoding="{}"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en"/><body>
<tu tuid="a"><note>look</note><prop type="x-by">Gul</prop>
<tuv xml:lang="ug-Arab"><seg>مەن <ph>&lt;br&gt;</ph>بارمايمەن</seg></tuv>
<tuv xml:lang="en"><seg>I am not going</seg></tuv>
<tuv xml:lang="ZH-cn"><seg>我<bpt i="1">&lt;b&gt;</bpt><hi>不</hi><ept i="1">&lt;/b&gt;</ept>去</seg></tuv>
</tu><tu><tuv lang="zh_Hans"><seg><![CDATA[茶&水]]></seg></tuv></tu>
</body></tmx>"""


def read(tmp_path, name, text, saved_as="utf-8", **options):
    (tmp_path / name).write_bytes(text.encode(saved_as))
    return list(read_document(tmp_path / name, **options))


@pytest.mark.parametrize(
    ("declared", "saved_as", "option"),
    [
        ("UTF-8", "utf-8", None),
        ("UTF-16", "utf-16", None),
        ("UTF-8", "utf-16", None),
        ("GBK", "gb18030", "gb18030"),
    ],
)
def test_tmx(tmp_path, declared, saved_as, option):
    pairs = read(tmp_path, "a.tmx", TMX.format(declared), saved_as, encoding=option)
    assert [pair[:4] for pair in pairs] == [("我不去", "مەن بارمايمەن", 4, "a"), ("茶&水", "", 8, None)]
    assert pairs[0].fields == {"en": "I am not going", "note": "look", "prop:x-by": "Gul"}


@pytest.mark.parametrize("declared", ["UTF-8", "GB18030"])
def test_another_encoding_names_the_option(tmp_path, declared):
    with pytest.raises(InputError, match="--encoding gb18030"):
        read(tmp_path, "a.tmx", TMX.format(declared), "gb18030")


def test_two_kinds_of_chinese_need_the_option(tmp_path):
    text = TMX.format("UTF-8").replace('"en"><seg>I am not going', '"zh-TW"><seg>我不會去')
    with pytest.raises(InputError, match="several columns could be the Chinese"):
        read(tmp_path, "a.tmx", text)
    assert read(tmp_path, "a.tmx", text, columns="zh-TW,ug")[0].zh == "我不會去"


def test_an_outside_entity_is_refused(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    text = TMX.format("UTF-8").replace('SYSTEM "tmx14.dtd"', '[<!ENTITY x SYSTEM "other.txt">]')
    with pytest.raises(InputError, match="declares XML entities"):
        read(tmp_path, "a.tmx", text.replace("look", "&x;"))


@pytest.mark.parametrize(("old", "new"), [("</tmx>", ""), ("look", "&nbsp;"), ("look", "R & D")])
def test_broken_xml_names_the_line(tmp_path, old, new):
    with pytest.raises(InputError, match=r"a.tmx: broken XML, .*line \d"):
        read(tmp_path, "a.tmx", TMX.format("UTF-8").replace(old, new))


def test_xliff_1(tmp_path):
    text = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
    <file source-language="zh-CN" target-language="UG"><body><group id="g">
    <trans-unit id="a"><source>我<g id="1">不</g>去<x id="2"/></source><target>بارمايمەن<ph>%s</ph></target>
    </trans-unit><trans-unit id="b"><source>茶</source><alt-trans><target>سۇ</target></alt-trans>
    </trans-unit></group></body></file><file source-language="ug" target-language="zh"><body>
    <trans-unit id="c"><source>سۇ. تاغ.</source><seg-source>
    <mrk mtype="seg" mid="1">سۇ.</mrk>
    <mrk mtype="seg" mid="2">تاغ.</mrk></seg-source>
    <target><mrk mtype="seg" mid="1">水。</mrk><mrk mtype="seg" mid="2">山。</mrk></target></trans-unit>
    </body></file></xliff>"""
    assert [pair[:4] for pair in read(tmp_path, "a.xlf", text)] == [
        ("我不去", "بارمايمەن", 3, "a"),
        ("茶", "", 4, "b"),
        ("水。", "سۇ.", 7, "c"),
        ("山。", "تاغ.", 8, "c"),
    ]


@pytest.mark.parametrize("languages", ['srcLang="zh" trgLang="ug"', 'srcLang="en"'])
def test_xliff_2(tmp_path, languages):
    text = f"""<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" {languages}><file id="f">
    <unit id="a"><originalData><data id="d">&lt;b&gt;</data></originalData>
    <segment><source>我<pc id="1">不</pc>去</source><target>بارمايمەن<ph id="2" dataRef="d"/></target>
    </segment><ignorable><source> </source></ignorable>
    <segment><source>茶</source></segment></unit></file></xliff>"""
    pairs = read(tmp_path, "a.xliff", text)
    assert [pair[:4] for pair in pairs] == [("我不去", "بارمايمەن", 3, "a"), ("茶", "", 5, "a")]
