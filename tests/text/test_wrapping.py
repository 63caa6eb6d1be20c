import textwrap

import pytest

from xlsim_st.text.wrapping import gap, unwrapped

ZH = [
    "因为设备需要维修，图书馆本周六和周日不对外开放。借出的图书可以在下周一以后归还，不收取任何费用。",
    "给各位读者带来不便，我们深表歉意。如有问题，请在工作时间拨打服务台的电话，或者给我们写信。",
]
UG = [
    "ئۈسكۈنىلەر رېمونت قىلىنىدىغان بولغاچقا، كۇتۇپخانا بۇ شەنبە ۋە يەكشەنبە ئېچىلمايدۇ. ئارىيەت ئالغان "
    "كىتابلارنى كېلەر دۈشەنبىدىن كېيىن قايتۇرسىڭىز بولىدۇ، ھېچقانداق ھەق ئېلىنمايدۇ.",
    "ئوقۇرمەنلەرگە قولايسىزلىق ئېلىپ كەلگىنىمىز ئۈچۈن ئەپۇ سورايمىز. سوئالىڭىز بولسا، خىزمەت ۋاقتىدا "
    "مۇلازىمەت سۇپىسىغا تېلېفون قىلىڭ ياكى بىزگە خەت يېزىڭ.",
]


def paragraphs(lines, glue=""):
    return [glue.join(lines[at].strip() for at in each) for each in unwrapped(lines)]


@pytest.mark.parametrize(
    ("title", "texts", "glue", "width"),
    [*(("通知", ZH, "", n) for n in (12, 20, 35)), *(("ئۇقتۇرۇش", UG, " ", n) for n in (40, 60, 80, 120))],
)
def test_wrapped_paragraphs_are_joined_and_their_title_is_not(title, texts, glue, width):
    lines = [title, *textwrap.wrap(texts[0], width), "", *textwrap.wrap(texts[1], width)]
    assert paragraphs(lines, glue) == [title, *texts]


def test_a_sentence_runs_on_over_blank_lines():
    assert paragraphs([each for line in textwrap.wrap(ZH[0], 14) for each in (line, "")]) == ZH[:1]


def test_one_wrapped_paragraph_among_whole_ones():
    assert paragraphs([*ZH * 3, "", *textwrap.wrap(ZH[0], 14), "", ZH[1]]) == [*ZH * 3, *ZH]


def test_the_items_of_a_list_stay_apart():
    items = ["一、本人的有效身份证件原件", "二、最近六个月内的照片两张"]
    assert paragraphs([*textwrap.wrap(ZH[0], 14), *items]) == [ZH[0], *items]


@pytest.mark.parametrize(
    "lines",
    [
        ["关于图书馆周末暂停开放的通知", *ZH, "市图书馆读者服务部", "2025年3月8日"],
        [
            "图书馆周末暂停开放通知",
            "图书馆本周六不对外开放。",
            "借出的图书下周一再归还。",
            "我们对此深表歉意。",
        ],
        [
            "无法连接到所选的无线网络",
            "请在设置中打开蓝牙功能",
            "正在下载最新的系统更新",
            "存储空间不足请清理文件",
        ],
        ["床前明月光，", "疑是地上霜。"],
        ["一行"],
    ],
)
def test_lines_that_were_not_wrapped_stay(lines):
    assert paragraphs(lines) == lines


def test_uyghur_keeps_its_spaces_around_any_mark():
    assert [gap("ئۇ «ھەئە» دېدى…", "كەتتى"), gap("سائەت 12", "30 كىشى"), gap("", "ئۇ")] == [" ", " ", ""]
