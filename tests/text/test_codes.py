import random

import pytest

from xlsim_st.text.codes import find_codes
from xlsim_st.text.prepared import prepare

PLACEHOLDERS = """%s %d %1$s %2$02d %.1f %-5s %lld %@ %(user)s %1 %L1 %n {} {0} {name} {ئىسىم} {0:N2} {x!r:>9}
{{count}} {{{raw}}} ${x} %{x} #{x} $x $user_name $NAME$ $(x) %PATH% &brandName;""".split()  # noqa: SIM905
TAGS = ["<b>", "</b>", "<br/>", '<a href="https://a.com/%s">', "<0>", "&lt;b&gt;", "&amp;", "[b]", "\\n"]
LINKS = [
    *("https://example.com/a_(b)?q=1&r=%20#top", "www.example.org", "example.com/help", "a.b+c@example.com"),
    *(
        "C:\\Program Files\\App\\new.exe",
        "\\\\server\\share",
        "/etc/hosts",
        "~/.config",
        "/tmp",
        "src/main.py",
    ),
]
PROSE = [
    *("5%的人", "50% s", "a < b > c", "a<b and c>d", "$5", "US$5", "R&D", "AT&T", "Q&A", "1/2", "and/or"),
    *("2025/3/8", "5 km/h", "米/s", "TCP/IP", "%50 ئاشتى", "%5 ئاشتى", "%1.5", "50%off", "5%din", "3*4*5"),
    *("138****1234", "3~5天", "周一~周五", "دۈشەنبە~جۈمە", "ئاتا_ئانا", "user_name", "姓名____", "{1, 2}"),
    *("<未知>", "[1](见上)", "U.S.", "Node.js", "3.14", "A & B", "#1", "好~~", "sa`et we qet`iy", "*#06#"),
]


def found(text):
    return [(code.kind, text[code.start : code.end]) for code in find_codes(text)]


@pytest.mark.parametrize("frame", ["{}", "见{}。", "见{}了解", "بۇ {} نى.", "({})", "بۇ {}."])
def test_codes_are_found_whole(frame):
    for kind, codes in {"placeholder": PLACEHOLDERS, "tag": TAGS, "link": LINKS}.items():
        for code in codes:
            assert found(frame.format(code)) == [(kind, code)]


@pytest.mark.parametrize("text", PROSE)
def test_prose_has_none(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("保存(&S)", "保存"),
        ("打开（_O）…", "打开…"),
        ("ساقلاش (~S)", "ساقلاش"),
        ("ساق&لاش", "ساقلاش"),
        ("ئې_چىش", "ئېچىش"),
        ("~ساقلاش", "ساقلاش"),
        ("Save &As", "Save As"),
        ("请**不要**点[这里](https://a.com)或`rm`", "请不要点这里或rm"),
        ("## *标题*", "标题"),
        ("12<br>30", "12 30"),
        ("<b>ساقلاش</b>نى", "ساقلاشنى"),
        ("甲&amp;乙&#33;", "甲&乙!"),
        ("已用%d%%", "已用 %"),
        ("把%2移到%1", "把 移到"),
        ("{n, plural, =0 {没有} other {{who}有#个}}", "没有 有 个"),
        ("{n, plural, one {# ھۆججەت} other {# ھۆججەت}}", "ھۆججەت"),
        ("{g, select, male {他} other {{n, plural, other {#人}}}}来了", "他 人 来了"),
    ],
)
def test_what_the_model_reads(text, read):
    assert " ".join(prepare(text).text.split()) == read


def test_codes_never_overlap():
    pieces = [*PLACEHOLDERS, *TAGS, *LINKS, *"{}[]()*_`~&#<> 字ب\0", "{n, plural, one {", "} other {", "](x)"]
    draw = random.Random(0)
    for _ in range(3000):
        text = "".join(draw.choices(pieces, k=12))
        edges = [0, *(edge for code in find_codes(text) for edge in code[1:3]), len(text)]
        assert edges == sorted(edges), text
