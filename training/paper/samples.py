"""The five sample pairs of the paper's Table 10, with the cosines that it reports."""

from typing import NamedTuple


class Sample(NamedTuple):
    zh: str
    ug: str
    ug_in_chinese: str  # for the Word2vec column; model-written from the paper's English glosses
    rebuilt: str  # the side that is damaged in our copy of the paper, and so is model-written
    reported: tuple[float, float, float, float]  # Word2vec, LSTM-attention, the method, the method whitened


SAMPLES = [
    Sample(
        "我喜欢这个东西", "مەن بۇ نەرسىنى ياقتۇرىمەن", "这个东西被我喜欢", "", (0.714, 0.805, 0.903, 0.947)
    ),
    Sample("一个可爱的女孩", "بىر قىز", "一个女孩", "ug", (0.621, 0.583, 0.367, 0.375)),
    Sample("他无法战胜我", "ئۇ مېنى قانداقمۇ ئۇرسۇن؟", "他怎么能打败我？", "", (0.681, -0.600, 0.851, 0.394)),
    Sample("小明赢了", "شياۋ مىڭ ئۇتتۇرۇپ قويدى", "小明输了", "zh", (-0.141, -0.333, -0.271, -0.605)),
    Sample(
        "这个数据集不开源",
        "بۇ ئوچۇق كودلۇق سانلىق مەلۇمات توپلىمى",
        "这是一个开源数据集",
        "",
        (-0.132, 0.131, -0.331, -0.345),
    ),
]
