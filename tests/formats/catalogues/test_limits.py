import struct

import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.source import MAX_FILE
from xlsim_st.formats.document import read_document

TMX = '<tmx><body><tu>{}<tuv xml:lang="zh"><seg>{}</seg></tuv></tu></body></tmx>'
STRING = '<resources><string name="{}">{}</string></resources>'
CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
PAST = {
    "segment.tmx": lambda: TMX.format("", "a" * 20_000_000),
    "text.tmx": lambda: TMX.format("", "a" * 1_000_001),
    "notes.tmx": lambda: TMX.format("<note>" * 10_000 + "</note>" * 10_000, "a"),
    "codes.tmx": lambda: TMX.format("", "<ph/>" * 4_000_000),
    "variants.tmx": lambda: TMX.format("<tuv/>" * 2000, "a"),
    "comment.tmx": lambda: f"<!--{'a' * 20_000_000}--><tmx/>",
    "attribute.xlf": lambda: f'<xliff a="{"a" * 20_000_000}"/>',
    "groups.xlf": lambda: f"<xliff>{'<group>' * 10_000}{'</group>' * 10_000}</xliff>",
    "text.xml": lambda: STRING.format("a", "a" * 20_000_000),
    "name.xml": lambda: STRING.format("a" * 2000, "a"),
    "styles.xml": lambda: STRING.format("a", "<b>" * 10_000 + "</b>" * 10_000),
    "deep.json": lambda: '{\n"a":' * 100_000 + "1" + "}" * 100_000,
    "arrays.json": lambda: '{\n"a":' + "[" * 150 + "]" * 150 + "}",
    "text.json": lambda: '{\n"a": "' + "\\n" * 2_000_000 + '"}',
    "key.json": lambda: '{\n"' + "a" * 2000 + '": ["a"]}',
    "text.po": lambda: 'msgid "a"\nmsgstr "' + "\\n" * 2_000_000 + '"',
    "strings.po": lambda: 'msgid "a"\nmsgstr ' + '"a"\n' * 500_000,
    "lines.po": lambda: 'msgid "a"\nmsgstr ' + f'"{"a" * 7000}"\n' * 200,
    "continued.po": lambda: 'msgid "a"\nmsgstr "' + "a\\\n" * 200_000 + '"',
    "comments.po": lambda: "#\n" * 2_000_000,
    "forms.po": lambda: 'msgid "a" msgid_plural "a"' + "".join(f' msgstr[{at}] "a"' for at in range(200)),
    "cue.srt": lambda: CUE + "a" * 20_000_000,
    "lines.vtt": lambda: "WEBVTT\n\n" + CUE + "a\n" * 2_000_000,
}


@pytest.mark.parametrize("name", PAST)
def test_input_past_a_limit_is_refused(save, name):
    path = save(name, PAST[name]())
    with pytest.raises(InputError, match=f"{name}.*the limit of"):
        read_document(path)
    path.unlink()


@pytest.mark.parametrize("suffix", ["po", "mo", "xml", "json", "srt"])
def test_a_file_that_is_held_in_memory_has_a_limit(save, suffix):
    path = save(f"a.{suffix}", "")
    with path.open("wb") as file:
        file.truncate(MAX_FILE + 1)
    with pytest.raises(InputError, match="above the limit of 50,000,000"):
        read_document(path, path)


def test_a_compiled_catalogue_cannot_name_its_bytes_again_and_again(tmp_path):
    table = struct.pack("<2I", 8000, 28) * 1000
    (tmp_path / "a.mo").write_bytes(struct.pack("<7I", 0x950412DE, 0, 1000, 28, 28, 0, 0) + table)
    with pytest.raises(InputError, match="table of strings is damaged"):
        read_document(tmp_path / "a.mo")
