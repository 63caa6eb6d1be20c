import random

import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.subtitles.cues import stamp

VTT = """WEBVTT - a film
Kind: captions

NOTE not a cue

first
00:01.000 --> 00:03.000 align:start
<v Gul><c.red>چاي</c> &amp;
<00:02.000>سۇ

NOTE nor this

00:00:04.000 --> 00:00:05.000
12
"""


def srt(*cues):
    return "".join(
        f"{at}\n{stamp(start, ',')} --> {stamp(end, ',')}\n{text}\n\n"
        for at, (start, end, text) in enumerate(cues, 1)
    )


def test_the_case(cases, rows):
    found = rows(cases / "film.ug.srt", cases / "film.zh.srt")
    assert [row[0] for row in found] == list("12345678")
    assert found[2][1:] == (
        "妈妈做好了饭，大家都在院子里等你。",
        "ئاپام تاماقنى تەييارلاپ بولدى، ھەممەيلەن ھويلىدا سېنى ساقلاۋاتىدۇ.",
    )
    assert found[5][1] == "我给他带了礼物。"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_subrip_against_webvtt(save, rows, newline, encoding):
    zh = srt((1100, 2900, '{\\an8}<font color="red">请给我一杯茶</font>\n\n和水'), (4000, 5000, "1\n2"))
    paths = save("zh.srt", zh.replace("\n", newline), encoding), save("ug.vtt", VTT.replace("\n", newline))
    assert rows(*paths) == [("1", "请给我一杯茶和水", "چاي & سۇ"), ("2", "1 2", "12")]
    assert [(each.origin.row, each.fields["cues"]) for each in read_document(*paths)] == [
        (6, "first"),
        (13, "2"),
    ]


@pytest.mark.parametrize(("rate", "shift"), [(1, 0), (1, 400), (1, -1700), (1, 93_000), (25 / 23.976, 2500)])
def test_shifted_times_are_matched(save, rows, rate, shift):
    chance, zh, ug, expected, now = random.Random(1), [], [], [], 5000
    for at in range(300):
        start = now + chance.randrange(50, 1500)
        now = start + chance.randrange(1200, 4000)
        zh.append((start, now, f"第{at}"))
        edges = {0: [], 1: [start, (start + now) // 2, now]}.get(at % 9, [start, now])
        times = [round(edge * rate) + shift + chance.randrange(-120, 120) for edge in edges]
        ug += [(*span, f"سۆز {at}") for span in zip(times, times[1:], strict=False)]
        expected.append((str(at + 1), f"第{at}", " ".join([f"سۆز {at}"] * len(times[1:]))))
    paths = save("zh.srt", srt(*zh)), save("ug.srt", srt(*ug))
    assert rows(*paths) == expected
    assert bool(read_document(*paths).notes) == bool(shift)


def test_cues_on_screen_together_stay_apart(save, rows):
    times = [(0, 9000), (1000, 2000), (1000, 2000), (3000, 4000)]
    zh, ug = ["茶", "水", "山", "火"], ["چاي", "سۇ", "تاغ", "ئوت"]
    paths = [
        save(f"{at}.srt", srt(*((*span, text) for span, text in zip(times, side, strict=True))))
        for at, side in enumerate([zh, ug])
    ]
    assert rows(*paths) == list(zip("1234", zh, ug, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("چاي\n", "found no cue"),
        ("1\n00:00:01,000 --> soon\nچاي\n", "line 2: cannot read the cue's times"),
        (srt((9000, 9500, "چاي")), "no cue at the same time"),
    ],
)
def test_a_bad_track_says_why(save, text, message):
    with pytest.raises(InputError, match=message):
        read_document(save("zh.srt", srt((0, 1000, "茶"))), save("ug.srt", text))


def test_a_correction_is_shared_among_its_cues(cases, correct):
    paths = cases / "film.zh.srt", cases / "film.ug.srt"
    ug = "دادام تاماقنى تەييارلاپ بولدى، ھەممەيلەن ئۆيدە سېنى ساقلاۋاتىدۇ."
    texts = {2: {"zh": "爸爸做好了饭，大家都在家里等你。", "ug": ug}, 5: "بىز ئۇنىڭغا سوۋغا ئېلىپ كەلدىم."}
    zh, ug = (path.read_bytes().decode() for path in paths)
    assert correct(texts, *paths) == [
        zh.replace("妈妈", "爸爸").replace("院子", "家"),
        ug.replace("ئاپام", "دادام").replace("ھويلىدا", "ئۆيدە").replace("<i>مەن", "<i>بىز"),
    ]


def test_a_missing_cue_is_added(save, correct):
    paths = (
        save("zh.srt", srt((1000, 3000, "茶"), (3200, 3800, "山"), (4000, 5000, "12"))),
        save("ug.vtt", VTT),
    )
    added = "00:00:03.200 --> 00:00:03.800\nتاغ &lt;\nئوت\n\n00:00:04"
    assert correct({1: "تاغ <\n\nئوت"}, *paths)[1] == VTT.replace("00:00:04", added)
