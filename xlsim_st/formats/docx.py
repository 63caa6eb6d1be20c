"""Word documents, as they read with every tracked change accepted."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.lines import MAX_LINE, require_file
from xlsim_st.formats.office.grid import Grid, Sheet, read_sheets
from xlsim_st.formats.office.package import Package, opened, serialised
from xlsim_st.formats.office.runs import corrected_cells, respread, xml_text
from xlsim_st.formats.table.limits import require_columns
from xlsim_st.formats.table.rows import Table

_KIND = "a Word document"
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT = {_W + name for name in ("t", "tab", "br", "cr", "noBreakHyphen", "ptab")}
# Deleted and moved text, pinyin above a word, settings, and the copy of a text box for older programs.
_UNREAD = {_W + name for name in ("del", "moveFrom", "rt", "pPr", "rPr", "tcPr", "trPr", "tblPr", "sdtPr")}
_UNREAD.add("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")


def _document(package: Package) -> Any:
    from docx.oxml import parse_xml  # docx.Document would load every picture too, without limits

    root = parse_xml(package.read(package.main()))
    if root.tag != f"{_W}document":
        raise ValueError("expected Word's ordinary format, not Strict Open XML or another type of file")
    return root


def _is_unread(element: Any) -> bool:
    if element.tag == f"{_W}r":
        hidden = element.find(f"{_W}rPr/{_W}vanish")
        return hidden is not None and hidden.val
    if element.tag == f"{_W}sdt":  # an empty field of a form shows "Click here to enter text"
        return element.find(f"{_W}sdtPr/{_W}showingPlcHdr") is not None
    if element.tag == f"{_W}tr":
        return element.find(f"{_W}trPr/{_W}del") is not None
    return element.tag in _UNREAD


def _within(parent: Any, tags: set[str], stop: str = "") -> Iterator[Any]:
    """The outermost elements of these tags, whatever links, insertions or controls wrap them."""
    for child in parent:
        if child.tag != stop and not _is_unread(child):
            yield from [child] if child.tag in tags else _within(child, tags, stop)


def _everywhere(parent: Any, tag: str) -> Iterator[Any]:
    for element in _within(parent, {tag}):
        yield element
        yield from _everywhere(element, tag)


def _pieces(paragraph: Any) -> list[Any]:
    return list(_within(paragraph, _TEXT, stop=f"{_W}txbxContent"))


def _end(paragraph: Any) -> str:
    """A paragraph whose mark is deleted runs on into the next."""
    marks = (paragraph.find(f"{_W}pPr/{_W}rPr/{_W}{name}") for name in ("del", "moveFrom"))
    return "" if any(mark is not None for mark in marks) else "\n"


def _words(paragraph: Any) -> str:
    return "".join(map(str, _pieces(paragraph)))


def paragraphs(path: str | Path) -> list[str]:
    """Every paragraph in order, with those of tables and text boxes, and blank ones too."""
    texts, begun = [], []
    with opened(require_file(path), _KIND) as package:
        for paragraph in _everywhere(_document(package), f"{_W}p"):
            begun.append(_words(paragraph))
            if _end(paragraph):
                texts.append("".join(begun))
                begun.clear()
    texts += ["".join(begun)] * any(begun)
    if long := next((number for number, text in enumerate(texts, 1) if len(text) > MAX_LINE), None):
        raise InputError(f"{path}, paragraph {long}: longer than the limit of {MAX_LINE:,} characters")
    return texts


def _tables(root: Any) -> dict[str, Any]:
    return {f"table {number}": table for number, table in enumerate(_everywhere(root, f"{_W}tbl"), 1)}


def _rows(table: Any) -> Iterator[tuple[int, Iterator[tuple[int, Any]]]]:
    def cells(row: Any) -> Iterator[tuple[int, Any]]:
        column = max(row.grid_before, 0)
        for cell in _within(row, {f"{_W}tc"}):
            yield column, cell
            column += max(cell.grid_span, 1)

    return ((number, cells(row)) for number, row in enumerate(_within(table, {f"{_W}tr"}), 1))


def _paragraphs_of(cell: Any) -> list[Any]:
    return list(_within(cell, {f"{_W}p"}, stop=f"{_W}tbl"))


def _fill(table: Any, grid: Grid) -> None:
    tops: dict[int, int] = {}
    for number, cells in _rows(table):
        texts = {}
        for column, cell in cells:
            require_columns(grid.where, column + 1)
            if cell.vMerge == "continue" and column in tops:
                grid.merge(tops[column], number, column)
            else:
                tops[column] = number
                texts[column] = "".join(_words(p) + _end(p) for p in _paragraphs_of(cell)).strip("\n")
        grid.add(number, texts)


def _read(path: Path, options: Options) -> list[Table]:
    with opened(path, _KIND) as package:
        sheets = [
            Sheet(name, True, partial(_fill, each)) for name, each in _tables(_document(package)).items()
        ]
        if not sheets:
            raise InputError(f"{path}: holds no table; `xlsim align` pairs two documents of running text")
        return read_sheets(path, sheets, options)


def _set_piece(piece: Any, text: str) -> None:
    if text != str(piece):
        run = piece.makeelement(f"{_W}r")
        run.text = text  # python-docx makes elements of its tabs and line breaks
        for element in list(run):
            piece.addprevious(element)
        piece.getparent().remove(piece)


def _new_piece(paragraph: Any) -> Any:
    """A place for text in an empty paragraph, formatted as Word would format what is typed there."""
    run = paragraph.add_r()
    if (mark := paragraph.find(f"{_W}pPr/{_W}rPr")) is not None:
        run.append(style := deepcopy(mark))
        for change in list(style.iterchildren(f"{_W}ins", f"{_W}del", f"{_W}moveFrom", f"{_W}moveTo")):
            style.remove(change)
    if paragraph.find(f"{_W}pPr/{_W}bidi") is not None:
        run.get_or_add_rPr().get_or_add_rtl()
    return run.add_t("")


def _set_cell(cell: Any, text: str) -> None:
    blocks = _paragraphs_of(cell) or [cell.add_p()]
    filled = [at for at, block in enumerate(blocks) if _words(block)] or [0]
    blocks = blocks[filled[0] : filled[-1] + 1]  # blank paragraphs around the text are only spacing
    pieces = [_pieces(block) or [_new_piece(block)] for block in blocks]
    ends = [*map(_end, blocks[:-1]), ""]
    old = [[*map(str, each[:-1]), str(each[-1]) + end] for each, end in zip(pieces, ends, strict=True)]
    new = iter(respread([run for runs in old for run in runs], text))
    for at, (block, each, end) in enumerate(zip(blocks, pieces, ends, strict=True)):
        texts = [next(new) for _ in each]
        joined = not texts[-1].endswith(end)
        texts[-1] = texts[-1].removesuffix(end)
        for piece, words in zip(each, texts, strict=True):
            _set_piece(piece, words)
        if joined:
            start = int(blocks[at + 1].pPr is not None)
            blocks[at + 1][start:start] = [child for child in block if child.tag != f"{_W}pPr"]
            block.getparent().remove(block)


def replace_paragraphs(source: Path, target: Path, texts: Mapping[int, str]) -> None:
    """Copy a document with these texts in the paragraphs of these numbers, as `paragraphs` counts them."""
    with opened(source, _KIND) as package:
        number, pieces = 1, []
        for paragraph in list(_everywhere(root := _document(package), f"{_W}p")):
            pieces += _pieces(paragraph)
            if _end(paragraph):
                if number in texts:
                    pieces = pieces or [_new_piece(paragraph)]
                    new = respread([*map(str, pieces)], xml_text(source, number, texts[number]))
                    for piece, words in zip(pieces, new, strict=True):
                        _set_piece(piece, words)
                number, pieces = number + 1, []
        package.copy(target, {package.main(): serialised(root)} if texts else {})


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    with opened(source, _KIND) as package:
        tables, sheets = _tables(root := _document(package)), corrected_cells(edits)
        for name, texts in sheets.items():
            cells = {(row, at): cell for row, each in _rows(tables[str(name)]) for at, cell in each}
            for (row, column), text in texts.items():
                if (row, column) not in cells:
                    raise InputError(
                        f"{source.name}, {name}, row {row}: column {column + 1} has no cell of its own to "
                        "hold the correction; split the merged cell in Word"
                    )
                _set_cell(cells[row, column], xml_text(source, row, text))
        package.copy(target, {package.main(): serialised(root)} if sheets else {})


FORMAT = Format("DOCX", (".docx", ".docm"), _read, correct=_correct)
