import shutil
import subprocess

import polib
import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document

HEAD = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
ZH = """
msgid "Tea"
msgstr "茶"

msgid "book"
msgid_plural "books"
msgstr[0] "书"

msgctxt "menu"
msgid "Open"
msgstr "打开"

#~ msgid "Old"
#~ msgstr "旧"
"""
UG = """
#, fuzzy
msgctxt "menu"
msgid "Open"
msgstr "ئاچ"

msgid "Open"
msgstr "ئوچۇق"

msgid "book"
msgid_plural "books"
msgstr[0] "كىتاب"
msgstr[1] "كىتابلار"
"""
JOINED = [
    ("menu|Open", "打开", "ئاچ"),
    ("Open", "", "ئوچۇق"),
    ("book", "书", "كىتاب"),
    ("book", "书", "كىتابلار"),
    ("Tea", "茶", ""),
]
ACCEPTED = [
    ('#checked\n#\n#\t\n#:a.c\n#,c-format\nmsgid "茶"\nmsgstr "چاي"', "چاي"),
    ('msgid"茶"msgstr"چا" "ي" # a comment', "چاي"),
    ('  msgid\n\n"茶"\n\n\tmsgstr\n""\n\n"چاي"\n', "چاي"),
    ('msg\\\nid "茶"\nmsgstr "چا\\\nي"\n', "چاي"),
    ('# a comment \\\nthat goes on\nmsgid "茶"\nmsgstr "چاي"\n', "چاي"),
    ('msgid "茶"\nmsgstr "چاي\\a\\b\\f\\v\\t\\r\\"\\\\n"\n', 'چاي\a\b\f\v\t\r"\\n'),
    ('msgid "\\350\\214" "\\266"\nmsgstr "\\xda\\x86اي\\41\\1011"\n', "چاي!A1"),
    ('msgid "茶"\nmsgstr "چا\\0lost" "ي"\n', "چاي"),
    ('msgid "茶"\nmsgstr "چاي\u2028#\x85\x0c"\n', "چاي\u2028#\x85\x0c"),
    ('msgid "茶" msgid_plural "茶" msgstr [ 00 ] "چاي"\n', "چاي"),
    ('#, fuzzy\n#~| msgid "x"\n#~ msgid "旧"\n#~ msgstr "y"\nmsgid "茶"\nmsgstr "چاي"\n', "چاي"),
    ('#| msgctxt "c"\n#| msgid "老"\n#| "茶"\nmsgctxt ""\nmsgid "茶"\nmsgstr "چاي"\n', "چاي"),
    ('# caf\udce9\nmsgid "茶"\r\nmsgstr "چاي"\r\n', "چاي"),
    ('# one\rline\nmsgid "茶"\nmsgstr "چاي"\n', "چاي"),
    ('domain "messages"\nmsgid "茶"\nmsgstr "چاي"\n', "چاي"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_catalogues_are_joined_by_message(save, rows, encoding):
    zh, ug = save("a.po", HEAD + ZH, encoding), save("b.po", HEAD + UG)
    assert rows(zh, ug) == rows(ug, zh) == JOINED
    segments = list(read_document(zh, ug))
    assert [(each.origin.file, each.origin.row) for each in segments] == [
        (str(ug), at) for at in (4, 9, 12, 12, 4)
    ]
    assert [each.fields["form"] for each in segments] == ["", "", "msgstr[0]", "msgstr[1]", ""]
    assert (segments[0].state, segments[0].fields["flags"]) == ("unreviewed", "fuzzy")


def test_a_compiled_catalogue(tmp_path, save, rows):
    polib.pofile(HEAD + ZH).save_as_mofile(str(tmp_path / "a.mo"))
    assert rows(tmp_path / "a.mo", save("b.po", HEAD + UG)) == JOINED


def test_the_declared_charset_is_read(save, rows):
    head = 'msgid ""\nmsgstr "Content-Type: text/plain; char"\n"set=GBK\\n"\n'
    assert rows(save("a.po", head + 'msgid "\\262\\350"\nmsgstr "چاي"', "gb18030")) == [("茶", "茶", "چاي")]


@pytest.mark.parametrize(("text", "ug"), ACCEPTED)
def test_all_that_msgfmt_accepts(save, rows, text, ug):
    path = save("a.po", HEAD + text)
    assert rows(path) == [("茶", "茶", ug)]
    assert [each.state for each in read_document(path)] == ["translated"]
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", path, "-o", path.with_suffix(".mo")], check=True)
        assert rows(path.with_suffix(".mo")) == rows(path)


def test_the_cases(cases, rows):
    states = [(each.origin.row, each.state) for each in read_document(cases / "plural.po")]
    assert states == [(10, "translated"), (10, "translated"), (17, "unreviewed")]
    assert [row[1] for row in rows(cases / "plural-comment.po")] == ["设置已保存。"]
    assert [row[1] for row in rows(cases / "comment-no-space.po")] == ["今天很热。"]
    assert rows(cases / "plural-zh.po", cases / "plural-ug.po")[3][1:] == (
        "已发送 %d 条消息。",
        "%d ئۇچۇر ئەۋەتىلمىدى.",
    )


def test_a_plural_is_held_against_msgid_plural(save, rows):
    text = 'msgid "一本书"\nmsgid_plural "%d 本书"\nmsgstr[0] "بىر كىتاب"\nmsgstr[1] "%d كىتاب"'
    assert rows(save("a.po", text)) == [("一本书", "一本书", "بىر كىتاب"), ("一本书", "%d 本书", "%d كىتاب")]


def test_a_uyghur_msgid_is_the_source(save):
    assert [each.source for each in read_document(save("a.po", 'msgid "چاي"\nmsgstr "茶"'))] == ["ug"]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        (ZH + ZH, "utf-8", "line 18: repeats the message of line 4"),
        (ZH + "nonsense\n", "utf-8", r"not a gettext catalogue.*line 17"),
        (ZH + 'msgid "a"\n', "utf-8", "msgstr is missing on line 17"),
        (ZH + 'msgid "a"\nmsgstr[0] "b"', "utf-8", "out of place on line 18"),
        (ZH, "gb18030", "line 5: .*--encoding"),
        ('\nmsgid "Dog"\nmsgstr "狗"\n', "utf-8", "no message in common"),
    ],
)
def test_a_bad_catalogue_says_why(save, text, encoding, message):
    with pytest.raises(InputError, match=message):
        read_document(save("a.po", HEAD + text, encoding), save("b.po", HEAD + UG))


