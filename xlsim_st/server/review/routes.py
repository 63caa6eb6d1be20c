"""The review page's endpoints. They serve the page alone, so are no part of the OpenAPI schema."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response, UploadFile
from pydantic import Field

from xlsim_st.errors import InputError
from xlsim_st.formats.lines import NOT_TEXT
from xlsim_st.report.language import translate_finding
from xlsim_st.report.lines import form_of
from xlsim_st.segment import Segment, Side
from xlsim_st.server import limits
from xlsim_st.server.bodies import Body, Language, Words, json_router
from xlsim_st.server.review import downloads
from xlsim_st.server.review.database import Order, View, opened
from xlsim_st.server.review.intake import Pairing, take_in, without_places
from xlsim_st.server.review.reviews import Reviews
from xlsim_st.server.review.row import Row, mark_of
from xlsim_st.server.service import Served

uploads, router = APIRouter(), json_router("review")
_ROWS = 200  # in one answer
_FIELDS, _FIELD_LENGTH = 4, 200
_DOWNLOADS: dict[str, Callable[[Path, Path], Path]] = {
    "1": partial(downloads.corrected_file, number=1),
    "2": partial(downloads.corrected_file, number=2),
    "baseline": downloads.baseline,
    "labels": downloads.labels,
    "tsv": partial(downloads.pairs, suffix=".tsv"),
    "tmx": partial(downloads.pairs, suffix=".tmx"),
}


async def _reviews(request: Request) -> Reviews:
    return request.app.state.reviews


Kept = Annotated[Reviews, Depends(_reviews)]


def _folder(review: str, reviews: Kept) -> Path:
    return reviews.shelf.find(review)


Folder = Annotated[Path, Depends(_folder)]
Option = Annotated[str, Form(max_length=limits.TEXT)]


class Decision(Body):
    texts: dict[Side, Words] = {}
    accept: Annotated[dict[str, bool], Field(max_length=limits.BATCH)] = {}  # by the finding's mark


def _id(segment: Segment) -> str:
    """Without the source text, which is part of a gettext entry's id."""
    given, source = segment.origin.id or "", getattr(segment, segment.source).words
    return "" if given == source else given.removesuffix(f"|{source}")


def _shown(row: Row, lang: str) -> dict[str, Any]:
    now, origin = row.segment, row.original.origin
    fields = [(name, str(value)[:_FIELD_LENGTH]) for name, value in now.fields.items() if name != "form"]
    return {
        "number": row.number,
        "row": origin.row,
        "names": [name for name in (origin.sheet, _id(row.original), form_of(now)) if name],
        "fields": [(name, value) for name, value in fields if value != origin.id][:_FIELDS],
        "zh": now.zh.words,
        "ug": now.ug.words,
        "target": "ug" if now.source == "zh" else "zh",
        "was": {side: getattr(row.original, side).words for side in row.corrections},
        "verdict": row.verdict,
        "score": row.score,
        "findings": [
            translate_finding(finding, lang, isolate=True).line()
            | {"mark": mark_of(now, finding), "accepted": finding in row.accepted}
            for finding in row.findings
        ],
    }


@uploads.post("/reviews", status_code=201)
def create(
    files: list[UploadFile],
    reviews: Kept,
    service: Served,
    glossary: UploadFile | None = None,
    pairing: Annotated[Pairing, Form()] = "auto",
    columns: Option = "",
    sheet: Option = "",
    encoding: Option = "",
) -> dict[str, Any]:
    _ = service.encoder.calibration  # a model that can give no verdicts is refused before the work
    reviews.jobs.require_room()
    given = {"columns": columns, "sheet": sheet, "encoding": encoding}
    if any(map(NOT_TEXT.search, given.values())):
        raise InputError("an option holds a NUL or half a character")
    options = {name: value.strip() for name, value in given.items() if value.strip()}
    with reviews.shelf.adding() as (review, draft):
        take_in(draft, files, glossary, pairing, options)
    return reviews.summary(reviews.shelf.find(review))


@router.get("/reviews/{review}")
def summary(folder: Folder, reviews: Kept) -> dict[str, Any]:
    return reviews.summary(folder)


@router.delete("/reviews/{review}", status_code=204)
def delete(review: str, reviews: Kept) -> None:
    reviews.delete(review)


@router.get("/reviews/{review}/order")
def order(
    folder: Folder, view: View = "all", check: Words = "", text: Words = "", by: Order = "risk"
) -> list[int]:
    """The page keeps this list, so that rows stay in their places while they are worked on."""
    with opened(folder) as review:
        return review.order(view, check, text.strip(), by)


@router.get("/reviews/{review}/rows")
def rows(
    folder: Folder, number: Annotated[list[int], Query(max_length=_ROWS)], lang: Language = "en"
) -> list[dict[str, Any]]:
    with opened(folder) as review:
        found = {row.number: row for row in review.checked(number)}
    return [_shown(found[each], lang) for each in number if each in found]


@router.patch("/reviews/{review}/rows/{number}")
def decide(
    folder: Folder, number: int, body: Decision, reviews: Kept, lang: Language = "en"
) -> dict[str, Any]:
    if any(map(NOT_TEXT.search, body.texts.values())):
        raise InputError("texts: a correction may not hold a NUL character")
    changed = reviews.change(folder, number, body.texts, body.accept)
    return {"rows": [_shown(row, lang) for row in changed[:_ROWS]], "summary": reviews.summary(folder)}


@router.get("/reviews/{review}/downloads/{kind}")
def download(folder: Folder, kind: str) -> Response:
    if kind not in _DOWNLOADS:
        raise HTTPException(404, f"the downloads are {', '.join(_DOWNLOADS)}")
    with TemporaryDirectory(dir=folder) as out:
        try:
            path = _DOWNLOADS[kind](folder, Path(out))
        except InputError as error:
            raise InputError(without_places(without_places(str(error), Path(out)), folder)) from error
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(path.name, safe='')}"}
        return Response(path.read_bytes(), headers=headers, media_type="application/octet-stream")
