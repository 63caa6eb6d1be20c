import pytest

from xlsim_st.checks.check import Pair, Settings
from xlsim_st.checks.registry import RULES
from xlsim_st.segment import Segment, Text


@pytest.fixture
def found():
    """Runs one rule on one pair. Gives each finding's message, then the words that its spans cover."""

    def run(check, zh, ug, glossary=(), **rest):
        rule = next(rule for rule in RULES if rule.id == check)(Settings(tuple(glossary)))
        zh, ug = (Text(side) if isinstance(side, str) else side for side in (zh, ug))
        return [
            (each.message, *(zh.words[a:b] for a, b in each.zh), *(ug.words[a:b] for a, b in each.ug))
            for each in rule.findings(Pair.of(Segment(zh, ug, **rest)))
        ]

    return run
