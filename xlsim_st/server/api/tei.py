"""The protocol of Text Embeddings Inference, which huggingface-hub's client speaks."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError

from xlsim_st.server.api.vectors import vectors
from xlsim_st.server.bodies import Batch, Filled, Texts, json_router
from xlsim_st.server.service import Served, Service

router = json_router("Text Embeddings Inference")
Truncate = Annotated[bool | None, Field(description="Read the start of a text that is too long.")]


class EmbedBody(BaseModel):
    inputs: Texts = Field(examples=[["他明天来。"]])
    dimensions: int | None = Field(None, description="Keep only the first ones.", examples=[None])
    truncate: Truncate = False


class Sentences(BaseModel):
    source_sentence: Filled
    sentences: Batch[Filled]


class SimilarityBody(BaseModel):
    inputs: Sentences
    truncate: Truncate = False


class RerankBody(BaseModel):
    query: Filled = Field(examples=["他明天来。"])
    texts: Batch[Filled] = Field(examples=[["ئۇ ئەتە كەلمەيدۇ.", "ئۇ ئەتە كېلىدۇ."]])
    raw_scores: bool | None = Field(False, description="Leave a negative cosine as it is, and not at 0.")
    return_text: bool | None = False
    truncate: Truncate = False


class Rank(BaseModel):
    index: int
    score: float
    text: str | None = None


def _cosines(service: Service, query: str, texts: Sequence[str], truncate: bool | None) -> list[float]:
    found, _ = vectors(service.encoder, [query, *texts], truncate)
    return (found[1:] @ found[0]).clip(-1, 1).tolist()


@router.post("/rerank", response_model_exclude_none=True)
def rerank(body: RerankBody, service: Served) -> list[Rank]:
    """The texts, from the nearest to the query down. The score is the cosine."""
    scores = _cosines(service, body.query, body.texts, body.truncate)
    return [
        Rank(
            index=at,
            score=score if body.raw_scores else max(score, 0),
            text=body.texts[at] if body.return_text else None,
        )
        for at, score in sorted(enumerate(scores), key=lambda each: -each[1])
    ]


@router.post("/embed", response_model=list[list[float]])
def embed(body: EmbedBody, service: Served) -> JSONResponse:
    """A unit vector for each text."""
    return JSONResponse(vectors(service.encoder, body.inputs, body.truncate, body.dimensions)[0].tolist())


@router.post("/similarity")
def similarity(body: SimilarityBody, service: Served) -> list[float]:
    """The cosine of each sentence with the source sentence."""
    return _cosines(service, body.inputs.source_sentence, body.inputs.sentences, body.truncate)


@router.post("/", summary="Embed or similarity")
def by_shape(body: dict[str, Any], service: Served) -> Any:
    """`InferenceClient` sends every task here. The shape of `inputs` says which of the two it is."""
    try:
        if isinstance(body.get("inputs"), dict):
            return similarity(SimilarityBody.model_validate(body), service)
        return embed(EmbedBody.model_validate(body), service)
    except ValidationError as error:
        errors = [each | {"loc": ("body", *each["loc"])} for each in error.errors()]
        raise RequestValidationError(errors) from None
