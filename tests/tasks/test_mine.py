import pytest

from xlsim_st.errors import InputError
from xlsim_st.runtime import shards
from xlsim_st.runtime.saved_shards import SavedShards
from xlsim_st.tasks.mine import Miner, mine, verdicts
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
    monkeypatch.setattr(verdicts, "PAIRS", 2)
    assert mine(ZH, UG, encoder) == whole


def test_one_line_a_side(encoder):
    assert lines(mine(["我来"], ["مەن كەلدى"], encoder)) == [(1, 1)]
    assert mine(["我来"], ["پۇل يول"], encoder) == []
    assert mine([], UG, encoder) == mine(["", "..."], UG, encoder) == []


def test_a_line_is_used_once_and_by_its_best_partner(encoder):
    assert lines(mine(["我不来", "我来", "我来了"], ["مەن كەلدى"], encoder)) == [(2, 1)]


def test_blank_and_repeated_lines_keep_the_numbering(encoder):
    assert lines(mine(["", *["我来"] * 9], ["", " ", *["مەن كەلدى"] * 9], encoder)) == [(2, 3)]
    assert len(encoder.encoded) == 4  # to find the pair, and to check it


def test_reads_latin_uyghur_and_returns_it_as_given(encoder):
    assert [pair.ug for pair in mine(["我来"], ["Men keldi"], encoder)] == ["Men keldi"]


def test_a_copied_line_is_no_translation(encoder):
    ug = ["大山", "PDF", "مەن كەلدى", "پۇل يول"]
    assert lines(mine(["大山", "PDF", "我来"], ug, encoder, all=True)) == [(3, 3)]


def test_numbers_must_agree(encoder):
    assert mine(["我来家30"], ["مەن ئۆي كەلدى 40"], encoder) == []
    assert len(mine(["我来家30"], ["مەن ئۆي كەلدى 30"], encoder)) == 1


def test_a_refused_pair_comes_only_when_all_are_asked_for(encoder):
    zh, ug = ["我不来", "大山"], ["چوڭ تاغ", "مەن كەلدى"]
    assert lines(mine(zh, ug, encoder)) == [(2, 1)]
    refused, passed = mine(zh, ug, encoder, all=True)
    assert (refused.verdict, passed.verdict, passed.reason) == ("conflict", "match", None)
    assert (refused.reason, refused.findings[0].zh) == (refused.findings[0].message, ((0, 3),))


@pytest.mark.parametrize("twins", [1, 3])
def test_the_translation_is_found_behind_nearer_lines_that_are_refused(encoder, twins):
    words = "مەن كەلدى چوڭ تاغ يېڭى كىتاب"
    ug = [*(f"{words} {'%s ' * count}" for count in range(1, twins + 1)), f"{words} يول"]
    threshold = 1.13  # which the translation reaches only once three twins have left its crowd
    assert lines(mine(["我来大山新书"], ug, encoder, threshold=threshold, all=True)) == [(1, twins + 1)]


def test_lines_that_differ_only_in_a_placeholder_find_their_own(encoder):
    pairs = mine(["新书 %s", "新书 {name}"], ["يېڭى كىتاب {name}", "يېڭى كىتاب %s"], encoder)
    assert lines(pairs) == [(1, 2), (2, 1)]
    assert not [finding for pair in pairs for finding in pair.findings]


def test_checks_that_were_saved_are_not_run_again(word_encoder, tmp_path):
    first, again = word_encoder(), word_encoder()
    zh = ["我不来", *ZH[1:]]
    pairs = Miner(zh, UG, first, SavedShards(tmp_path)).pairs()
    assert [pair.verdict for pair in pairs] == ["conflict", "match", "match"]
    assert Miner(zh, UG, again, SavedShards(tmp_path)).pairs() == pairs
    assert not again.encoded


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
