"""amaGama's protocol for translation memories, which Weblate and Virtaal speak."""

import re
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel
from starlette.convertors import PathConvertor, register_url_convertor

from xlsim_st.server import limits
from xlsim_st.server.bodies import Words, json_router
from xlsim_st.server.service import Served
from xlsim_st.tasks.search import Hit
from xlsim_st.text.scripts import language

router = json_router("amaGama")
# Weblate asks only about the codes that are listed, spelt in lower case with underscores.
_CODES = [
    "zh",
    "zh_cn",
    "zh_hans",
    "zh_hans_sg",
    "zh_hant",
    "zh_hant_hk",
    "zh_hk",
    "zh_sg",
    "zh_tw",
    "ug",
    "ug_cn",
]
_DOUBTFUL = 79  # the most for a hit that is no answer: Weblate fills in translations by itself from 80


class _AnyText(PathConvertor):
    regex = "(?s:.*)"  # with line breaks too


register_url_convertor("any_text", _AnyText())


class Unit(BaseModel):
    source: str
    target: str
    quality: int
    rank: float


def _language(code: str) -> str:
    return re.split("[-_@]", code.lower())[0]


def _unit(hit: Hit, counterpart: str, source_language: str) -> Unit:
    forward = source_language == language(hit.text) or source_language != language(counterpart)
    source, target = (hit.text, counterpart) if forward else (counterpart, hit.text)
    faulty = any(finding.severity == "error" for finding in hit.findings or ())
    if source.split() == hit.query.split() and not faulty:
        quality = 100
    else:
        quality = min(max(round(100 * hit.score), 0), 99 if hit.is_answer else _DOUBTFUL)
    return Unit(source=source, target=target, quality=quality, rank=round(100 * hit.score, 2))


@router.get("/tmserver/languages", include_in_schema=False)
@router.get("/tmserver/languages/")
async def languages() -> dict[str, list[str]]:
    return {"sourceLanguages": _CODES, "targetLanguages": _CODES}


@router.get("/tmserver/{source}/{target}/unit/{text:any_text}", summary="Look up a text")
def unit(
    source: str,
    target: str,
    text: Words,
    service: Served,
    min_similarity: Annotated[float, Query(ge=0, le=100)] = 70,
    max_candidates: Annotated[int, Query(ge=1, le=limits.TOP)] = 5,
) -> list[Unit]:
    """Translations from every served memory. Quality is 100 only for the same text."""
    if {_language(source), _language(target)} != {"zh", "ug"} or not text.strip():
        return []  # Weblate tries a new service with English and German
    units = [
        _unit(hit, hit.counterpart, _language(source))
        for index in service.indexes.values()
        if index.is_memory
        for hit in index.search(text, max_candidates, (min_similarity - 0.5) / 100)
        if hit.counterpart and hit.counterpart.strip()
    ]
    units.sort(key=lambda each: (-each.quality, -each.rank))
    distinct: dict[tuple[str, str], Unit] = {}
    for each in units:
        distinct.setdefault((each.source, each.target), each)
    return [each for each in distinct.values() if each.quality >= min_similarity][:max_candidates]
