import pytest

from tests.judge.toy import StateEncoder, toy_judge, ug_of
from xlsim_st.checks.check import Pair
from xlsim_st.checks.meaning.copied import without_copies
from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.segment import Segment, Text

ZH = "猫狗马鱼饭山花。"
SENTENCES = [ZH, "我你他书水茶。", "门家来去大小。", "好新路钱雨。"]


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    encoder = StateEncoder()
    encoder.judge_file = tmp_path_factory.mktemp("judge") / "judge.safetensors"
    toy_judge().save(encoder.judge_file)
    return Meaning(encoder)


def pair(zh, ug, **rest):
    return Pair.of(Segment(Text(zh), Text(ug), **rest))


def found(meaning, zh, ug, **rest):
    """Each finding's message, then the words that its spans cover on each side."""
    (opinion,) = meaning.opinions([pair(zh, ug, **rest)])
    assert (opinion.risk >= 0.5) == bool(opinion.findings)
    assert all((each.check, each.severity) == ("meaning", "error") for each in opinion.findings)
    return [
        (each.message, "|".join(zh[a:b] for a, b in each.zh), "|".join(ug[a:b] for a, b in each.ug))
        for each in opinion.findings
    ]


def test_a_true_pair_is_left_alone(judged):
    assert found(judged, ZH, ug_of(ZH)) == []


def test_a_wrong_word_is_named_with_its_counterpart(judged):
    assert found(judged, ZH, ug_of(ZH.replace("马", "雨"))) == [
        ("meaning differs: “马” against “يامغۇر”", "马", "يامغۇر")
    ]


@pytest.mark.parametrize(
    "source, without_zh, without_ug",
    [("zh", "added in", "missing from"), ("ug", "missing from", "added in")],
)
def test_missing_and_added_depend_on_which_side_is_the_source(judged, source, without_zh, without_ug):
    short, words = ZH.replace("马鱼饭", ""), ug_of("马鱼饭")
    assert found(judged, ZH, ug_of(short), source=source) == [
        (f"{without_ug} the translation: “马鱼饭”", "马鱼饭", "")
    ]
    assert found(judged, short, ug_of(ZH), source=source) == [
        (f"{without_zh} the translation: “{words}”", "", words)
    ]


@pytest.mark.parametrize(
    "zh, ug, word",
    [
        (
            "<b>猫狗</b>%s\u200b马鱼饭山花。",
            "\u200f<i>مۈشۈك  ئىت</i> %s يامغۇر بېلىق تاماق تاغ گۈل.",
            "يامغۇر",
        ),
        ('<a href="𠀀😀">猫狗马</a>鱼饭山花。', "مۈشۈك ئىت ﻳﺎﻣـﻐﯘﺭ بېلىق تاماق تاغ گۈل.", "ﻳﺎﻣـﻐﯘﺭ"),
        ("  " + ZH, "Müshük it yamghur bëliq tamaq tagh gül.", "yamghur"),
        (ZH, "Мүшүк ит ямғур белиқ тамақ тағ гүл.", "ямғур"),
    ],
)
def test_spans_and_quotes_are_of_the_text_as_given(judged, zh, ug, word):
    assert found(judged, zh, ug) == [(f"meaning differs: “马” against “{word}”", "马", word)]


@pytest.mark.parametrize("times", [1, 6])
def test_a_paragraph_of_any_length_names_its_faulty_sentence(judged, times):
    sentences = [each[turn:-1] + each[:turn] + "。" for turn in range(times) for each in SENTENCES]
    zh = "".join(sentences)
    assert (len(zh) > StateEncoder.max_tokens) == (times > 1)
    assert found(judged, zh, ug_of(zh)) == []
    faulty = sentences[-2]
    before, after = "".join(sentences[:-2]), sentences[-1]
    ug = ug_of(before + faulty.replace("来", "马") + after)
    (opinion,) = judged.opinions([pair(zh, ug)])
    (finding,) = opinion.findings
    assert finding.message == f"sentence {len(sentences) - 1}: meaning differs: “来” against “ئات”"
    assert finding.zh == ((zh.rindex("来"), zh.rindex("来") + 1),)
    assert finding.ug == ((ug.rindex("ئات"), ug.rindex("ئات") + 3),)


