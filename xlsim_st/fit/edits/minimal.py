"""Rule-made minimal edits: one change of meaning, with everything else left as it was.

A wrong edit teaches a model a wrong label, while a missed one costs nothing, so an unsure rule makes none.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from xlsim_st.fit.edits import antonyms, negation_ug, negation_zh, number_edits
from xlsim_st.text.spelling import clean

Kind = Literal["negation", "antonym", "number"]

#: Longer texts are paragraphs, where the rules cannot tell which clause answers which.
MAX_CHARACTERS = 600


@dataclass(frozen=True)
class Edit:
    """A translation pair after one change to both sides."""

    kind: Kind
    zh: str
    ug: str


def _remove_negation(zh: str, ug: str) -> tuple[str, str] | None:
    flip = negation_ug.affirm(ug, zh)
    if not flip:
        return None
    # In a long sentence two negations may belong to different verbs: ask for a sign that they do not.
    if not flip.final or len(zh) > 30:
        signs = [*flip.glosses, *(["法", "能"] if flip.verb and flip.verb.able else [])]
        signs += {"exists": ["有"], "noun": ["是"]}.get(flip.kind, [])
        if not any(re.search(f"[不没沒未无無勿别][有会能要法被]?{sign}", zh) for sign in signs):
            return None
    wish = bool(re.search("[غقگك][ۇۈ]\\w* يوق", ug))
    chinese = negation_zh.affirm(zh, existential=flip.kind == "exists" and not wish)
    return (chinese, flip.text) if chinese else None


def _add_negation(zh: str, ug: str) -> tuple[str, str] | None:
    flip = negation_ug.negate(ug, zh)
    if not flip:
        return None
    if verb := flip.verb:
        allowed = verb.stem == "بول" and bool(re.search(r"(?:ش(?:قا|كە)|س[اەى]\w*) بولىدۇ\W*$", ug))
        chinese = negation_zh.negate_verb(zh, verb.tense, flip.glosses, able=verb.able or allowed)
    else:
        chinese = negation_zh.negate_state(zh, flip.kind)
    return (chinese, flip.text) if chinese else None


def _negations(zh: str, ug: str) -> Iterator[tuple[str, str]]:
    if pair := _remove_negation(zh, ug) or _add_negation(zh, ug):
        yield pair


def minimal_edits(zh: str, ug: str, rng: random.Random) -> list[Edit]:
    """Return at most one edit of each kind. Each is again a translation, of something else.

    >>> [edit.zh for edit in minimal_edits("他来了", "ئۇ كەلدى", random.Random(0))]
    ['他没来']
    """
    zh, ug = clean(zh), clean(ug)
    if max(len(zh), len(ug)) > MAX_CHARACTERS:
        return []
    options: dict[Kind, list[tuple[str, str]]] = {
        "negation": list(_negations(zh, ug)),
        "antonym": list(antonyms.swap_both(zh, ug)),
        "number": list(number_edits.change_both(zh, ug, rng)),
    }
    return [Edit(kind, *rng.choice(pairs)) for kind, pairs in options.items() if pairs]


def edit_uyghur(ug: str, rng: random.Random) -> list[tuple[str, str]]:
    """Return (kind, edited sentence), at most one of each kind: false partners for the unchanged Chinese."""
    ug = clean(ug)
    if len(ug) > MAX_CHARACTERS:
        return []
    flip = negation_ug.affirm(ug) or negation_ug.negate(ug)
    options = {
        "negation": [flip.text] if flip else [],
        "antonym": list(antonyms.swap_uyghur(ug)),
        "number": list(number_edits.change_uyghur(ug, rng)),
    }
    return [(kind, rng.choice(texts)) for kind, texts in options.items() if texts]
