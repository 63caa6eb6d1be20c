import csv
import random
from pathlib import Path

import pytest

from xlsim_st.checks.check import Pair, Settings
from xlsim_st.checks.quantity import Quantity, spelt_alike
from xlsim_st.segment import Segment, Text


def cases(name):
    with (Path(__file__).parents[1] / "cases" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def pair(zh, ug):
    return Pair.of(Segment(Text(zh), Text(ug)))


def findings(zh, ug):
    return list(Quantity(Settings()).findings(pair(zh, ug)))


def messages(zh, ug):
    return [finding.message for finding in findings(zh, ug)]


def respelt(zh, ug):
    both = pair(zh, ug)
    return tuple(side.text for side in spelt_alike(both.zh, both.ug))


@pytest.mark.parametrize("row", cases("numbers.tsv"))
def test_numbers(row):
    assert len(findings(row["zh"], row["ug"])) == (row["agree"] == "no")


@pytest.mark.parametrize("row", cases("quantities.tsv"))
def test_a_fault_gives_one_finding_and_respelling_gives_none(row):
    assert len(findings(row["zh"], row["ug"])) == (row["expected"] == "fault")
    if row["expected"] == "clean":
        assert messages(*respelt(row["zh"], row["ug"])) == []


@pytest.mark.parametrize(
    ("zh", "same", "different", "values"),
    [
        ("3万人", "30 مىڭ ئادەم", "3 مىڭ ئادەم", "30000, 3000"),
        ("押金为人民币陆仟元整。", "ئالتە مىڭ يۈەن", "1000 يۈەن", "6000, 1000"),
        ("叁拾伍万元", "350 مىڭ يۈەن", "50 مىڭ يۈەن", "350000, 50000"),
        ("这袋米三十八元六角。", "بىر خالتا گۈرۈچ 38.6 يۈەن", "بىر خالتا گۈرۈچ 38.9 يۈەن", "38.6, 38.9"),
        ("二〇二四年", "٢٠٢٤-يىلى", "٢٠٢٣-يىلى", "2024, 2023"),
        ("3.5公里", "3,5 كىلومېتىر", "4,5 كىلومېتىر", "3.5, 4.5"),
        ("两周", "14 كۈن", "ئىككى كۈن", "2 weeks, 2 days"),
        ("两斤", "بىر كىلو", "ئىككى كىلو", "2 jin, 2 kg"),
        ("36个月", "ئۈچ يىل", "ئىككى يىل", "36 months, 2 years"),
        ("400微克", "0.4 مىللىگرام", "400 مىللىگرام", "400 µg, 400 mg"),
        ("5英里", "8 كىلومېتىر", "5 كىلومېتىر", "5 miles, 5 km"),
        ("86华氏度", "30 گرادۇس", "20 گرادۇس", "86 °F, 20 °C"),
        ("50美元", "50 دوللار", "50 يۈەن", "50 USD, 50 yuan"),
        ("50瑞典克朗", "50 شىۋېتسىيە كرونى", "50 ياۋرو", "50 SEK, 50 EUR"),
        ("一个半小时", "90 مىنۇت", "يېرىم سائەت", "1.5, 0.5"),
        ("打八折", "%20 ئېتىبار", "%30 ئېتىبار", "20, 30"),
        ("三分之一", "ئۈچتىن بىرى", "يېرىمى", "1/3, 0.5"),
        ("下午三点", "chüshtin këyin saet üchte", "سائەت 16:00", "15:00, 16:00"),
        ("−5℃", "5-℃", "5℃", "-5, 5"),
        ("周六", "شەنبە", "يەكشەنبە", "Saturday, Sunday"),
        ("九月", "سېنتەبىر", "نويابىر", "9, 11"),
        ("二十多人", "24 ئادەم", "34 ئادەم", "20, 34"),
        ("数百人", "يۈزلىگەن ئادەم", "مىڭلىغان ئادەم", "100, 1000"),
        ("一本书", "بىر كىتاب", "ئىككى كىتاب", "1, 2"),
        ("等了六天，十分着急", "ئالتە كۈن ساقلىدى", "ئون كۈن ساقلىدى", "6, 10"),
    ],
)
def test_values_are_compared(zh, same, different, values):
    assert messages(zh, same) == []
    assert messages(zh, different) == [f"numbers differ: {values}"]


@pytest.mark.parametrize(
    ("zh", "ug", "message", "zh_words", "ug_words"),
    [
        ("<b>共</b>３万人", "Jemiy üch ming adem", "numbers differ: 30000, 3000", ["３万"], ["üch ming"]),
        ("千分之五", "بەش پىرسەنت", "units differ: 千分之五, بەش پىرسەنت", ["千分之五"], ["بەش پىرسەنت"]),
        (
            "4月9日",
            "9-ئاينىڭ 4-كۈنى",
            "day and month are swapped: 4, 9",
            ["4月", "9日"],
            ["9-ئاينىڭ", "4-كۈنى"],
        ),
        (
            "成人一次2片，儿童一次1片。",
            "چوڭلار بىر قېتىمدا 1 تال، بالىلار بىر قېتىمدا 2 تال ئىچىدۇ.",
            "numbers are swapped: 2, 1",
            ["2片", "1片"],
            ["1 تال", "2 تال"],
        ),
        ("超过38.5度再服一片", "يەنە بىر تال ئىچىڭ", "number missing from the Uyghur: 38.5", ["38.5度"], []),
        ("5月6日开会", "يىغىن ئېچىلىدۇ", "number missing from the Uyghur: 5, 6", ["5月", "6日"], []),
        ("请稍等", "15 مىنۇت ساقلاڭ", "number missing from the Chinese: 15", [], ["15 مىنۇت"]),
    ],
)
def test_spans_point_into_the_text_as_given(zh, ug, message, zh_words, ug_words):
    (finding,) = findings(zh, ug)
    assert (finding.check, finding.severity, finding.message) == ("quantity", "error", message)
    assert [zh[start:end] for start, end in finding.zh] == zh_words
    assert [ug[start:end] for start, end in finding.ug] == ug_words


def test_each_fault_has_its_finding():
    assert messages("5天花了200元", "6 كۈندە 300 يۈەن خەجلىدى") == [
        "numbers differ: 5, 6",
        "numbers differ: 200, 300",
    ]


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("我们两个人都去", "بىز بارىمىز"),
        ("千万别忘了这3件事", "بۇ 3 ئىشنى ھەرگىز ئۇنتۇما"),
        ("19世纪初", "XIX ئەسىرنىڭ باشلىرى"),
        ("路易十四去世了。", "لۇئى XIV ۋاپات بولدى."),
        ("发生了两起事故", "ئىككى ۋەقە يۈز بەردى"),
        ("老年人一次半片。", "ياشانغانلار بىر قېتىمدا يېرىم تال ئىچىدۇ."),
        ("已选%1$d项", "%2$d تۈر تاللاندى"),
        ("%d 个标签页", "1 تال بەتكۈچ"),
        ("新冠肺炎", "COVID-19"),
        ("6米（20英尺）", "6 مېتىر"),
        ("50美元（约360元）", "50 دوللار"),
        ("曼城2:0获胜", "مانچېستېر 0-2 ئۇتتى"),
        ("下降了3%", "-3%"),
        ("税率为1%", "باج نىسبىتى %1"),
        ("二月", "فېۋ"),
        ("", ""),
    ],
)
def test_what_translators_do_freely_is_no_fault(zh, ug):
    assert messages(zh, ug) == []


