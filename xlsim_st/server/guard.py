"""What every request passes before it reaches an endpoint."""

import asyncio
import time

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from xlsim_st.server import limits
from xlsim_st.server.access import Access
from xlsim_st.server.faults import log, log_fault, refusal

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PAGES = ("/", "/docs")


def _is_public(scope: Scope) -> bool:
    """What is the same on every server: the pages, which then ask for the token, and their files."""
    path = scope["path"]
    fixed = path in (*_PAGES, "/health", "/openapi.json") or path.startswith("/static/")
    return fixed and scope["method"] in ("GET", "HEAD")


def _limited(scope: Scope, headers: Headers, receive: Receive) -> Receive:
    """Refuse a body that says it is too large, and cut off one that turns out to be."""
    most = limits.UPLOAD if scope["path"] == "/reviews" else limits.BODY
    too_large = f"the body is above the limit of {most / 2**20:g} MiB"
    if int(headers.get("content-length", 0)) > most:
        raise HTTPException(413, too_large)
    size, more = 0, True

    async def counted() -> Message:
        nonlocal size, more
        try:
            async with asyncio.timeout(limits.SILENCE if more else None):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"the body stopped for {limits.SILENCE} seconds") from None
        size, more = size + len(message.get("body", b"")), message.get("more_body", False)
        if size > most:
            raise HTTPException(413, too_large)
        return message

    return counted


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._busy = 0

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, public = Headers(scope=scope), _is_public(scope)
        self._access.require_host(headers)
        if not (public and scope["path"] in _PAGES and headers.get("sec-fetch-dest") == "document"):
            self._access.require_origin(headers)
        if not public:
            self._access.require_token(headers)
        receive = _limited(scope, headers, receive)
        if not public and self._busy >= limits.QUEUE:
            message = f"the queue is full, at its limit of {limits.QUEUE} requests; try again"
            raise HTTPException(429, message, {"Retry-After": "1"})
        self._busy += not public
        try:
            await self._app(scope, receive, send)
        finally:
            self._busy -= not public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status, start = 0, time.perf_counter()

        async def with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                cache = {"Cache-Control": "no-cache" if _is_public(scope) else "no-store"}
                MutableHeaders(scope=message).update(_HEADERS | cache)
            await send(message)

        try:
            await self._answer(scope, receive, with_headers)
        except HTTPException as error:
            await refusal(scope["path"], error.status_code, error.detail, error.headers)(
                scope, receive, with_headers
            )
        except ClientDisconnect:
            return
        except Exception as error:
            log_fault(error)
            if not status:
                message = f"internal error ({type(error).__name__}); the server's log says where"
                await refusal(scope["path"], 500, message)(scope, receive, with_headers)
        # The route's pattern, not the URL: amaGama's holds the user's text, and a review's holds its id.
        route = getattr(scope.get("route"), "path_format", "")
        if status >= 400 or not (_is_public(scope) or route.startswith("/reviews/")):
            named = f"{scope['method']} {route}" if route and status != 405 else "request"
            log.info("%s %d %.0f ms", named, status, 1000 * (time.perf_counter() - start))
