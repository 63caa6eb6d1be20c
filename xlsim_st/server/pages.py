"""The pages and their files. None of them loads anything from elsewhere."""

import mimetypes
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from xlsim_st.report.language import page_strings
from xlsim_st.server.bodies import Language

router = APIRouter(include_in_schema=False)
_FOLDER = Path(__file__).with_name("page")


@router.get("/")
async def review_page() -> FileResponse:
    return FileResponse(_FOLDER / "index.html")


@router.get("/docs")
async def api_page() -> FileResponse:
    return FileResponse(_FOLDER / "docs.html")


@router.get("/static/report/{name}")
async def drawing(name: Literal["draw.js", "draw.css"]) -> FileResponse:
    return FileResponse(str(files("xlsim_st.report") / name))


@router.get("/static/strings/{lang}")
def strings(lang: Language) -> dict[str, Any]:
    return page_strings(lang, "review")


def add_pages(app: FastAPI) -> None:
    # Windows takes these from its registry, where they may be wrong, and a browser then runs no module.
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"), (".woff2", "font/woff2"):
        mimetypes.add_type(kind, suffix)
    app.include_router(router)
    app.mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.mount("/static", StaticFiles(directory=_FOLDER))
