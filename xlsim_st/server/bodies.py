"""JSON bodies, read strictly."""

import json
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal, NoReturn, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from xlsim_st.server import limits

Item = TypeVar("Item")


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("the text is empty")
    return text


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Language = Literal["zh", "ug", "en"]
Words = Annotated[str, Field(max_length=limits.TEXT)]
Filled = Annotated[Words, AfterValidator(_filled)]
Batch = Annotated[list[Item], Field(max_length=limits.BATCH, fail_fast=True)]
Texts = Annotated[
    Batch[Filled], Field(min_length=1), BeforeValidator(_listed, json_schema_input_type=str | list[str])
]


class Body(BaseModel):
    """For our own endpoints, where an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Refusal(BaseModel):
    error: str = Field(description="The cause. Under /v1 it is OpenAI's object, with a `message`.")


def _not_a_number(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number that JSON has")


def _parsed(body: bytes) -> Any:
    try:
        value = json.loads(body.decode("utf-8-sig"), parse_constant=_not_a_number)
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeDecodeError:
        raise HTTPException(400, "the body is not UTF-8") from None
    except UnicodeEncodeError:
        raise HTTPException(400, "the body holds a lone surrogate, which is half a character") from None
    except RecursionError:
        raise HTTPException(400, "the JSON is nested too deeply") from None
    except ValueError as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    return value


class _JsonRequest(Request):
    async def json(self) -> Any:
        return _parsed(await self.body())


class _JsonRoute(APIRoute):
    """Takes a body as JSON whatever its Content-Type says, since `curl -d` calls it a form."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            headers = [(b"content-type", b"application/json"), *request.scope["headers"]]
            return await handler(_JsonRequest({**request.scope, "headers": headers}, request.receive))

        return handle


def json_router(tag: str) -> APIRouter:
    refused: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal, "description": "Refused"}}
    return APIRouter(route_class=_JsonRoute, tags=[tag], responses=refused)
