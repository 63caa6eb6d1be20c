import pytest

from xlsim_st.segment import Code, Text

DOCTOR = "我的父亲是一名医生。"
SAME = (
    "Wi-Fi|{count}|2025|%.1f GB|Google Play|Firefox|OK|iPhone 15 Pro|https://a.com/b"
    "|%1$s: %2$s|—|5 km|Example Co., Ltd.|<br/>"
)


@pytest.mark.parametrize("text", SAME.split("|"))
def test_nothing_to_translate(found, text):
    assert found("untranslated", text, text) == found("empty", text, text) == []


@pytest.mark.parametrize(
    "text", ["你好", "是", "ياخشى", "Cancel", "Save As", "Could not save", "Yaxshimusiz"]
)
def test_copied(found, text):
    assert found("untranslated", text, text) == [("untranslated: both sides are the same", text, text)]


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        (DOCTOR, "مېنىڭ دادام دوختۇر."),
        (DOCTOR, "Mëning dadam doxtur."),
        (DOCTOR, "Mening dadam dohtur."),
        (DOCTOR, "Мениң дадам дохтур."),
        ("保存", "ساقلاش"),
        ("保存到 DVD", "DVD كە ساقلا"),
        ("格式", "Format"),
        ("蓝牙", "Bluetooth"),
        ("微软办公软件", "Microsoft Office"),
        ("WLAN 直连", "Wi-Fi Direct"),
        ("SIM 卡", "SIM"),
        ("%d 个", "%d"),
        ("2025年", "2025"),
        ("WLAN", "سىمسىز تور"),
        ("%d MB", "%d مېگابايت"),
        ("王明来了。", "ۋاڭ مىڭ (王明) كەلدى."),
        ("王明来了。", "ۋاڭ مىڭ 王明 كەلدى."),
        ("王明来了。", "Wang Ming (王明) keldi."),
        ("我读了《红楼梦》。", "«红楼梦» نى ئوقۇدۇم."),
        ("他在北京。", "ئۇ بېيجىڭ 北京 دا."),
        ("他以真主之名开始。", "ئۇ «بسم الله الرحمن الرحيم» دەپ باشلىدى."),
        ("车牌是新A12345。", "نومۇرى 新A12345."),
        ("打开报告.docx", "报告.docx نى ئېچىڭ"),
        ("运行 sudo apt install the new file now", "sudo apt install the new file now نى ئىجرا قىلىڭ"),
        ("他唱了《随它吧》。", "ئۇ «let it go and do not come back» نى ئوقۇدى."),
        ("“好”就是 ياخشى。", "«好» دېگىنى ياخشى."),
        ("奈雪の茶", "نەيشۆ چېيى"),
    ],
)
def test_translated(found, zh, ug):
    assert found("untranslated", zh, ug) == []


@pytest.mark.parametrize(
    "ug",
    [
        *(
            "پدر من پزشک است.",
            "أبي طبيب.",
            "مەنىڭ اكەم دارىگەر.",
            "بۇل مەنىڭ كىتابىم.",
            "بۇگىن اۋا رايى وتە جاقسى.",
        ),
        *(
            "Mening otam shifokor.",
            "Bugun havo juda sovuq.",
            "Benim babam bir doktordur.",
            "Bugün hava çok güzel.",
        ),
        *(
            "My father is a doctor.",
            "Doctor",
            "Мой отец врач.",
            "Менің әкем дәрігер.",
            "父は医者です。",
            "???",
            "12",
        ),
    ],
)
def test_not_uyghur(found, ug):
    assert found("untranslated", DOCTOR, ug) == [("untranslated: the Uyghur side is not Uyghur", ug)]


@pytest.mark.parametrize(
    ("zh", "ug"), [("删除 %s", "%s"), ("打开 Wi-Fi", "Wi-Fi"), ("取消", "Cancel"), ("保存", "儲存")]
)
def test_a_label_that_is_not_uyghur(found, zh, ug):
    assert found("untranslated", zh, ug) == [("untranslated: the Uyghur side is not Uyghur", ug)]


@pytest.mark.parametrize(
    "zh", ["私の父は医者です。", "My father is a doctor.", "아버지는 의사입니다", "دادام دوختۇر"]
)
def test_not_chinese(found, zh):
    assert found("untranslated", zh, "مېنىڭ دادام دوختۇر.") == [
        ("untranslated: the Chinese side is not Chinese", zh)
    ]


@pytest.mark.parametrize(
    ("frame", "left"),
    [
        ("ئاۋۋال ھۆججەتنى ساقلاڭ، {}。", "然后关闭窗口"),
        ("ئاۋۋال ھۆججەتنى {} قىلىڭ.", "保存"),
        ("ئاۋۋال ھۆججەتنى ساقلاڭ ({}).", "仅限一次"),
        ("ئاۋۋال ھۆججەتنى ساقلاڭ ({}).", "然后关闭窗口"),
        ("ئاۋۋال ھۆججەتنى ساقلاڭ، {}.", "close window"),
        ("ئاۋۋال ھۆججەتنى ساقلاڭ، {}.", "then close the window"),
        ("ئاۋۋال ھۆججەتنى ساقلاڭ، {}.", "затем закройте окно"),
        ("ئاۋۋال ھۆججەتنى ساقلاڭ، ئاندىن كېيىن ئۆزىڭىز، {}.", "سپس پنجره را ببندید"),
        ("Awwal höjjetni saqlap qoyung, {}.", "关闭"),
    ],
)
def test_half_translated(found, frame, left):
    assert found("untranslated", "请先保存文件（仅限一次），然后关闭窗口。", frame.format(left)) == [
        ("untranslated: part of the Uyghur side is not Uyghur", left)
    ]


@pytest.mark.parametrize("left", ["ئاندىن كۆزنەكنى تاقاڭ", "then close the window", "してから"])
def test_half_translated_into_chinese(found, left):
    assert found(
        "untranslated", f"请先保存所有已经打开的文件和图片，{left}。", "ساقلاڭ، ئاندىن كۆزنەكنى تاقاڭ."
    ) == [("untranslated: part of the Chinese side is not Chinese", left)]


@pytest.mark.parametrize("blank", ["", " \u200f", "<b></b>", "&nbsp;", "(&S)", Text("", (Code(0, "1"),))])
def test_empty(found, blank):
    assert found("empty", "保存", blank) == [("empty: no Uyghur text", "保存")]
    assert found("empty", blank, "ساقلا") == [("empty: no Chinese text", "ساقلا")]


def test_both_empty(found):
    assert found("empty", "", " ") == [("empty: no Chinese or Uyghur text",)]


def test_unreviewed(found):
    assert found("unreviewed", "保存", "ساقلا") == []
    assert found("unreviewed", "保存", "ساقلا", state="unreviewed") == [
        ("unreviewed: marked as fuzzy or as needing review", "ساقلا")
    ]