@pytest.mark.parametrize(
    ("zh", "ug", "expected"),
    [
        ("下午三点开会", "سائەت 15:00 دە", ("15:00开会", "سائەت 15:00 دە")),
        ("22:30发出", "كەچ سائەت ئون يېرىمدا", ("22:30发出", "سائەت 22:30 دا")),
        ("陆仟元", "ئالتە مىڭ يۈەنگە", ("6000元", "6000 يۈەنگە")),
        ("36个月", "ئۈچ يىل", ("3年", "3 يىل")),
        ("打八折", "%20 ئەرزان", ("优惠20%", "20% ئەرزان")),
        ("打八折", "باھانىڭ %80 ى", ("按原价的80%", "باھانىڭ 80% ى")),
        ("三块五", "ئۈچ يۈەن بەش موغا", ("3.5元", "3.5 يۈەنگە")),
        ("五月一日起", "1-مايدىن", ("5月1日起", "5-ئاينىڭ 1-كۈنىدىن")),
        ("2025-02-11", "2025-يىلى 2-ئاينىڭ 11-كۈنى", ("2025年2月11日", "2025-يىلى 2-ئاينىڭ 11-كۈنى")),
        ("上世纪八十年代", "1980-يىللاردا", ("1980年代", "1980-يىللاردا")),
        ("第十二层", "ئون ئىككىنچى قەۋەت", ("第12层", "12-قەۋەت")),
        ("三天花了五元", "ئۈچ كۈندە ئالتە يۈەن", ("3天花了五元", "3 كۈندە ئالتە يۈەن")),
    ],
)
def test_spelt_alike(zh, ug, expected):
    assert respelt(zh, ug) == expected


