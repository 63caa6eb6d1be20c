"""Builds and inspects the files that these tests read."""

import zipfile
from pathlib import Path

import docx
import openpyxl

from xlsim_st.formats.document import read_document
from xlsim_st.formats.registry import read_table
from xlsim_st.formats.write_back import write_corrected

CASES = Path(__file__).parents[2] / "cases" / "office"
_ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pack(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def edit(path, old, new):
    contents = parts(path)
    assert any(old.encode() in content for content in contents.values())
    return pack(path, {name: each.replace(old.encode(), new.encode()) for name, each in contents.items()})


def changed_parts(one, other):
    one, other = parts(one), parts(other)
    return sorted(name for name in one | other if one.get(name) != other.get(name))


def workbook(path, **sheets):
    book = openpyxl.Workbook()  # its first sheet stays empty
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def word(path, body):
    docx.Document().save(path)
    return edit(path, "<w:body>", f"<w:body>{body}")


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_cell(content, settings=""):
    content = content if content.startswith("<") else run(content)
    content = content if content.startswith(("<w:p>", "<w:tbl>")) else f"<w:p>{content}</w:p>"
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content}</w:tc>"


def word_table(*rows):
    def cells(row):
        return "".join(each if each.startswith(("<w:tc>", "<w:trPr>")) else word_cell(each) for each in row)

    return "<w:tbl>" + "".join(f"<w:tr>{cells(row)}</w:tr>" for row in rows) + "</w:tbl>"


def ods_cell(text, settings=""):
    return f"<table:table-cell {settings}><text:p>{text}</text:p></table:table-cell>"


def ods_row(*cells, settings=""):
    cells = "".join(each if each.startswith("<table:") else ods_cell(each) for each in cells)
    return f"<table:table-row {settings}>{cells}</table:table-row>"


def ods(path, *rows):
    table = f'<table:table table:name="data">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return pack(path, {"content.xml": f"<office:document-content {_ODF}>{body}</office:document-content>"})


def pairs(path, **options):
    return [(segment.zh.words, segment.ug.words) for segment in read_document(path, **options)]


def cells(path, **options):
    return [row.cells for row in read_table(path, **options)]


def corrected(path, folder, texts):
    """`texts` are by a segment's place in the document."""
    document = read_document(path)
    origins = [segment.origin for segment in document]
    (out,) = write_corrected(document, folder / "out", {origins[at]: new for at, new in texts.items()})
    return out
