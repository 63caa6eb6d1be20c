import pytest

from xlsim_st.text.sounds import echoes, sounds


def heard(word, text):
    """The run of characters that sounds most like the word, and how much."""
    found = echoes(sounds(word), [*map(sounds, text)])
    return max(((strength, text[start:end]) for start, end, strength in found), default=(0, ""))


@pytest.mark.parametrize(
    "word, name, other",
    [
        ("تۇرسۇنغا", "吐尔逊", "艾合买提"),
        ("مەمەتنىڭ", "买买提", "阿里木"),
        ("ئوباما", "奥巴马", "特朗普"),
        ("كانادادا", "加拿大", "墨西哥"),
        ("شاڭخەيدىن", "上海", "北京"),
        ("لوندون", "伦敦", "巴黎"),
    ],
)
def test_a_name_is_heard_in_its_own_characters_and_not_in_another_s(word, name, other):
    strength, run = heard(word, f"我说{name}呀")
    assert 0 < strength <= 1 and run in name and len(run) > 1
    assert heard(word, f"我说{other}呀")[0] < strength / 2


def test_latin_pieces_are_heard_too():
    ((start, end, _),) = echoes(sounds("مىكروسوفت"), [*map(sounds, ["用", "Micro", "soft", "吧"])])
    assert (start, end) == (1, 3)


@pytest.mark.parametrize(
    "word, pieces", [("", ["ma"]), ("ئ", ["ma", ""]), ("ماما", []), ("ماما", ["", "😀", "𠀀"])]
)
def test_nothing_is_heard_in_nothing(word, pieces):
    assert list(echoes(sounds(word), [*map(sounds, pieces)])) == []
