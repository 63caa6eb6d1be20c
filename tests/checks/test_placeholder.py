import pytest

LOST, ADDED = "placeholder missing from the Uyghur: ", "placeholder missing from the Chinese: "
FILES = "{n, plural, other {#个文件}}"


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("把 %1$s 加到 %2$s", "%2$s غا %1$s قوشۇلدى"),
        ("%s 有 %d 个", "%2$d دانە %1$s دا"),
        ("%i 个，%02d 分", "%d دانە، %d مىنۇت"),
        ("{} 和 {}", "{1} ۋە {0}"),
        ("{{ name }}，你好", "سالام {{name}}"),
        ("{name}说{name}会来", "{name} كېلىمەن دېدى"),
        ("把%1移到%2", "%2 غا %1 نى يۆتكە"),
        ("增长了1%", "%1 ئاشتى"),
        ("增长了百分之一", "%1 ئاشتى"),
        ("增长了50%", "%50 ئاشتى"),
        ("已用 %d%%", "%%%d ئىشلىتىلدى"),
        ("%Y年%m月%d日 %p", "%e-%B %Y"),
        (FILES, "{n, plural, =0 {ھۆججەت يوق} one {بىر ھۆججەت} other {# ھۆججەت}}"),
        ("{n} 个文件", "{n, plural, one {# ھۆججەت} other {# ھۆججەت}}"),
        ("{n, number} 个", "{n} دانە"),
        ("{g, select, male {他} other {她}}来了", "ئۇ كەلدى"),
        ("见 https://a.com/%e4%b8%ad", "https://a.com/%E4%B8%AD"),
    ],
)
def test_sound(found, zh, ug):
    assert found("placeholder", zh, ug) == []


@pytest.mark.parametrize(
    ("zh", "ug", "finding"),
    [
        ("发给%(user)s", "ئەۋەتىلدى", (LOST + "%(user)s", "%(user)s")),
        ("删除", "%s نى ئۆچۈر", (ADDED + "%s", "%s")),
        ("%d 张", "%s پارچە", ("placeholder differs: %d, %s", "%d", "%s")),
        ("%.1f 米", "%.2f مېتىر", ("placeholder differs: %.1f, %.2f", "%.1f", "%.2f")),
        ("%s 有 %d 个", "%d دانە", (LOST + "%s", "%s")),
        ("%s 和 %s", "%s بىلەن", (LOST + "%s", "%s")),
        ("%s 有 %d 个", "%d دانە %s دا", ("placeholder differs: %s %d, %d %s", "%s", "%d", "%d", "%s")),
        ("{name}来了", "{ئىسىم} كەلدى", ("placeholder differs: {name}, {ئىسىم}", "{name}", "{ئىسىم}")),
        ("{{n}} 条", "{n} دانە", ("placeholder differs: {{n}}, {n}", "{{n}}", "{n}")),
        ("你好{name}", "سالام {name}}", ("placeholder broken: a brace has no partner", "}")),
        ("用--force", "--forc نى", ("option or function differs: --force, --forc", "--force", "--forc")),
        ("你好 $user", "سالام user$", (LOST + "$user", "$user")),
        ("打开 %s", "s% نى ئاچ", (LOST + "%s", "%s")),
        ("把%1移到%2", "%2 غا يۆتكە", (LOST + "%1", "%1")),
        ("%1 的百分之十", "ئون پىرسەنتى", (LOST + "%1", "%1")),
        ('<a href="%s">这里</a>', '<a href="">بۇ يەر</a>', (LOST + "%s", "%s")),
        (FILES, "{n, plural, other {ھۆججەت}}", (LOST + "{n}", "#")),
        (FILES, "{m, plural, other {# ھۆججەت}}", ("placeholder differs: {n}, {m}", "#", "#")),
        ("已用 %d%%", "%d% ئىشلىتىلدى", ("placeholder broken: a per cent sign has to be written %%", "%")),
    ],
)
def test_faults(found, zh, ug, finding):
    assert found("placeholder", zh, ug) == [finding]


@pytest.mark.parametrize("rest", [" other {# ھۆججەت}", " باشقا {# ھۆججەت}}", " one {# ھۆججەت}}"])
def test_a_plural_that_cannot_be_read(found, rest):
    message = "placeholder broken: a plural or select cannot be read"
    assert found("placeholder", FILES, "{n, plural," + rest) == [(message, "{n, plural,")]


def test_the_cases_of_a_select_are_not_translated(found):
    zh, ug = "{g, select, male {他} other {她}}", "{g, select, ئەر {ئەپەندى} other {خانىم}}"
    assert found("placeholder", zh, ug)[0][0] == "placeholder differs: male, ئەر"


def test_only_the_singular_may_spell_its_count_out(found):
    pair = "%d 个文件", "بىر ھۆججەت"
    assert found("placeholder", *pair, fields={"form": "one"}) == []
    assert found("placeholder", *pair, fields={"form": "other"}) == [(LOST + "%d", "%d")]
