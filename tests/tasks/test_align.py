import numpy as np
import pytest

from xlsim_st.models.calibration import Calibration
from xlsim_st.runtime import sentence_path
from xlsim_st.runtime.sentence_path import matched_groups
from xlsim_st.tasks.align import align_lines as align
from xlsim_st.tasks.align.sentences import Sentences
from xlsim_st.tasks.align.widening import widened

ZH = ["我来。", "大山。", "新书。", "好茶。", "小猫。"]
UG = ["مەن كەلدى.", "چوڭ تاغ.", "يېڭى كىتاب.", "ياخشى چاي.", "كىچىك مۈشۈك."]


def lines(groups):
    return [(group.zh_lines, group.ug_lines) for group in groups]


def test_omissions_on_both_sides(encoder):
    groups = align([ZH[0], *ZH[2:]], [*UG[:3], UG[4]], encoder)
    assert lines(groups) == [([1], [1]), ([], [2]), ([2], [3]), ([3], []), ([4], [4])]
    assert [group.score for group in groups] == [1, None, 1, None, 1]
    assert (groups[1].zh, groups[1].ug) == ("", UG[1])
    assert [group.reason for group in groups[1::2]] == ["empty: no Chinese text", "empty: no Uyghur text"]
    assert [group.verdict for group in groups] == ["match", "unchecked", "match", "unchecked", "match"]


def test_merges_and_scores_the_joined_text(encoder):
    groups = align(["我来，大山，新书。", *ZH[3:]], [*UG[:3], "ياخشى چاي، كىچىك مۈشۈك."], encoder)
    assert lines(groups) == [([1], [1, 2, 3]), ([2, 3], [4])]
    assert (groups[0].ug, groups[1].zh) == (" ".join(UG[:3]), "好茶。小猫。")
    assert [group.score for group in groups] == [1, 1]


def test_splits_lines_into_sentences_unless_told_not_to(encoder):
    zh, ug = ["", "我来。大山。"], ["مەن كەلدى. چوڭ تاغ."]
    assert [(group.zh, group.zh_lines) for group in align(zh, ug, encoder)] == [
        ("我来。", [2]),
        ("大山。", [2]),
    ]
    assert lines(align(zh, ug, encoder, split=False)) == [([2], [1])]


def test_a_mistranslation_stays_with_its_source(encoder):
    groups = align([ZH[0], "不大山。", *ZH[2:]], UG, encoder)
    assert lines(groups) == [([n], [n]) for n in range(1, 6)]
    assert (groups[1].verdict, groups[1].findings[0].check) == ("conflict", "meaning")


def test_one_sentence_as_six_on_either_side(encoder):
    zh, ug = [*ZH, "花马。"], [*UG, "گۈل ئات."]
    one_zh, one_ug = "，".join(each[:-1] for each in zh) + "。", "، ".join(each[:-1] for each in ug) + "."
    six, first, last = [*range(2, 8)], ("鱼饭。", "بېلىق تاماق."), ("钱路。", "پۇل يول.")
    assert lines(align([first[0], one_zh, last[0]], [first[1], *ug, last[1]], encoder))[1] == ([2], six)
    assert lines(align([first[0], *zh, last[0]], [first[1], one_ug, last[1]], encoder))[1] == (six, [2])


def test_a_short_omission_inside_a_group_is_reported(encoder):
    (group,) = align(["我来大山。30元。新书好茶。"], ["مەن كەلدى چوڭ تاغ يېڭى كىتاب ياخشى چاي."], encoder)
    assert group.verdict == "conflict"
    assert [group.zh[start:end] for start, end in group.findings[0].zh] == ["30元"]


def test_wrapped_lines_are_joined_and_keep_their_numbers(encoder):
    zh = ["我来大山，新书好茶小猫花", "马。鱼饭钱路，雨门家狗水", "你去。"]
    ug = ["مەن كەلدى چوڭ تاغ، يېڭى كىتاب", "ياخشى چاي كىچىك مۈشۈك گۈل ئات.", "بېلىق تاماق پۇل يول، يامغۇر"]
    groups = align(zh, [*ug, "ئىشىك ئۆي ئىت سۇ سەن باردى."], encoder)
    assert lines(groups) == [([1, 2], [1, 2]), ([2, 3], [3, 4])]
    assert [group.zh for group in groups] == ["我来大山，新书好茶小猫花马。", "鱼饭钱路，雨门家狗水你去。"]
    assert [group.score for group in groups] == [1, 1]


