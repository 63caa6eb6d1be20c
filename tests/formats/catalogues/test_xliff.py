import pytest

from xlsim_st.formats.document import read_document

ONE = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:sdl="s" xmlns:mq="m">
<file source-language="zh-CN" target-language="ug"><body>
{}
</body></file></xliff>"""
TWO = """<x:xliff version="2.0" xmlns:x="urn:oasis:names:tc:xliff:document:2.0" srcLang="zh"><x:file id="f">
{}
</x:file></x:xliff>"""
MARKS = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2">{}</mrk>'
SEGMENTED = f"<source>水。 山。</source><seg-source>{MARKS.format('水。', '山。')}</seg-source>"


def one(inside, attributes=""):
    return ONE.format(f'<trans-unit id="a" {attributes}>{inside}</trans-unit>')


def two(inside, attributes=""):
    text = f'<unit id="a" {attributes}>{inside}</unit>'
    return TWO.format(text.replace("<", "<x:").replace("<x:/", "</x:"))


def pair(zh="茶", ug="چاي", attributes=""):
    return f"<source>{zh}</source><target {attributes}>{ug}</target>"


def test_the_cases(cases, rows):
    segments = {each.origin.id: each for each in read_document(cases / "cat-tools.xlf")}
    assert segments["no-translate"].state == "locked"
    assert segments["tag-only"].zh.words == "" and segments["tag-only"].zh.codes
    assert segments["tracked-number"].ug.words == "كاپالەت مۇددىتى 24 ئاي."
    assert segments["line-break"].zh.words == "每箱数量：12\n30天内可以退货。"
    assert rows(cases / "two-files.xlf") == [
        ("1", "今天很热。", "بۈگۈن بەك ئىسسىق."),
        ("2", "我的父亲是一名医生。", "مېنىڭ دادام دوختۇر."),
    ]


@pytest.mark.parametrize(
    "tags",
    [
        "",
        'source-language="en-US" target-language="ar"',
        'source-language="zh" target-language="ZH_cn"',
        'source-language="ug" target-language="zh"',
        'source-language="zho" target-language="uig"',
    ],
)
@pytest.mark.parametrize("sides", [("水", "سۇ"), ("سۇ", "水"), ("水", "")])
def test_the_text_outweighs_careless_language_tags(save, rows, tags, sides):
    second = f'</body></file><file {tags}><body><trans-unit id="b">{pair(*sides)}</trans-unit></body>'
    path = save("a.xlf", one(pair()).replace("</body>", second))
    assert rows(path) == [("a", "茶", "چاي"), ("b", "水", "سۇ" if all(sides) else "")]
    assert [each.source for each in read_document(path)] == ["zh", "zh" if sides[0] == "水" else "ug"]


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (f"{SEGMENTED}<target>{MARKS.format('سۇ.', 'تاغ.')}</target>", [("水。", "سۇ."), ("山。", "تاغ.")]),
        (
            f'{SEGMENTED}<target><mrk mtype="seg" mid="2">تاغ.</mrk></target>',
            [("水。", ""), ("山。", "تاغ.")],
        ),
        (f"{SEGMENTED}<target>سۇ. تاغ.</target>", [("水。 山。", "سۇ. تاغ.")]),
        (f"{SEGMENTED}<target>{MARKS.format('سۇ.', '')}تاغ.</target>", [("水。 山。", "سۇ. تاغ.")]),
        (
            f"{SEGMENTED}<target>{MARKS.format('سۇ.', 'تاغ.')}</target>".replace("mid", "other"),
            [("水。", "سۇ."), ("山。", "تاغ.")],
        ),
        ("<source>茶</source><alt-trans><target>سۇ</target></alt-trans>", [("茶", "")]),
        (
            pair(ug='<mrk mtype="x-sdl-deleted">سۇ<x id="1"/></mrk><mrk mtype="x-sdl-added">چاي</mrk>'),
            [("茶", "چاي")],
        ),
        (
            pair('1<ph id="1">&lt;br/></ph>2茶', '1<x id="1" equiv-text="&#10;"/>2 چاي'),
            [("1\n2茶", "1\n2 چاي")],
        ),
    ],
)
def test_segments_of_version_1(save, rows, inside, expected):
    assert [row[1:] for row in rows(save("a.xlf", one(inside)))] == expected


def test_trados_keeps_its_line_breaks_in_the_header(save, rows):
    header = '<header><tag-defs><tag id="9"><ph name="br">&lt;w:br/></ph></tag></tag-defs></header><body>'
    text = one(pair('茶1<x id="9"/>2', 'چاي 1<x id="9"/>2')).replace("<body>", header)
    assert rows(save("a.sdlxliff", text)) == [("a", "茶1\n2", "چاي 1\n2")]


def test_segments_of_version_2(save):
    data = '<originalData><data id="d">&lt;b></data><data id="n">&lt;br></data></originalData>'
    zh = '<pc id="1" dataRefStart="d">不</pc>去<ph id="2" dataRef="n"/><cp hex="1"/>'
    deleted = (
        '<sm id="m" type="ctr:del"/>سۇ<pc id="5">ئوت<em startRef="m"/></pc><mrk type="x:deleted">ئاي</mrk>'
    )
    ug = f'<sc id="1"/>بارما<ec startRef="1"/>{deleted}<ph id="2" subType="xlf:lb"/>'
    inside = f"{data}<segment>{pair(zh, ug)}</segment><ignorable><source> </source></ignorable>"
    inside += f"<segment>{pair()}</segment>"
    first, second = read_document(save("a.xlf", two(inside)))
    assert (first.zh.words, first.ug.words, second.origin.part) == ("不去\n\x01", "بارما\n", 1)
    assert [(code.key, code.role, code.shown) for code in first.zh.codes] == [
        ("1", "open", "<b>"),
        ("1", "close", "</pc 1>"),
        ("2", "alone", "<br>"),
    ]
    assert [(code.key, code.role) for code in first.ug.codes] == [
        ("1", "open"),
        ("1", "close"),
        ("2", "alone"),
    ]


@pytest.mark.parametrize(
    "codes",
    [
        '<g id="1">{}</g>',
        '<bx id="1" rid="r"/>{}<ex id="2" rid="r"/>',
        '<bpt id="1">[</bpt>{}<ept id="1">]</ept>',
        '<it id="1" pos="open">[</it>{}<it id="1" pos="close">]</it>',
    ],
)
def test_a_pair_of_codes_shares_its_key(save, codes):
    (segment,) = read_document(save("a.xlf", one(pair(codes.format("茶"), codes.format("چاي")))))
    found = [*segment.zh.codes, *segment.ug.codes]
    assert [(code.at, code.role) for code in found] == [(0, "open"), (1, "close"), (0, "open"), (3, "close")]
    assert len({code.key for code in found}) == 1


def trados(attributes):
    mark = '<mrk mtype="seg" mid="1">{}</mrk>'
    sides = f"<source>茶</source><seg-source>{mark.format('茶')}</seg-source>"
    sides += f"<target>{mark.format('چاي')}</target>"
    return one(f'{sides}<sdl:seg-defs><sdl:seg id="1" {attributes}/></sdl:seg-defs>')


@pytest.mark.parametrize(
    ("text", "state"),
    [
        (one(pair(attributes='state="needs-review-translation"')), "unreviewed"),
        (one(pair(attributes='state-qualifier="fuzzy-match"')), "unreviewed"),
        (one(pair(attributes='state="final" state-qualifier="fuzzy-match"')), "translated"),
        (one(pair(), 'approved="no"'), "translated"),
        (one(pair(), 'mq:status="PartiallyEdited"'), "unreviewed"),
        (one(pair(), 'mq:status="ManuallyConfirmed" mq:locked="locked"'), "locked"),
        (
            one(pair())
            .replace("<body>", '<body><group translate="no">')
            .replace("</body>", "</group></body>"),
            "locked",
        ),
        (trados('conf="Draft"'), "unreviewed"),
        (trados('conf="ApprovedSignOff" locked="false"'), "translated"),
        (trados('locked="true"'), "locked"),
        (two(f'<segment state="initial">{pair()}</segment>'), "unreviewed"),
        (two(f"<segment>{pair()}</segment>"), "translated"),
        (two(f"<segment>{pair()}</segment>", 'translate="no"'), "locked"),
    ],
)
def test_states(save, text, state):
    assert [each.state for each in read_document(save("a.xlf", text))] == [state]


@pytest.mark.parametrize(
    ("before", "texts", "after"),
    [
        (
            pair(ug='<g id="1">سۇ</g> &#1574;ىچ<!--c-->'),
            {0: "چاي ئىچ"},
            pair(ug='<g id="1">چاي</g> &#1574;ىچ<!--c-->'),
        ),
        (pair(ug="<![CDATA[<b>سۇ]]>"), {0: "<b>چاي"}, pair(ug="<![CDATA[<b>چاي]]>")),
        (
            '<source><g id="1">茶</g></source><note/>',
            {0: "چاي"},
            '<source><g id="1">茶</g></source><target><g id="1">چاي</g></target><note/>',
        ),
        (
            '<source>茶</source><target state="new"/>',
            {0: "<"},
            '<source>茶</source><target state="new">&lt;</target>',
        ),
        (SEGMENTED, {1: "تاغ."}, f"{SEGMENTED}<target>{MARKS.format('', 'تاغ.')}</target>"),
        (
            f'{SEGMENTED}<target> <mrk mtype="seg" mid="2">تاغ.</mrk></target>',
            {0: "سۇ."},
            f"{SEGMENTED}<target> {MARKS.format('سۇ.', 'تاغ.').replace('> <', '><')}</target>",
        ),
        (SEGMENTED, {1: {"zh": "河。"}}, SEGMENTED.replace("山", "河")),
    ],
)
def test_corrections_change_nothing_else(save, correct, before, texts, after):
    assert correct(texts, save("a.xlf", one(before))) == [one(after)]


def test_a_correction_leaves_tracked_deletions(cases, correct):
    (text,) = correct({4: "كاپالەت مۇددىتى 36 ئاي."}, cases / "cat-tools.xlf")
    assert text == (cases / "cat-tools.xlf").read_bytes().decode().replace('"ins">24', '"ins">36')


def test_notes_of_version_1_come_before_extensions(save, annotate):
    text = trados("")
    noted = annotate({0: "a & b"}, annotate({0: "old"}, save("a.xlf", text)))
    note = '<note from="xlsim">xlsim: error (meaning): a &amp; b “چا”</note>'
    assert noted.read_text("utf-8") == text.replace("</target>", f"</target>{note}")
    assert annotate({}, noted).read_text("utf-8") == text


@pytest.mark.parametrize("theirs", ["", "<note>theirs</note>"])
def test_notes_of_version_2_come_first(save, annotate, theirs):
    rest = '<originalData><data id="d"/></originalData>'
    rest += f'<segment>{pair()}</segment><segment id="s">{pair()}</segment>'
    text = two((theirs and f"<notes>{theirs}</notes>") + rest)
    noted = annotate({1: "new"}, annotate({0: "old"}, save("a.xlf", text)))
    note = '<note category="xlsim">xlsim: error (meaning, segment s): new “چا”</note>'
    assert noted.read_text("utf-8") == two(f"<notes>{theirs}{note}</notes>{rest}")
    assert annotate({}, noted).read_text("utf-8") == text
