"""The figures on verdicts that the README and the cards quote from the judge's benchmark."""

from collections.abc import Mapping
from typing import Any

TITLES = {
    "errors": "Realistic errors in FLORES sentences caught",
    "true/flores": "True FLORES pairs left alone",
    "true/firefox": "True Firefox for Android strings left alone",
    "quads/written": "Model-written quads, verdict",
    "quads/software": "Human-translated minimal pairs, verdict",
}


def quoted(judged: Mapping[str, Any], name: str, fingerprint: str) -> dict[str, Any]:
    """`judged` is `results/judge.json`. Figures that were measured on other weights are left out."""
    run = judged.get("models", {}).get(name, {})
    return {key: run["judge"][key] for key in TITLES} if run.get("fingerprint") == fingerprint else {}
