"""OpenAI's embeddings protocol."""

import base64
from typing import Any, Literal

from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, field_validator

from xlsim_st.server.api.vectors import vectors
from xlsim_st.server.bodies import Texts, json_router
from xlsim_st.server.service import Served

router = json_router("OpenAI")


class EmbeddingsBody(BaseModel):
    input: Texts = Field(examples=[["他明天来。", "ئۇ ئەتە كېلىدۇ."]])
    model: str | None = Field(None, description="Ignored: the server has one model.")
    encoding_format: Literal["float", "base64"] | None = "float"
    dimensions: int | None = Field(None, description="Keep only the first ones.", examples=[None])
    truncate: bool = Field(False, description="Read the start of a text that is too long, and not refuse it.")

    @field_validator("input", mode="before")
    @classmethod
    def _not_tokens(cls, value: Any) -> Any:
        first = value[0] if isinstance(value, list) and value else None
        if isinstance(first, int) or (isinstance(first, list) and first and isinstance(first[0], int)):
            raise ValueError(
                "expected text, got token ids, which are those of another model's tokenizer; "
                "in LangChain, use OpenAIEmbeddings(check_embedding_ctx_length=False)"
            )
        return value


@router.post("/v1/embeddings")
def embeddings(body: EmbeddingsBody, service: Served) -> JSONResponse:
    """A unit vector for each text, under `data`."""
    found, tokens = vectors(service.encoder, body.input, body.truncate, body.dimensions)
    packed = body.encoding_format == "base64"
    rows = (
        base64.b64encode(row.astype("<f4").tobytes()).decode() if packed else row.tolist() for row in found
    )
    data = [{"object": "embedding", "index": at, "embedding": row} for at, row in enumerate(rows)]
    usage = {"prompt_tokens": tokens, "total_tokens": tokens}
    return JSONResponse({"object": "list", "data": data, "model": service.model, "usage": usage})


@router.get("/v1/models")
async def models(service: Served) -> dict[str, Any]:
    """The one model."""
    model = {"id": service.model, "object": "model", "created": 0, "owned_by": "xlsim"}
    return {"object": "list", "data": [model]}
