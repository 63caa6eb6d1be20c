import pytest

from xlsim_st.checks.check import Term

TERMS = [
    Term(("处方",), ("رېتسېپ",), forbidden_ug=("تالون",)),
    Term(("血压",), ("قان بېسىمى",)),
    Term(("血",), ("قان",)),
    Term(("水",), ("سۇ",)),
    Term(("不良反应",), ("ئەكس تەسىر",), ("副反应",), ("تەسىر",)),
    Term(("反应",), ("ئىنكاس", "رېئاكسىيە")),
    Term(("胶囊",), ("كاپسۇل",), forbidden_ug=("تابلېتكا",)),
    Term(("片剂",), ("تابلېتكا",)),
    Term(("下载",), ("chüshürmek",)),
    Term(("SIM卡",), ("SIM كارتا",)),
    Term(("AI",), ("سۈنئىي ئىدراك",)),
    Term(("蓝牙",), ("Bluetooth",)),
    Term(("路条",), ("يول خېتى",)),
    Term((), (), forbidden_ug=("دىيەنناۋ",)),
]


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("出示处方", "رېتسېپىڭىزنى كۆرسىتىڭ"),
        ("出示处方", "Rétsépingizni körsiting"),
        ("出示处方", "Retsepingizni korsiting"),
        ("出示处方", "Рецепиңизни көрситиң"),
        ("出示收据", "تالون كۆرسىتىڭ"),
        ("测量血压", "قان بېسىمىڭىزنى ئۆلچەڭ"),
        ("测量血压", "<b>قان</b> بېسىملىرىنى ئۆلچەڭ"),
        ("出现不良反应", "ئەكس تەسىرلىرى كۆرۈلسە"),
        ("化学反应", "خىمىيەلىك رېئاكسىيەسى"),
        ("胶囊和片剂", "كاپسۇل ۋە تابلېتكىلار"),
        ("已下载", "چۈشۈرۈلدى"),
        ("插入 SIM 卡", "sim كارتىنى سېلىڭ"),
        ("打开蓝牙", "Bluetoothنى ئېچىڭ"),
        ("路条", "يول خەتلىرى"),
        ("发 MAIL", "خەت يوللاش"),
        ("到处方便", "ھەممە يەر قولايلىق"),
        ("水平很高", "سەۋىيەسى يۇقىرى"),
    ],
)
def test_sound(found, zh, ug):
    assert found("glossary", zh, ug, TERMS) == []


@pytest.mark.parametrize(
    ("zh", "ug", "finding"),
    [
        ("出示处方", "قەغەز كۆرسىتىڭ", ("glossary: 处方 should be رېتسېپ", "处方")),
        (
            "出示处方",
            "تالونىنى بېرىڭ",
            ("forbidden term: تالون; the glossary has رېتسېپ", "处方", "تالونىنى"),
        ),
        ("这是血", "بۇ قانۇن", ("glossary: 血 should be قان", "血")),
        ("高血压", "قان، بېسىم", ("glossary: 血压 should be قان بېسىمى", "血压")),
        ("没有反应", "جاۋاب يوق", ("glossary: 反应 should be ئىنكاس / رېئاكسىيە", "反应")),
        ("插入 SIM 卡", "كارتا سېلىڭ", ("glossary: SIM卡 should be SIM كارتا", "SIM 卡")),
        (
            "有副反应",
            "ئەكس تەسىر بار",
            ("forbidden term: 副反应; the glossary has 不良反应", "副反应", "ئەكس تەسىر"),
        ),
        ("电脑", "دىيەنناۋنى", ("forbidden term: دىيەنناۋ", "دىيەنناۋنى")),
    ],
)
def test_faults(found, zh, ug, finding):
    assert found("glossary", zh, ug, TERMS) == [finding]


def test_a_uyghur_source_is_searched_too(found):
    pair = "测量体温", "قان بېسىمىنى ئۆلچەڭ"
    assert found("glossary", *pair, TERMS) == []
    assert found("glossary", *pair, TERMS, source="ug") == [
        ("glossary: قان بېسىمى should be 血压", "قان بېسىمىنى")
    ]