def test_a_whole_sentence_that_is_missing_or_added_is_found(judged):
    whole, cut = "".join(SENTENCES), "".join(SENTENCES[:1] + SENTENCES[2:])
    zh, ug = SENTENCES[1], ug_of(SENTENCES[1])
    assert found(judged, whole, ug_of(cut)) == [(f"sentence 2: missing from the translation: “{zh}”", zh, "")]
    assert found(judged, cut, ug_of(whole)) == [(f"sentence 2: added in the translation: “{ug}”", "", ug)]


def test_only_text_that_cannot_be_parted_is_too_long(judged):
    clauses = "".join(SENTENCES * 3).replace("。", "，")
    assert not any("too long" in message for message, *_ in found(judged, clauses, ug_of(clauses)))
    ((message, zh, ug),) = found(judged, "好茶。" + "猫狗" * 40, ug_of("好茶。猫狗"))
    assert message == "too long: the Chinese side has 82 tokens, and the model reads 64"
    assert (zh, ug) == ("猫狗" * 40, "")


def test_unrelated_sides_are_marked_whole(judged):
    ug = ug_of(SENTENCES[1])
    assert found(judged, ZH, ug) == [("the two sides are about different things", ZH, ug)]
    assert not judged.opinions([pair(ZH, ug)])[0].related


@pytest.mark.parametrize(
    "zh, ug", [("", ""), (ZH, ""), (" ", "ئات"), ("<br/>", "ئات"), ("25", "25%"), ("USB", "USB")]
)
def test_an_empty_or_wordless_side_is_for_the_rules(judged, zh, ug):
    assert found(judged, zh, ug) == []


@pytest.mark.parametrize("zh, ug", [("。", "ئات"), (ZH, "…"), ("马", "ئات"), ("马。。。。", "! ! ! ئات.")])
def test_the_least_of_texts_have_a_risk_and_spans_within_them(judged, zh, ug):
    (opinion,) = judged.opinions([pair(zh, ug)])
    assert 0 <= opinion.risk <= 1
    for each in opinion.findings:
        assert each.zh or each.ug
        assert all(
            0 <= a < b <= len(text) for text, spans in ((zh, each.zh), (ug, each.ug)) for a, b in spans
        )


def test_a_pair_s_neighbours_change_nothing(judged):
    texts = [ZH, "", "".join(SENTENCES), ZH.replace("马", "雨"), "猫狗" * 40, "猫狗山花。"]
    pairs = [pair(zh, ug_of(other)) for zh in texts for other in texts]
    for together, each in zip(judged.opinions(pairs), pairs, strict=True):
        (alone,) = judged.opinions([each])
        assert together.findings == alone.findings
        assert together[:2] == pytest.approx(alone[:2], abs=1e-3)


def test_without_its_own_judge_a_model_says_so_and_marks_both_sides(tmp_path):
    toy_judge().save(tmp_path / "judge.safetensors")
    for judge_file in None, tmp_path / "judge.safetensors":
        encoder = StateEncoder("other")
        encoder.judge_file = judge_file
        with pytest.warns(UserWarning, match="other has no judge for its weights"):
            meaning = Meaning(encoder)
        assert found(meaning, "茶好", "چاي ياخشى") == []
        assert [each[1:] for each in found(meaning, "茶不好", "چاي ياخشى")] == [("茶不好", "چاي ياخشى")]


@pytest.mark.parametrize("copied", ["AB-2024-XYZ-99812-QWERTY", "221B Baker Street, London", "13912345678"])
def test_what_both_sides_copy_is_not_compared(copied):
    short = without_copies(pair(f"猫 {copied} 狗", f"مۈشۈك {copied} ئىت"))
    assert (short.zh.text.split(), short.ug.text.split()) == (["猫", "狗"], ["مۈشۈك", "ئىت"])


@pytest.mark.parametrize("ug", ["مۈشۈك AB-2024-XYZ-99813", "AB-2024-XYZ-99812"])
def test_a_code_that_differs_or_stands_alone_is_left_whole(ug):
    given = pair("猫 AB-2024-XYZ-99812", ug)
    assert without_copies(given) == given
