"""The learnt check."""

from collections.abc import Sequence
from typing import NamedTuple

from xlsim_st.checks.check import Pair
from xlsim_st.finding import Finding, Message
from xlsim_st.runtime.encoder import Encoder


class Opinion(NamedTuple):
    score: float | None  # the cosine; None where the model cannot read the pair
    risk: float = 0.0  # from 0.5 where there are findings
    findings: Sequence[Finding] = ()
    related: bool = True


class Meaning:
    id = "meaning"

    def __init__(self, encoder: Encoder) -> None:
        self.encoder, self.calibration = encoder, encoder.calibration

    def _opinion(self, pair: Pair, tokens: Sequence[int]) -> Opinion | None:
        for side, count in zip((Message("Chinese"), Message("Uyghur")), tokens, strict=True):
            if count > (limit := self.encoder.max_tokens):
                message = Message(
                    "too long: the {side} side has {count} tokens, and the model reads {limit}",
                    side=side,
                    count=count,
                    limit=limit,
                )
                return Opinion(None, 0.5, [Finding(self.id, "error", message)])
        return None

    def opinions(self, pairs: Sequence[Pair]) -> list[Opinion]:
        texts = [side.text for pair in pairs for side in (pair.zh, pair.ug)]
        tokens, vectors = self.encoder.token_counts(texts), self.encoder(texts)
        zh, ug = vectors[::2], vectors[1::2]
        found = []
        for at, verdict in enumerate(self.calibration.verdicts(zh, ug)):
            score = round(float(zh[at] @ ug[at]), 4)
            message = Message("the meaning differs" if verdict == "conflict" else "the subjects differ")
            findings = [] if verdict == "match" else [Finding(self.id, "error", message)]
            risk = (1 - max(score, 0)) / 2 + 0.5 * bool(findings)
            opinion = Opinion(score, risk, findings, verdict != "unrelated")
            found.append(self._opinion(pairs[at], tokens[2 * at : 2 * at + 2]) or opinion)
        return found
