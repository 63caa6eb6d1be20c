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
    ("打开", "ئاچ", 4, "menu|Open"),
    ("", "ئوچۇق", 9, "Open"),
    ("书", "كىتاب", 12, "book"),
    ("书", "كىتابلار", 12, "book"),
    ("茶", "", 4, "Tea"),
]


def save(path, text, encoding="utf-8"):
    path.write_text(HEAD + text, encoding=encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_catalogues_are_joined_by_message(tmp_path, encoding):
    zh, ug = save(tmp_path / "a.po", ZH, encoding), save(tmp_path / "b.po", UG)
    for pairs in list(read_document(zh, ug)), list(read_document(ug, zh)):
        assert [pair[:4] for pair in pairs] == JOINED
        assert pairs[0].fields == {"flags": "fuzzy"}


def test_a_compiled_catalogue(tmp_path):
    polib.pofile(HEAD + ZH).save_as_mofile(str(tmp_path / "a.mo"))
    pairs = read_document(tmp_path / "a.mo", save(tmp_path / "b.po", UG))
    assert [pair[:2] for pair in pairs] == [row[:2] for row in JOINED]


def test_one_catalogue_with_chinese_sources(tmp_path):
    (pair,) = read_document(save(tmp_path / "a.po", '\nmsgid "茶"\nmsgstr "چاي"\n'))
    assert pair[:3] == ("茶", "چاي", 4)


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        (ZH + ZH, "utf-8", "line 18: repeats the message of line 4"),
        (ZH + "nonsense\n", "utf-8", r"not a gettext catalogue.*line 17"),
        (ZH, "gb18030", "--encoding"),
        ('\nmsgid "Dog"\nmsgstr "狗"\n', "utf-8", "no message in common"),
    ],
)
def test_a_bad_catalogue_says_why(tmp_path, text, encoding, message):
    with pytest.raises(InputError, match=message):
        read_document(save(tmp_path / "a.po", text, encoding), save(tmp_path / "b.po", UG))
