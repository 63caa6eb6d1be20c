"""Puts the server together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from anyio import to_thread
from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer

from xlsim_st.server import limits
from xlsim_st.server.access import Access
from xlsim_st.server.api import amagama, openai, own, tei
from xlsim_st.server.faults import HANDLERS
from xlsim_st.server.guard import Guard
from xlsim_st.server.pages import add_pages
from xlsim_st.server.review import routes
from xlsim_st.server.review.reviews import Reviews
from xlsim_st.server.review.shelf import Shelf
from xlsim_st.server.service import Service

_SPARE_THREADS = 8  # for the pages' files, while the queue is full


def create_app(service: Service, access: Access, shelf: Shelf) -> FastAPI:
    reviews = Reviews(service, shelf)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = limits.QUEUE + _SPARE_THREADS
        reviews.resume()
        yield
        service.worker.stop()
        reviews.jobs.end_all()

    app = FastAPI(
        title="xlsim",
        summary="Checks, search and vectors for Chinese and Uyghur.",
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        exception_handlers=HANDLERS,
        redirect_slashes=False,
        # The guard checks the token. This gives the OpenAPI page a place to type it.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [],
    )
    app.state.service, app.state.reviews = service, reviews
    app.add_middleware(Guard, access=access)
    for protocol in own, openai, tei, amagama:
        app.include_router(protocol.router)
    for router in routes.uploads, routes.router:
        app.include_router(router, include_in_schema=False)
    add_pages(app)
    return app
