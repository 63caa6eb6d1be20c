import json
import random

from training import prefix
from xlsim_st.text.prefix_rules import PrefixRules

WORDS = {"好": "ياخشى", "坏": "يامان", "书": "كىتاب", "马": "ئات", "鱼": "بېلىق", "路": "يول"}


def test_agreement_is_set_against_chance():
    assert prefix.agreement("aaab", "aabb") == {"agreement": 0.75, "chance": 0.5, "kappa": 0.5}


def test_fitted_rules_agree_on_unseen_translations(monkeypatch):
    def sentiment(text):
        return text.count("好") - text.count("坏") + 0.1 * text.count("书") - 0.13 * text.count("马")

    monkeypatch.setattr(prefix, "chinese_sentiment", sentiment)
    monkeypatch.setattr("xlsim_st.text.prefix_rules.chinese_sentiment", sentiment)
    rng = random.Random(0)
    chinese = ["".join(rng.choices(list(WORDS), k=rng.randint(2, 30))) for _ in range(400)]
    pairs = [(zh, " ".join(WORDS[character] for character in zh)) for zh in chinese]
    found = prefix.measure(prefix.fit_rules(pairs[:300]), pairs[300:])["prefix"]
    assert found["agreement"] > 0.9 and found["chance"] < 0.4


def test_the_recorded_results_are_those_of_the_shipped_rules():
    assert json.loads(prefix.RESULTS.read_text())["rules"] == PrefixRules.read().settings()
