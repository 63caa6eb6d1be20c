import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document

XLIFF = ' xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"'
TEA = '<string name="tea">{}</string>'


def resources(*elements, declared=""):
    return f"<resources{declared}>" + "".join(f"\n  {each}" for each in elements) + "\n</resources>\n"


@pytest.fixture
def app(save):
    def app(zh, ug):
        chinese = save("values-zh/strings.xml", resources(TEA.format("茶"), *zh, declared=XLIFF))
        return chinese, save("values-ug/strings.xml", resources(TEA.format("چاي"), *ug))

    return app


def test_the_case(cases, rows):
    paths = cases / "values-ug/strings.xml", cases / "values-zh/strings.xml"
    assert rows(*paths)[-3:] == [
        *[("cart_items", "购物车里有 %d 件商品", "مال ھارۋىسىدا %d دانە مال بار")] * 2,
        ("refund_notice", "退款将退回到您的银行卡", ""),
    ]
    assert [each.fields["form"] for each in read_document(*paths)][-3:] == ["one", "other", ""]


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (r"a\'b\"c\nd\te\\f\@\u0041\uD83D\uDE00", "a'b\"c\nd\te\\f@A😀"),
        ('\n  a \n  b" c  d\'"\n', "a b c  d'"),
        ("<![CDATA[<b>a\\'</b>]]> &amp; &lt;i>", "<b>a'</b> & <i>"),
        ('"a <xliff:g id="n" example="3">%d</xliff:g> b"', "a %d b"),
        ("a<!-- b --> c", "a c"),
    ],
)
def test_text_as_the_app_shows_it(app, written, words):
    _, segment = read_document(*app([f'<string name="a">{written}</string>'], []))
    assert (segment.zh.words, segment.zh.codes) == (words, ())


def test_styles_are_codes(app):
    zh, ug = '<a href="/zh">水</a>好', ' بۇ <a href="/ug">سۇ</a> '
    _, segment = read_document(*app(*([f'<string name="a">{text}</string>'] for text in (zh, ug))))
    assert [(code.at, code.key, code.shown) for code in segment.zh.codes] == [
        (0, "a", "<a>"),
        (1, "a", "</a>"),
    ]
    assert [(code.at, code.key, code.role) for code in segment.ug.codes] == [
        (3, "a", "open"),
        (5, "a", "close"),
    ]


def test_arrays_products_and_what_is_not_translated(app):
    zh = [
        '<string-array name="a"><item>水</item><item>@string/tea</item><item>山</item></string-array>',
        '<string name="p" product="tablet">平板</string><string name="p" product="default">手机</string>',
        '<string name="app" translatable="false">Mail</string>',
        '<style name="s"><item name="x">y</item></style>',
        '<plurals name="n"><item quantity="other">书</item></plurals>',
    ]
    ug = [
        '<string-array name="a"><item>سۇ</item></string-array><string name="p">تېلېفون</string>',
        '<plurals name="n"><item quantity="one">كىتاب</item></plurals>',
    ]
    assert [
        (each.origin.id, each.zh.words, each.ug.words, each.state) for each in read_document(*app(zh, ug))
    ][1:] == [
        ("a[0]", "水", "سۇ", "translated"),
        ("p", "手机", "تېلېفون", "translated"),
        ("n", "书", "كىتاب", "translated"),
        ("n", "书", "", "translated"),
        ("a[1]", "@string/tea", "", "locked"),
        ("a[2]", "山", "", "translated"),
        ("tablet|p", "平板", "", "translated"),
        ("app", "Mail", "", "locked"),
    ]


def test_what_no_user_sees_is_not_checked(app):
    plural = '<string name="a"/><plurals name="n">{}<item quantity="other">{}</item></plurals>'
    paths = app([plural.format('<item quantity="one">一本书</item>', "书")], [plural.format("", "كىتاب")])
    found = [(each.zh.words, each.state) for each in read_document(*paths)]
    assert found == [("茶", "translated"), ("", "locked"), ("书", "translated")]


def test_the_later_of_two_strings_is_read(app, rows):
    paths = app([TEA.format("红茶")], [])
    assert rows(*paths) == [("tea", "红茶", "چاي")]
    assert read_document(*paths).notes == (f"{paths[0]}, line 2: left out, as line 3 has its name",)


def test_other_xml_and_one_language_are_refused(save, app):
    with pytest.raises(InputError, match="expected Android's <resources>"):
        read_document(save("a.xml", "<html/>"))
    with pytest.raises(InputError, match="give the other's file too"):
        read_document(app([], [])[0])


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("سۇ", "@'a'  \"<b>\"\n", "\\@\\'a\\' \\u0020\\\"&lt;b&gt;\\\"\\n"),
        ('"سۇ <x:g>%d</x:g> بار"', "%d چاي بار", '"<x:g>%d</x:g> چاي بار"'),
        ("\n    <b>سۇ</b> بار\n  ", "چاي بار", "\n    <b>چاي</b> بار\n  "),
        ("<![CDATA[<b>سۇ</b>]]>", "<b>چاي</b>", "<![CDATA[<b>چاي</b>]]>"),
    ],
)
def test_a_correction_keeps_the_way_of_writing(app, correct, before, words, after):
    string = '<string name="a">{}</string>'
    paths = app([string.format("水")], [string.format(before)])
    assert correct({1: words}, *paths) == [
        paths[0].read_text("utf-8"),
        resources(TEA.format("چاي"), string.format(after)),
    ]


def test_an_added_string_brings_the_prefix_of_its_attribute(app, correct):
    string = '<string name="a" xliff:note="n">{}</string>'
    added = resources(TEA.format("چاي"), string.format("سۇ"), declared=XLIFF)
    assert correct({1: "سۇ"}, *app([string.format("水")], []))[1] == added


def test_missing_strings_are_added(app, correct):
    zh = [
        '<string name="a">有<xliff:g id="n">%d</xliff:g>个</string>',
        '<string-array name="b"><item>水</item><item>山</item></string-array>',
        '<plurals name="c"><item quantity="other">书</item></plurals>',
    ]
    assert correct({1: "%d دانە", 3: "تاغ", 4: "كىتاب"}, *app(zh, []))[1] == resources(
        TEA.format("چاي"),
        '<string name="a"><xliff:g id="n">%d</xliff:g> دانە</string>',
        '<plurals name="c">\n    <item quantity="other">كىتاب</item>\n  </plurals>',
        '<string-array name="b">\n    <item/>\n    <item>تاغ</item>\n  </string-array>',
        declared=XLIFF,
    )
