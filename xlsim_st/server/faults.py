"""What a client and the log are told when something goes wrong."""

import logging
import traceback
from collections.abc import Mapping
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from xlsim_st.atomic import NoRoom
from xlsim_st.errors import InputError
from xlsim_st.server.worker import Stopped

log = logging.getLogger("xlsim")
_TOO_LARGE = ("too_long", "string_too_long")
_SHOWN = 1000  # characters of a message, which may quote the input


def log_fault(error: BaseException) -> None:
    """Its type and its frames. Its message may quote what a user sent."""
    log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip())


def refusal(path: str, status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """In the shape that the path's clients read."""
    error: Any = message[:_SHOWN].encode(errors="replace").decode()
    if path.startswith("/v1/"):
        kind = "invalid_request_error" if status < 500 else "server_error"
        error = {"message": error, "type": kind, "param": None, "code": None}
    return JSONResponse({"error": error}, status, headers)


def _invalid(error: RequestValidationError) -> tuple[int, str]:
    first = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"][1:])
    message = f"{place.lstrip('.') or first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}"
    return 413 if first["type"] in _TOO_LARGE else 422, message


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    path = request.scope["path"]
    if isinstance(error, HTTPException):
        return refusal(path, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return refusal(path, *_invalid(error))
    if isinstance(error, Stopped):
        return refusal(path, 503, "the server is stopping")
    if isinstance(error, NoRoom):
        return refusal(path, 507, f"nothing was stored: {error.cause}")
    return refusal(path, 422, request.app.state.service.public(str(error)))


HANDLERS: dict[Any, Any] = dict.fromkeys(
    [HTTPException, RequestValidationError, Stopped, InputError], _refuse
)
