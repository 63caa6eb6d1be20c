import csv
import random
from pathlib import Path

import pytest

from xlsim_st.text.numbers import number_conflict

with (Path(__file__).parents[1] / "cases" / "numbers.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("row", CASES)
def test_cases(row):
    assert (number_conflict(row["zh"], row["ug"]) is None) == (row["agree"] == "yes")


@pytest.mark.parametrize(
    ("zh", "same", "different", "reason"),
    [
        ("3万人", "30 مىڭ ئادەم", "3 مىڭ ئادەم", "30000, 3000"),
        ("三万五", "35 مىڭ", "30 مىڭ", "35000, 30000"),
        ("一百零五人", "بىر يۈز بەش ئادەم", "بىر يۈز ئەللىك ئادەم", "105, 150"),
        ("250万", "2 مىليون 500 مىڭ", "2 مىليون 50 مىڭ", "2500000, 2050000"),
        ("二〇二四年", "٢٠٢٤-يىلى", "٢٠٢٣-يىلى", "2024, 2023"),
        ("3.5公里", "3,5 كىلومېتىر", "4,5 كىلومېتىر", "3.5, 4.5"),
        ("两周", "14 كۈن", "ئىككى كۈن", "2 weeks, 2 days"),
        ("两斤", "بىر كىلو", "ئىككى كىلو", "2 jin, 2 kg"),
        ("一个半小时", "90 مىنۇت", "يېرىم سائەت", "1.5, 0.5"),
        ("一米八", "180 سانتىمېتىر", "160 سانتىمېتىر", "1 m, 160 cm"),
        ("打八折", "%20 ئېتىبار", "%30 ئېتىبار", "20, 30"),
        ("三分之一", "ئۈچتىن بىرى", "يېرىمى", "1/3, 0.5"),
        ("下午三点", "سائەت 15:00", "سائەت 16:00", "3:00, 16:00"),
        ("周六", "شەنبە", "يەكشەنبە", "Saturday, Sunday"),
        ("九月", "سېنتەبىر", "نويابىر", "9, 11"),
        ("二十多人", "24 ئادەم", "34 ئادەم", "20, 34"),
        ("一本书", "بىر كىتاب", "ئىككى كىتاب", "1, 2"),
        ("等了六天，十分着急", "ئالتە كۈن ساقلىدى", "ئون كۈن ساقلىدى", "6, 10"),
    ],
)
def test_values_are_compared(zh, same, different, reason):
    assert number_conflict(zh, same) is None
    assert number_conflict(zh, different) == f"numbers differ: {reason}"


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("我们两个人都去", "بىز بارىمىز"),
        ("千万别忘了这3件事", "بۇ 3 ئىشنى ھەرگىز ئۇنتۇما"),
        ("发生了两起事故", "ۋەقە يۈز بەردى"),
        ("已选%1$d项", "%2$d تۈر تاللاندى"),
        ("", ""),
    ],
)
def test_idioms_placeholders_and_dropped_numbers_are_no_conflict(zh, ug):
    assert number_conflict(zh, ug) is None


@pytest.mark.parametrize("piece", ["9", "9,", "1.", "1/", "九", "9亿", "تىرىليون ", "9 مىليون "])
def test_endless_numbers(piece):
    reason = number_conflict(piece * 5000 + " 7", piece * 5000 + " 8")
    assert reason is None or len(reason) < 200


def test_any_text_gives_a_reason_or_none():
    pieces = "0 7 00 . , / : % ½ 零 一 两 十 万 点 半 个 分之 月 折 米 周"
    pieces += " نۆل بىر يۈز مىڭ يېرىم سائەت دىن پۈتۈن چېكىت"
    rng = random.Random(0)
    for _ in range(1000):
        zh, ug = (gap.join(rng.choices(pieces.split(), k=rng.randint(0, 7))) for gap in ("", " "))
        reason = number_conflict(zh, ug)
        assert reason is None or reason.startswith("numbers differ: ")
