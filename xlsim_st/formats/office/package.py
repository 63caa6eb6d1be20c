"""The ZIP archive of XML parts that an XLSX, ODS or DOCX file is, read within limits."""

import errno
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from lxml import etree

from xlsim_st.errors import InputError
from xlsim_st.formats.table.limits import MAX_COLUMNS

MAX_UNPACKED = 1_000_000_000  # bytes in all
MAX_RATIO, SMALL = 200, 10_000_000  # parts that shrink further may hold this many bytes between them
MAX_WHOLE, MAX_ELEMENTS = 100_000_000, 3_000_000  # of a part that is not streamed
_MAX_STREAMED = 200_000  # elements in one row or string
_CHUNK = 1 << 16
_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_comments": True}
# What zipfile, lxml and the formats' libraries raise on nonsense.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, RuntimeError, OSError)
_NONSENSE = (LookupError, ValueError, TypeError, ArithmeticError, AttributeError)


def _count_elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def serialised(root: Any) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path, self._archive = path, archive
        self._parts = {info.filename.replace("\\", "/").lower(): info for info in archive.infolist()}
        parts = archive.infolist()
        if any(info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in parts):
            raise zipfile.BadZipFile("packed by an unknown method")
        if (size := sum(info.file_size for info in parts)) > MAX_UNPACKED:
            raise InputError(f"{path}: unpacks to {size:,} bytes, above the limit of {MAX_UNPACKED:,}")
        if sum(info.file_size for info in parts if info.file_size > MAX_RATIO * info.compress_size) > SMALL:
            raise InputError(
                f"{path}: unpacks to {size:,} bytes, above the limit of {MAX_RATIO} times its packed size"
            )

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def _open(self, name: str) -> IO[bytes]:
        if name not in self:
            raise zipfile.BadZipFile(f"it lacks {name!r}")
        return self._archive.open(self._parts[name.lower()])

    def _chunks(self, name: str) -> Iterator[bytes]:
        with self._open(name) as part:
            for place, chunk in enumerate(iter(lambda: part.read(_CHUNK), b"")):
                if not place and b"<!ENTITY" in chunk.replace(b"\0", b""):
                    raise InputError(f"{self.path}: declares XML entities, which are not expanded")
                yield chunk

    def read(self, name: str) -> bytes:
        """A part that is small enough to parse whole."""
        chunks, size, elements = [], 0, 0
        for chunk in self._chunks(name):
            chunks.append(chunk)
            size, elements = size + len(chunk), elements + _count_elements(chunk)
            if size > MAX_WHOLE or elements > MAX_ELEMENTS:
                raise InputError(
                    f"{self.path}: its part {name!r} is above the limit of {MAX_WHOLE:,} bytes "
                    f"or {MAX_ELEMENTS:,} XML elements; split the file"
                )
        return b"".join(chunks)

    def tree(self, name: str) -> Any:
        return etree.fromstring(self.read(name), etree.XMLParser(**_SAFE))

    def streamed_tree(self, name: str) -> Any:
        """The whole of a part that `elements` has been through, to change it."""
        with self._open(name) as part:
            return etree.parse(part, etree.XMLParser(**_SAFE)).getroot()

    def elements(self, name: str, *tags: str) -> Iterator[Any]:
        """The elements of these tags, each of which is dropped once the next is asked for."""
        parser, held = etree.XMLPullParser(tag=tags, **_SAFE), 0
        for chunk in self._chunks(name):
            parser.feed(chunk)
            held += _count_elements(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear()
                held = 0
                while element.getprevious() is not None:
                    del element.getparent()[0]
            if held > _MAX_STREAMED:
                raise InputError(
                    f"{self.path}: a row is above the limit of {MAX_COLUMNS:,} columns "
                    f"or {_MAX_STREAMED:,} XML elements"
                )
        parser.close()

    def related(self, part: str = "") -> list[tuple[str, str, str]]:
        """The id, the kind (such as `styles`) and the name of each part that `part` refers to."""
        found = []
        for link in self.tree(relations_of(part)) if relations_of(part) in self else ():
            name = posixpath.join("/", posixpath.dirname(part), unquote(link.get("Target", "")))
            found.append((link.get("Id"), link.get("Type").rpartition("/")[2], posixpath.normpath(name)[1:]))
        return found

    def find(self, kind: str, part: str = "") -> str | None:
        return next((name for _, each, name in self.related(part) if each == kind and name in self), None)

    def main(self) -> str:
        if not (name := self.find("officeDocument")):
            raise zipfile.BadZipFile("it holds no document")
        return name

    def copy(self, target: Path, changes: Mapping[str, bytes | None]) -> None:
        """Write every part as it is, but for those that `changes` replaces or, by None, removes."""
        changes = {name.lower(): content for name, content in changes.items()}
        if not changes:
            shutil.copyfile(self.path, target)
            return
        with zipfile.ZipFile(target, "w") as archive:
            for name, info in self._parts.items():
                entry = zipfile.ZipInfo(info.filename, info.date_time)
                entry.compress_type, entry.external_attr = info.compress_type, info.external_attr
                if name not in changes:
                    with self._open(name) as old, archive.open(entry, "w") as new:
                        shutil.copyfileobj(old, new)
                elif (content := changes[name]) is not None:
                    archive.writestr(entry, content)


@contextmanager
def opened(path: Path, kind: str) -> Iterator[Package]:
    """Whatever damage shows while the block reads the file is an `InputError`. `kind` names the file type."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                yield Package(path, archive)
        except InputError:
            raise
        except (*_DAMAGE, *_NONSENSE) as error:
            if isinstance(error, OSError) and error.errno != errno.EINVAL:  # which is a seek to nowhere
                raise
            if isinstance(error, etree.XMLSyntaxError) and "XML_PARSE_HUGE" in str(error):
                raise InputError(
                    f"{path}: its XML is above the limit of 256 levels, or of 10,000,000 bytes in one text"
                ) from error
            raise InputError(
                f"{path}: not {kind}, or a damaged or password-protected one ({str(error)[:200]!r})"
            ) from error
