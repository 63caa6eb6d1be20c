"""Sentences from a template, so that a smoke run needs no files."""

from itertools import product

from training.paper.data import Data, Labelled, divided, reduced
from training.paper.scales import Scale

_WHEN = {"今天": "بۈگۈن", "昨天": "تۈنۈگۈن"}
_WHO = {"他": "ئۇ", "老师": "ئوقۇتقۇچى", "学生": "ئوقۇغۇچى"}
_WHAT = {"书": "كىتابنى", "猫": "مۈشۈكنى", "花": "گۈلنى", "马": "ئاتنى", "鱼": "بېلىقنى"}
_DID = {"看": ("كۆردى", "كۆرمىدى"), "卖": ("ساتتى", "ساتمىدى")}
# A statement and its denial, each in Chinese and in Uyghur.
QUADS = [
    (
        f"{when}{who}{did}了{what}。",
        f"{_WHEN[when]} {_WHO[who]} {_WHAT[what]} {_DID[did][0]}.",
        f"{when}{who}没{did}{what}。",
        f"{_WHEN[when]} {_WHO[who]} {_WHAT[what]} {_DID[did][1]}.",
    )
    for when, who, what, did in product(_WHEN, _WHO, _WHAT, _DID)
]


def toy_data(scale: Scale) -> Data:
    paper: list[Labelled] = [row for zh, ug, _, ug_not in QUADS for row in ((zh, ug, 1), (zh, ug_not, 0))]
    mirrored: list[Labelled] = [row for _, ug, zh, ug_not in QUADS for row in ((zh, ug_not, 1), (zh, ug, 0))]
    configs = {"paper": reduced(divided(paper), scale), "pairs": reduced(divided(paper + mirrored), scale)}
    return Data("toy sentences", configs, [row[:2] for row in configs["paper"]["train"] if row.label])
