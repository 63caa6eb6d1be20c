import pytest

from xlsim_st.text.lexicon import chinese_words, glosses, lexicon


@pytest.mark.parametrize(
    "forms, chinese",
    [
        ("كىتاب كىتابلار كىتابىمنى", "书"),
        ("بالا بالىسى بالىلارنىڭ", "孩子"),
        ("مەكتەپ مەكتەپكە مەكتىپىمىزدە", "学校"),
        ("ئوغۇل ئوغلى ئوغلىنى", "儿子"),
    ],
)
def test_a_stem_is_found_under_its_endings_and_changed_vowels(forms, chinese):
    for form in forms.split():
        assert chinese in glosses(form), form


def test_a_short_stem_does_not_claim_every_word_that_it_starts():
    assert "水" in glosses("سۇنى")
    assert "水" not in glosses("سۇلياۋ")


@pytest.mark.parametrize("word", ["", "ئ", "USB", "医生", "ژ" * 100_000], ids=len)
def test_other_text_has_no_gloss(word):
    assert glosses(word) == ()


def test_chinese_words_are_listed_ones_that_do_not_overlap():
    text = "医生和孩子在学校，OK 😀医院"
    spans = chinese_words(text)
    assert {"医生", "孩子", "学校", "医院"} <= {text[start:end] for start, end in spans} <= lexicon().chinese
    assert all(end <= start for (_, end), (start, _) in zip(spans, spans[1:], strict=False))
    assert chinese_words("") == []
