"""xlsim's own endpoints."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, JsonValue

from xlsim_st.checks.checker import Checked, Checker
from xlsim_st.report.language import translate_finding, translate_result
from xlsim_st.server import limits
from xlsim_st.server.bodies import Batch, Body, Filled, Language, Words, json_router
from xlsim_st.server.service import Served
from xlsim_st.tasks.check import segment_of
from xlsim_st.tasks.search import Hit

router = json_router("xlsim")
_FOLDERS = re.compile(r"^(?:/|[A-Za-z]:\\|\\\\)(?:.*[\\/])?", re.DOTALL)


class CheckBody(Body):
    pairs: Batch[Annotated[list[Words], Field(min_length=2)]] = Field(
        description="Each is a Chinese and a Uyghur text, in either order.",
        examples=[[["他明天不来。", "ئۇ ئەتە كېلىدۇ."]]],
    )
    ignore: Batch[str] = Field([], description="The ids of checks to leave out.", examples=[["spelling"]])
    lang: Language = Field("en", description="The language of the messages.")


class Checks(BaseModel):
    results: list[Checked]


class SearchBody(Body):
    query: Filled = Field(examples=["怎么退款？"])
    index: str | None = Field(None, description="A name from /info; needed if several are served.")
    top: int = Field(5, ge=1, le=limits.TOP)
    min_score: float | None = Field(None, description="Leave out rows of a lower cosine.")
    where: Annotated[dict[str, JsonValue], Field(max_length=limits.BATCH)] = Field(
        {}, description="For each field, the value or the list of values that a row must have."
    )
    check: bool = Field(True, description="Whether a translation memory's hits get their findings.")
    lang: Language = Field("en", description="The language of the messages.")
    model_config = Body.model_config | {"json_schema_extra": {"examples": [{"query": "怎么退款？"}]}}


class Hits(BaseModel):
    results: list[Hit]


@router.get("/health")
async def health() -> dict[str, str]:
    """Answers once the model and the indexes are loaded, also under load, and needs no token."""
    return {"status": "ok"}


@router.get("/info")
def info(service: Served) -> dict[str, Any]:
    """The model, the indexes and the limits."""
    return {
        "model_id": service.model,
        "dimension": service.encoder.dimension,
        "max_input_length": service.encoder.max_tokens,
        "indexes": [
            {"name": name, "rows": len(index), "is_memory": index.is_memory}
            for name, index in service.indexes.items()
        ],
        "limits": {name.lower(): value for name, value in vars(limits).items() if name.isupper()},
    }


@router.post("/check", summary="Check pairs")
def check_pairs(body: CheckBody, service: Served) -> Checks:
    """A result for each pair, as `xlsim check --json` gives it. Spans count code points."""
    segments = [segment_of(pair, number) for number, pair in enumerate(body.pairs, 1)]
    results = Checker(service.meaning, ignore=body.ignore).results(segments)
    return Checks(results=[translate_result(result, body.lang) for _, result in results])


def _public(hit: Hit, lang: str) -> Hit:
    findings = hit.findings and [translate_finding(finding, lang) for finding in hit.findings]
    return replace(hit, findings=findings, source=_FOLDERS.sub("", hit.source))


@router.post("/search", summary="Search an index")
def search(body: SearchBody, service: Served) -> Hits:
    """The best rows, as `xlsim search --json` gives them. Offer only those with `is_answer`."""
    index = service.index(body.index)
    hits = index.search(body.query, body.top, body.min_score, where=body.where, check=body.check)
    return Hits(results=[_public(hit, body.lang) for hit in hits])
