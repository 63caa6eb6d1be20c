import csv
import random
from pathlib import Path

import pytest

from xlsim_st.fit.edits import negation_ug, negation_zh
from xlsim_st.fit.edits.minimal import Edit, edit_uyghur, minimal_edits
from xlsim_st.fit.edits.verbs import analyse

with (Path(__file__).parents[1] / "cases" / "negation.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


def cases(language, real):
    rows = [row for row in CASES if row["language"] == language and bool(row["negative"]) == real]
    return [(row["affirmative"], row["negative"]) for row in rows]


def edits(kind, zh, ug, seed=0):
    return [(edit.zh, edit.ug) for edit in minimal_edits(zh, ug, random.Random(seed)) if edit.kind == kind]


@pytest.mark.parametrize(("affirmative", "negative"), cases("ug", real=True))
def test_uyghur_negation_goes_both_ways(affirmative, negative):
    assert negation_ug.negate(affirmative).text == negative
    assert negation_ug.affirm(negative).text == affirmative


@pytest.mark.parametrize(("affirmative", "negative"), cases("zh", real=True))
def test_chinese_negation_is_removed(affirmative, negative):
    assert negation_zh.affirm(negative) == affirmative


def test_false_friends_hold_no_negation():
    assert not any(negation_ug.affirm(text) for text, _ in cases("ug", real=False))
    assert not any(negation_zh.affirm(text) for text, _ in cases("zh", real=False))


@pytest.mark.parametrize(
    ("affirmative", "negative"),
    [
        (("他来了", "ئۇ كەلدى"), ("他没来", "ئۇ كەلمىدى")),
        (("我喜欢", "مەن ياقتۇرىمەن"), ("我不喜欢", "مەن ياقتۇرمايمەن")),
        (("请关门", "ئىشىكنى تاقاڭ"), ("请勿关门", "ئىشىكنى تاقىماڭ")),
        (("可以打开", "ئاچالايدۇ"), ("无法打开", "ئاچالمايدۇ")),
        (("把门关上", "ئىشىكنى يېپىڭ"), ("别把门关上", "ئىشىكنى ياپماڭ")),
        (("听得懂", "چۈشىنەلەيمەن"), ("听不懂", "چۈشىنەلمەيمەن")),
        (("村里有医院。", "كەنتتە دوختۇرخانا بار."), ("村里没有医院。", "كەنتتە دوختۇرخانا يوق.")),
        (("她是护士。", "ئۇ سېستىرا."), ("她不是护士。", "ئۇ سېستىرا ئەمەس.")),
        (("草稿已保存", "كۇپىيە ساقلاندى"), ("草稿未保存", "كۇپىيە ساقلانمىدى")),
        (("我在银行工作。", "مەن بانكىدا ئىشلەيمەن."), ("我不在银行工作。", "مەن بانكىدا ئىشلىمەيمەن.")),
    ],
)
def test_both_sides_are_negated_and_restored(affirmative, negative):
    assert edits("negation", *affirmative) == [negative]
    assert edits("negation", *negative) == [affirmative]


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("他来了吗？", "ئۇ كەلدىمۇ؟"),
        ("你去不去", "بارامسەن"),
        ("谁都没来", "ھېچكىم كەلمىدى"),
        ("这不难", "بۇ ئاسان"),
        ("保存失败", "ساقلانمىدى"),
        ("苹果", "ئالما"),
    ],
)
def test_an_unsure_rule_makes_no_negation(zh, ug):
    assert edits("negation", zh, ug) == []


@pytest.mark.parametrize(
    ("word", "negative"),
    [
        ("ئوقۇدۇم", "ئوقۇمىدىم"),
        ("كۆردۈڭ", "كۆرمىدىڭ"),
        ("يېدى", "يېمىدى"),
        ("ياغقان", "ياغمىغان"),
        ("بىلىدۇ", "بىلمەيدۇ"),
        ("كۆرسىتىدۇ", "كۆرسەتمەيدۇ"),
        ("ئېچىلدى", "ئېچىلمىدى"),
        ("ساقلىيالايدۇ", "ساقلىيالمايدۇ"),
        ("تاشلىۋېتىڭ", "تاشلىۋەتمەڭ"),
        ("كېلەتتى", "كەلمەيتتى"),
    ],
)
def test_conjugation(word, negative):
    assert {verb.but_negative(True).spell() for verb in analyse(word)} == {negative}
    assert word in {verb.but_negative(False).spell() for verb in analyse(negative)}


def test_the_translation_settles_an_ambiguous_stem():
    assert negation_ug.negate("بېرىڭ") is None
    assert negation_ug.negate("بېرىڭ", "请去").text == "بارماڭ"
    assert negation_ug.negate("بېرىڭ", "请给").text == "بەرمەڭ"


def test_antonyms_keep_the_inflection():
    assert edits("antonym", "地图已隐藏", "خەرىتە يوشۇرۇلدى") == [("地图已显示", "خەرىتە كۆرسىتىلدى")]
    assert edits("antonym", "这个院子很大", "بۇ ھويلا بەك چوڭ") == [("这个院子很小", "بۇ ھويلا بەك كىچىك")]


def test_part_of_a_longer_word_is_no_antonym():
    assert edits("antonym", "大学在左右两边", "چوڭ مەكتەپ سول تەرەپتە") == []


@pytest.mark.parametrize("seed", range(20))
def test_a_number_changes_alike_on_both_sides(seed):
    ((zh, ug),) = edits("number", "11月的账单", "11-ئاينىڭ ھېساباتى", seed)
    month = int(zh.split("月")[0])
    assert month != 11
    assert 1 <= month <= 12
    assert ug == f"{month}-ئاينىڭ ھېساباتى"


def test_numbers_in_words():
    seen = {pair for seed in range(60) for pair in edits("number", "三只羊", "ئۈچ قوي", seed)}
    assert {("两只羊", "ئىككى قوي"), ("六只羊", "ئالتە قوي")} <= seen
    seen = {pair for seed in range(60) for pair in edits("number", "第三层", "ئۈچىنچى قەۋەت", seed)}
    assert {("第二层", "ئىككىنچى قەۋەت"), ("第六层", "ئالتىنچى قەۋەت")} <= seen


def test_placeholders_and_names_are_no_numbers():
    assert edits("number", "%1$s 的 MP3", "%1$s نىڭ MP3 ى") == []


def test_uyghur_side_only():
    made = dict(edit_uyghur("ئۇ بەش چوڭ ئالما يېدى.", random.Random(0)))
    assert made["negation"] == "ئۇ بەش چوڭ ئالما يېمىدى."
    assert made["antonym"] == "ئۇ بەش كىچىك ئالما يېدى."
    assert "بەش" not in made["number"]


def test_any_text_gives_real_changes_or_none():
    rng = random.Random(0)
    chinese = [
        *"他我不没有是很了请把在已别无未来大三十两个，。",
        "打开",
        "正在",
        "12",
        "3.5",
        "99",
        "1",
        "100",
        "999999",
    ]
    uyghur = "ئۇ كەلدى كەلمىدى بار يوق ئەمەس چوڭ ئۈچ ئون ئېچىڭ كېرەك ئىدى 12 3.5 99 1 100 999999 ، ."
    for _ in range(3000):
        zh, ug = (
            "".join(rng.choices(chinese, k=rng.randrange(6))),
            " ".join(rng.choices(uyghur.split(), k=rng.randrange(4))),
        )
        for edit in minimal_edits(zh, ug, rng):
            assert isinstance(edit, Edit)
            assert edit.zh != zh
            assert edit.ug != ug
        assert all(text != ug for _, text in edit_uyghur(ug, rng))
