"""Seeded: what we write we read back, and damaged input gives our own error."""

import random
import shutil
from contextlib import suppress

import polib
import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.marks import corrected
from xlsim_st.formats.document import read_document
from xlsim_st.formats.write_back import write_corrected

TMX = """<tmx><body><tu tuid="1"><tuv xml:lang="zh"><seg><bpt i="1">b</bpt>热茶<ept i="1"/>好</seg></tuv>
<tuv xml:lang="ug"><seg><hi>ئىسسىق چاي</hi> ياخشى<ph>%s</ph></seg></tuv></tu>
<tu><tuv xml:lang="zh"><seg>水</seg></tuv></tu></body></tmx>"""
XLIFF = """<xliff version="2.0" srcLang="zh" trgLang="ug"><file id="f"><unit id="1">
<segment><source><pc id="1">热</pc>茶</source>
<target><sm id="d" type="ctr:del"/>سۇ<em startRef="d"/>ئىسسىق <pc id="1">چاي</pc></target></segment>
<segment><source>水<ph id="2"/></source></segment></unit></file></xliff>"""
ANDROID = """<resources><string name="a">"{0} <b>{0}</b>" <x:g>%d</x:g></string><string name="{1}"/>
<string-array name="b"><item><![CDATA[{0}]]></item></string-array>
<string name="{1}2">{0}</string></resources>"""
VTT = """WEBVTT

00:01.000 --> 00:02.000
<i>{0}</i>

00:0{1}.000 --> 00:0{1}.900
{0}

00:09.000 --> 00:10.000
{0}"""
SAMPLES = [
    "a.tmx",
    "a.xlf",
    "cat-tools.xlf",
    "plural.po",
    "plural-zh.po plural-ug.po",
    "zh.json ug.json",
    "zh.xml ug.xml",
    "values-zh/strings.xml values-ug/strings.xml",
    "film.zh.srt film.ug.srt",
    "zh.vtt ug.vtt",
]
PIECES = [
    *"&<>\"'\\#@?%{}[],",
    "]]>",
    "&amp;",
    "\\n",
    "-->",
    "😀",
    "\u200f",
    "\xa0",
    " ",
    " ",
    "  ",
    "\n",
    "\t",
    "1",
]


@pytest.fixture
def sample(request, cases, save, tmp_path):
    shutil.copytree(cases, tmp_path, dirs_exist_ok=True)
    save("a.tmx", TMX)
    save("a.xlf", XLIFF)
    for name, word, place in ("zh", "茶水", 4), ("ug", "چاي ئىچ", 6):
        save(f"{name}.xml", ANDROID.format(word, name))
        save(f"{name}.vtt", VTT.format(word, place))
    polib.pofile(str(cases / "plural.po")).save_as_mofile(str(tmp_path / "a.mo"))
    return [tmp_path / name for name in request.param.split()]


def typed(chance, word, is_cue):
    """A cue has no place for a line break or a stretch of spaces that is part of its words."""
    text = word + "".join(chance.choices([*PIECES, word], k=chance.randrange(8))) + f" {word} {word} {word}"
    return " ".join(text.split()) if is_cue else text


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
@pytest.mark.parametrize("sample", SAMPLES, indirect=True)
def test_corrections_are_read_back(sample, tmp_path, newline, encoding):
    for path in sample:
        path.write_bytes(path.read_text("utf-8").replace("\n", newline).encode(encoding))
    document, is_cue = read_document(*sample), sample[0].suffix in (".srt", ".vtt")
    segments = list(document)
    for seed in range(15):
        chance = random.Random(seed)
        at, side = chance.randrange(len(segments)), chance.choice(["ug", "ug", "zh"])
        words = typed(chance, {"zh": "绿茶", "ug": "كۆك"}[side], is_cue)
        written = write_corrected(document, tmp_path / "out", {segments[at].origin: {side: words}})
        again, other = list(read_document(*written)), {"zh": "ug", "ug": "zh"}[side]
        matches = [each for each in again if getattr(each, side).words.split() == words.split()]
        found = again[at] if again[at] in matches else matches[0]  # an added string may change the order
        assert len(again) == len(segments) and getattr(found, other) == getattr(segments[at], other)
        if "\n" not in getattr(segments[at], side).words and not is_cue:
            assert getattr(found, side) == corrected(
                getattr(segments[at], side), words, getattr(found, other)
            )
        untouched = [each for each in segments if each.origin.row != segments[at].origin.row]
        assert {each.ug for each in untouched} <= {each.ug for each in again}


@pytest.mark.parametrize("sample", SAMPLES, indirect=True)
def test_the_same_words_change_no_byte(sample, tmp_path):
    document = read_document(*sample)
    same = {each.origin: {"zh": each.zh.words, "ug": each.ug.words} for each in document}
    written = write_corrected(document, tmp_path / "out", same)
    assert [path.read_bytes() for path in written] == [path.read_bytes() for path in sample]


@pytest.mark.parametrize("sample", [*SAMPLES, "a.mo"], indirect=True)
def test_damage_gives_our_own_error(sample, tmp_path):
    whole = sample[-1].read_bytes()
    for seed in range(30):
        chance = random.Random(seed)
        start = chance.randrange(len(whole))
        end = start + chance.choice([0, 1, 1, 9, 60, len(whole)])
        piece = chance.choice(
            [b"", chance.randbytes(1), chance.choice(PIECES).encode(), whole[start:end] * 2]
        )
        sample[-1].write_bytes(whole[:start] + piece + whole[end:])
        with suppress(InputError):
            document = read_document(*sample)
            write_corrected(document, tmp_path / "out", {each.origin: {"ug": "كۆك"} for each in document})