def test_a_model_without_thresholds_aligns_but_gives_no_verdicts(encoder):
    encoder.stored_calibration = Calibration()
    with pytest.warns(UserWarning, match="thresholds of words are missing.*xlsim train"):
        groups = align(ZH[:3], UG[:2], encoder)
    assert [(group.score, group.verdict) for group in groups] == [(1, "unchecked")] * 2 + [
        (None, "unchecked")
    ]


def test_empty_and_unrelated_documents(encoder):
    assert align([], [], encoder) == []
    assert lines(align(ZH[:2], [], encoder)) == [([1], []), ([2], [])]
    assert lines(align(ZH[:2], UG[3:], encoder)) == [([1], []), ([2], []), ([], [1]), ([], [2])]


def test_latin_uyghur_is_read_and_kept(encoder):
    assert [(group.ug, group.score) for group in align(["我来。"], ["Men keldi."], encoder)] == [
        ("Men keldi.", 1)
    ]


def test_a_sentence_that_the_model_cannot_read_whole_has_no_score(encoder):
    groups = align(["大山" * 40], ["چوڭ تاغ " * 40], encoder)
    assert (lines(groups), groups[0].score) == ([([1], [1])], None)


def translated(zh_ids, ug_ids, true=0.75, unrelated=0.0):
    """Aligns made-up vectors with the given cosines, and returns the ids that were paired."""
    rng = np.random.default_rng(0)
    meanings, common = rng.normal(size=(max(*zh_ids, *ug_ids) + 1, 512)), rng.normal(size=512)

    def vectors(ids):
        noise = rng.normal(size=(len(ids), 512))
        mixed = (
            unrelated**0.5 * common + (true - unrelated) ** 0.5 * meanings[ids] + (1 - true) ** 0.5 * noise
        )
        return (mixed / np.linalg.norm(mixed, axis=1, keepdims=True)).astype(np.float32)

    groups = matched_groups(vectors(zh_ids), vectors(ug_ids), [10] * len(zh_ids), [30] * len(ug_ids))
    return [([zh_ids[at] for at in a], [ug_ids[at] for at in b]) for a, b in groups]


@pytest.mark.parametrize(("true", "unrelated"), [(0.75, 0), (0.85, 0.25), (0.97, 0.9)])
def test_long_gaps_on_either_side_at_any_scale(true, unrelated):
    zh_ids = [*range(300, 700), *range(1400, 1430), *range(1900, 2300)]
    ug_ids = [*range(500), *range(600, 1900), *range(2200, 2600)]
    shared = sorted(set(zh_ids) & set(ug_ids))
    assert translated(zh_ids, ug_ids, true, unrelated) == [([n], [n]) for n in shared]


def test_an_excerpt_is_found_in_a_long_document():
    assert translated([*range(2000)], [7, 900, 901, 1999]) == [([n], [n]) for n in (7, 900, 901, 1999)]


def test_the_cells_searched_grow_linearly(monkeypatch):
    cells, best_path = [], sentence_path._best_path

    def counting(first, second, band, *rest):
        cells[-1] += int((band[:, 1] - band[:, 0] + 1).sum())
        return best_path(first, second, band, *rest)

    monkeypatch.setattr(sentence_path, "_best_path", counting)
    for size in (1000, 4000):
        cells.append(0)
        translated([*range(size)], [*range(size // 2), *range(size, 3 * size // 2)])
    assert cells[1] < 5 * cells[0]


def test_a_sentence_that_the_path_left_out_joins_the_group_that_it_completes(encoder):
    zh = Sentences(["我来，大山，新书。", "好茶。"], split=False, uyghur=False)
    ug = Sentences([*UG[:3], UG[4], UG[3]], split=False, uyghur=True)
    path = [(range(1), range(1, 2)), (range(1, 2), range(4, 5))]
    assert widened(path, (zh, ug), encoder) == [(range(1), range(3)), path[1]]


def test_a_sentence_far_from_its_source_stays_with_it_only_in_its_place(encoder):
    zh, far = "你去鱼饭钱。", "سەن باردى گۈل ئات ئىت."
    between = align([*ZH[:2], f"不{zh}", *ZH[2:]], [*UG[:2], far, *UG[2:]], encoder)
    assert (lines(between)[2], between[2].verdict) == (([3], [3]), "unrelated")
    apart = align([*ZH[:2], f"不{zh}", *ZH[2:]], [*UG[:2], far, "يامغۇر سۇ.", *UG[2:]], encoder)
    assert lines(apart)[2:5] == [([3], []), ([], [3]), ([], [4])]
