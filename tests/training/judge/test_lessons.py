import random

from training.judge.joins import joins
from training.judge.swaps import swapped

PAIRS = [
    ("门开着。", "ئىشىك ئوچۇق."),
    ("他来了。", "ئۇ كەلدى."),
    ("天很冷。", "ھاۋا سوغۇق."),
    ("猫在睡觉。", "مۈشۈك ئۇخلاۋاتىدۇ."),
]


def test_items_of_a_list_are_not_swapped():
    assert swapped("医生和老师来了。", "دوختۇر بىلەن مۇئەللىم كەلدى.", random.Random(0)) is None


def test_a_join_holds_the_same_two_sentences_on_each_side():
    made = list(joins(PAIRS, 4))
    assert len(made) == 4
    for _, (zh, ug) in made:
        in_zh, in_ug = ([each[side][:-1] in text for each in PAIRS] for side, text in enumerate((zh, ug)))
        assert in_zh == in_ug and sum(in_zh) == 2
