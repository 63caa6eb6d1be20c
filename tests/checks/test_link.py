import pytest


@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("见https://a.com/help。", "https://A.com/help/ نى كۆرۈڭ."),
        ("见 www.a.com", "(https://www.a.com)"),
        ("见 https://a.com/zh-CN/x?hl=zh", "https://a.com/ug/x?hl=ug"),
        ("https://a.com,https://b.com", "https://b.com، https://a.com"),
        ("写信给a@b.cn或c@d.cn", "c@d.cn ياكى a@b.cnغا"),
        ("Amazon.com 公司", "ئامازون شىركىتى"),
        ("存到C:\\Users\\a.txt中", "C:\\Users\\a.txt غا"),
    ],
)
def test_sound(found, zh, ug):
    assert found("link", zh, ug) == []


@pytest.mark.parametrize("frame", ["见 {} 。", '<a href="{}">甲</a>', "[甲]({})"])
@pytest.mark.parametrize(
    ("zh", "ug"),
    [
        ("https://a.com/help", "https://a.com/Help"),
        ("https://a.com", "http://a.com"),
        ("support@a.com", "sales@a.com"),
        ("/etc/hosts", "/etc/host"),
        ("D:\\data\\a.txt", "C:\\data\\a.txt"),
        ("a.json", "b.json"),
    ],
)
def test_changed(found, frame, zh, ug):
    pair = frame.format(zh), frame.format(ug)
    assert found("link", *pair) == [(f"link differs: {zh}, {ug}", zh, ug)]
    assert found("tag", *pair) == []


def test_lost(found):
    assert found("link", "见 a.com", "كۆرۈڭ") == [("link missing from the Uyghur: a.com", "a.com")]
