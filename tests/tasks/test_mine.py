import pytest

from xlsim_st.errors import InputError
from xlsim_st.runtime import shards
from xlsim_st.tasks.mine import mine_lines as mine
from xlsim_st.text.sides import chinese_first

ZH = ["我来", "大山", "新书", "好茶", "小猫"]
UG = ["ياخشى چاي", "پۇل يول", "مەن كەلدى", "يېڭى كىتاب"]


def lines(pairs):
    return [(pair.zh_line, pair.ug_line) for pair in pairs]


def test_finds_the_translations_and_leaves_the_rest(encoder):
    pairs = mine(ZH, UG, encoder)
    assert lines(pairs) == [(1, 3), (3, 4), (4, 1)]
    assert (pairs[0].zh, pairs[0].ug, pairs[0].score) == ("我来", "مەن كەلدى", 1.0)


def test_the_size_of_a_shard_changes_nothing(encoder, monkeypatch):
    whole = mine(ZH, UG, encoder)
    monkeypatch.setattr(shards, "SHARD", 2)
    assert mine(ZH, UG, encoder) == whole


def test_one_line_a_side(encoder):
    assert lines(mine(["我来"], ["مەن كەلدى"], encoder)) == [(1, 1)]
    assert mine(["我来"], ["پۇل يول"], encoder) == []
    assert mine([], UG, encoder) == mine(["", "..."], UG, encoder) == []


def test_a_line_is_used_once_and_by_its_best_partner(encoder):
    assert lines(mine(["我不来", "我来", "我来了"], ["مەن كەلدى"], encoder)) == [(2, 1)]


def test_blank_and_repeated_lines_keep_the_numbering(encoder):
    assert lines(mine(["", *["我来"] * 9], ["", " ", *["مەن كەلدى"] * 9], encoder)) == [(2, 3)]
    assert len(encoder.encoded) == 2


def test_reads_latin_uyghur_and_returns_it_as_given(encoder):
    assert [pair.ug for pair in mine(["我来"], ["Men keldi"], encoder)] == ["Men keldi"]


def test_a_copied_line_is_no_translation(encoder):
    assert lines(mine(["大山", "PDF", "我来"], ["大山", "PDF", "مەن كەلدى"], encoder)) == [(3, 3)]


def test_numbers_must_agree(encoder):
    assert mine(["我来家30"], ["مەن ئۆي كەلدى 40"], encoder) == []
    assert len(mine(["我来家30"], ["مەن ئۆي كەلدى 30"], encoder)) == 1


def test_a_line_that_the_model_cannot_read_whole_is_left_out(encoder):
    with pytest.warns(UserWarning, match="1 Chinese line.* from line 2"):
        assert mine(["大山", "我来" * 40], ["مەن كەلدى"], encoder) == []


def test_the_threshold_can_be_raised(encoder):
    assert mine(ZH, UG, encoder, threshold=3) == []


def test_sides_come_in_either_order_but_not_in_one_language():
    assert chinese_first(UG, ZH) == chinese_first(ZH, UG) == (ZH, UG)
    assert chinese_first(["men keldim"], ZH) == (ZH, ["men keldim"])
    with pytest.raises(InputError, match="both Chinese"):
        chinese_first(ZH, ZH)