def test_each_file_gets_its_own_corrections(save, correct):
    paths = save("a.po", HEAD + ZH), save("b.po", HEAD + UG)
    zh, ug = correct({0: {"zh": "开启"}, 3: 'بىر\n"ئىككى"', 4: "چاي"}, *paths)
    assert zh == HEAD + ZH.replace("打开", "开启")
    assert (
        ug == HEAD + UG.replace('"كىتابلار"', '""\n"بىر\\n"\n"\\"ئىككى\\""') + '\nmsgid "Tea"\nmsgstr "چاي"\n'
    )


def test_an_added_message_replaces_its_obsolete_self(save, correct):
    paths = save("a.po", HEAD + ZH), save("b.po", HEAD + UG + '\n#~ msgid "Tea"\n#~ msgstr "سۇ"\n')
    assert correct({4: "چاي"}, *paths)[1] == HEAD + UG + '\nmsgid "Tea"\nmsgstr "چاي"\n'


@pytest.mark.parametrize("ending", ["\n", ""])
def test_findings_become_comments_of_the_uyghur_file(save, annotate, ending):
    text = (HEAD + UG).rstrip() + ending
    zh, ug = save("a.po", HEAD + ZH), save("b.po", text)
    noted = annotate({0: "two\nlines", 3: "wrong", 4: "empty\\"}, zh, ug)
    expected = text.replace("#, fuzzy", "# xlsim: error (meaning): two lines “ئا”\n#, fuzzy")
    expected = expected.replace(
        'msgid "book"', '# xlsim: error (meaning, msgstr[1]): wrong “كى”\nmsgid "book"'
    )
    missing = "\n# xlsim: error (meaning, “Tea” is not in this file): empty\\ "
    assert noted.read_text("utf-8") == expected.rstrip() + missing + ending
    assert annotate({}, zh, noted).read_bytes() == ug.read_bytes()
