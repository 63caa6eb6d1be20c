import polib
import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.write_back import can_annotate, write_corrected

KINDS = {
    "xml": '<resources><string name="tea">{}</string></resources>',
    "json": '{{"tea": "{}"}}',
    "po": 'msgid "tea"\nmsgstr "{}"\n',
    "srt": "\ufefftea\n00:00:01,000 --> 00:00:02,000\n{}\n",
    "xlf": '<xliff><file><trans-unit id="tea">'
    "<source>茶</source><target>{}</target></trans-unit></file></xliff>",
}


@pytest.fixture
def fill(save, tmp_path):
    def fill(texts):
        for name, text in texts.items():
            save(f"app/{name}", KINDS.get(name.rpartition(".")[2], "{}").format(text))
        return tmp_path / "app"

    return fill


@pytest.mark.parametrize(
    "names",
    [
        "res/values-zh-rCN/a.xml res/values-ug/a.xml res/values-zh-rTW/a.xml res/values/a.xml",
        "values-b+zh+Hans/a.xml values-b+ug+Arab/a.xml values-b+zh+Hant/a.xml values-ja/a.xml",
        "values/a.xml values-ug/a.xml values-zh-rHK/a.xml values-fa/a.xml",
        "zh_CN/LC_MESSAGES/a.po ug/LC_MESSAGES/a.po zh_TW/LC_MESSAGES/a.po de/LC_MESSAGES/a.po",
        "zh-ug/zh.json zh-ug/ug-CN.json zh-ug/zh-Hant.json package.json",
        "base/element/string.json ug/element/string.json zh_HK/element/string.json debug.json",
        "zh_CN/a_zh_CN.po ug/a_ug.po zh_TW/a_zh_TW.po bug/a.po",
        "film.chs.srt film.ug.srt film.cht.srt film.en.srt",
    ],
)
def test_counterparts_are_paired_by_path(fill, names):
    folder = fill(dict(zip(names.split(), ["茶", "چاي", "紅茶", "tea"], strict=True)) | {"README.md": "茶"})
    document = read_document(folder)
    assert [(each.zh.words, each.ug.words) for each in document] == [("茶", "چاي")]
    assert document.files == [folder / name for name in names.split()[:2]]
    assert [note.partition(":")[0] for note in document.notes] == [
        "left out 2 files in other languages, or with no translations",
        "left out 1 file of other types",
        "read 2 files",
    ]


def test_bilingual_files_are_read_alone(fill, save, rows):
    folder = fill({"a.xlf": "چاي", "node_modules/a.xlf": "سۇ", ".git/a.xlf": "سۇ"})
    save("app/fr.xlf", KINDS["xlf"].format("thé").replace("<file", '<file target-language="fr"'))
    for name, text in (
        ("ug", "سۇ"),
        ("zh_CN", ""),
        ("en", "water"),
        ("ja", "みず"),
        ("fa", "این یک لیوان آب است"),
    ):
        save(f"app/po/{name}.po", f'msgid "水"\nmsgstr "{text}"')
    polib.pofile(str(folder / "po/ug.po")).save_as_mofile(str(save("app/locale/ug/LC_MESSAGES/app.mo", "")))
    assert rows(folder) == [("tea", "茶", "چاي"), ("水", "水", "سۇ")]


def test_english_defaults_and_layouts_are_left_out(fill, save):
    folder = fill({"a.xlf": "چاي", "values/a.xml": "tea", "values-ug/a.xml": "چاي"})
    for name in "layout-zh", "layout-ug":
        save(f"app/{name}/main.xml", "<LinearLayout/>")
    assert "left out 3 files with no counterpart" in read_document(folder).notes[0]


def test_two_folders(fill, rows):
    folder = fill(
        {"one/a.json": "茶", "one/b.zh.po": "水", "one/c.po": "山", "two/a.json": "چاي", "two/b.ug.po": "سۇ"}
    )
    expected = [("tea", "茶", "چاي"), ("tea", "水", "سۇ")]
    assert rows(folder / "one", folder / "two") == rows(folder / "two", folder / "one") == expected


def test_a_broken_catalogue_of_ours_stops_the_run(fill, save):
    folder = fill({"zh.po": "茶", "ug.po": "چاي", "de.po": '"'})
    assert "de.po: not a gettext catalogue" in read_document(folder).notes[0]
    with pytest.raises(InputError, match="ug.po: not a gettext catalogue"):
        read_document(fill({"ug.po": '"'}))


def test_a_folder_without_catalogues_says_what_it_holds(fill):
    with pytest.raises(
        InputError, match="found no Chinese and Uyghur catalogues; left out 1 file .*'zh.json'"
    ):
        read_document(fill({"zh.json": "茶"}))


def test_corrected_files_keep_their_folders(fill, rows, tmp_path):
    document = read_document(fill({"values-zh/a.xml": "茶", "values-ug/a.xml": "سۇ", "b.xlf": "چاي"}))
    write_corrected(document, tmp_path / "out", {list(document)[1].origin: {"ug": "چاي"}})
    assert rows(tmp_path / "out") == [("tea", "茶", "چاي")] * 2
    assert not can_annotate(document, tmp_path / "a.xlf")
