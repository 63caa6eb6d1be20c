import pytest

from xlsim_st.text.quantities import ug, zh
from xlsim_st.text.quantities.quantity import Certainty


def firm(reader, text):
    found = (each for each in reader.read(text) if each.certainty >= Certainty.FIRM)
    return ", ".join(f"{each} {each.unit.name or each.unit.dimension}" for each in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("陆仟元", "6000 yuan"),
        ("叁拾伍万", "350000 bare"),
        ("壹万贰仟叁佰元伍角陆分", "12300.56 yuan"),
        ("四块五毛", "4.5 yuan"),
        ("廿八名", "28 count"),
        ("卅五岁", "35 years"),
        ("两万五", "25000 bare"),
        ("3万5千", "35000 bare"),
        ("3万零50", "30050 bare"),
        ("1亿2000万", "120000000 bare"),
        ("三点五万", "35000 bare"),
        ("兩萬", "20000 bare"),
        ("一百零五", "105 bare"),
        ("六百分", "600 min"),
        ("二〇二五年三月八日", "2025 years, 3 month, 8 day"),
        ("五千米", "5 km"),
        ("一斤二两", "1.2 jin"),
        ("三四十人", "30 count, 40 count"),
        ("3至5万元", "30000 yuan, 50000 yuan"),
        ("二又二分之一", "2.5 bare"),
        ("港币五百元", "500 HKD"),
        ("零下十二度", "-12 °C"),
        ("18胜20负7平", "18 bare, 20 bare, 7 bare"),
        ("差一刻八点", "7:45 clock"),
        ("晚上十二点", "0:00 clock"),
        ("下午2点到4点", "14:00 clock, 16:00 clock"),
        ("零点二分", "0.2 min"),
        ("每天8小时", "8 h"),
        ("(0991) 234 5678", "09912345678 code"),
        ("陆克文十分着急，千万别晚一点", ""),
    ],
)
def test_chinese(text, expected):
    assert firm(zh, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("بىر مىليارد تۆت يۈز مىليون", "1400000000 bare"),
        ("2 مىليون 500 مىڭ دوللارغا", "2500000 USD"),
        ("بىر يېرىم مىڭ يۈەن", "1500 yuan"),
        ("نۆل پۈتۈن يۈزدە بەش", "0.05 bare"),
        ("3,5 كىلوگىرامدىن", "3.5 kg"),
        ("سەكسىنىنچى مىنۇتتا", "80 ordinal"),
        ("2024-يىلى 8-ئىيۇن", "2024 years, 8 day, 6 month"),
        ("ئۈچتىن ئىككى قىسمى", "2/3 ratio"),
        ("5/1 قىسمى", "1/5 ratio"),
        ("ئۈچتىن بەشكىچە", "3 bare, 5 bare"),
        ("كەچ سائەت توققۇزغا ئون مىنۇت قالغاندا", "20:50 clock"),
        ("نۆلدىن تۆۋەن 18 گرادۇستا", "-18 °C"),
        ("بىر بىر توققۇز", "119 code"),
        ("ۋەقە يۈز بەردى، چەت ئەللىك ماي ئالدى", ""),
    ],
)
def test_uyghur(text, expected):
    assert firm(ug, text) == expected