@pytest.mark.parametrize(("zh", "ug"), [("十分好", "بەك ياخشى"), ("5天", "5 كۈن"), ("五天", "ئالتە كۈن")])
def test_spelt_alike_returns_what_it_leaves_alone(zh, ug):
    both = pair(zh, ug)
    left, right = spelt_alike(both.zh, both.ug)
    assert left is both.zh and right is both.ug


@pytest.mark.parametrize(
    "piece", ["9", "9,", "1.", "1/", "1 ", "九", "9亿", "5元3角", "تىرىليون ", "9 مىليون "]
)
def test_endless_numbers(piece):
    found = messages(piece * 500 + " 7", piece * 500 + " 8")
    assert len(found) <= 120 and all(len(message) < 600 for message in found)


def test_a_long_list_is_checked_to_its_end():
    zh = "，".join(f"{number}元" for number in range(100, 600))
    ug = "، ".join(f"{number} يۈەن" for number in range(100, 599))
    assert messages(zh, f"{ug}، 995 يۈەن") == ["numbers differ: 599, 995"]


def test_any_text_gives_findings_within_it():
    shared = "0 7 00 12 2025 . , / : % ½ - + ( ) $ ℃ "
    chinese = (
        shared + "零 一 两 十 廿 万 点 半 个 分之 月 日 折 成 米 元 周 比 差 第 到 每 翻 番 下午 年代 负"
    )
    uyghur = shared + "نۆل بىر ئۈچ يۈز مىڭ يېرىم سائەت دىن دە پۈتۈن چېكىت ماي يىللار مىنۇت نچى كەچ"
    rng = random.Random(0)
    for _ in range(1000):
        zh = "".join(rng.choices(chinese.split(), k=rng.randint(0, 7)))
        ug = rng.choice(["", " "]).join(rng.choices(uyghur.split(), k=rng.randint(0, 7)))
        respelt(zh, ug)
        for finding in findings(zh, ug):
            assert finding.zh or finding.ug
            assert all(0 <= start < end <= len(zh) for start, end in finding.zh)
            assert all(0 <= start < end <= len(ug) for start, end in finding.ug)


def documented(heading):
    page = (Path(__file__).parents[2] / "docs" / "quantities.md").read_text(encoding="utf-8")
    table = page.split(f"## {heading}\n\n")[1].split("\n\n")[0]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]


def test_the_examples_in_the_docs():
    for zh, ug, message in documented("Findings"):
        assert messages(zh, ug) == [message]
    for _, zh, ug in documented("What counts as equal"):
        assert messages(zh, ug) == [], zh
