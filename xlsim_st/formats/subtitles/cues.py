"""The cues of a SubRip or WebVTT file. The subtitle libraries keep neither lines nor offsets."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.marks import Mark
from xlsim_st.formats.catalogue.source import MAX_TEXT, Lines, newline_of, read_source, require_short

_STAMP = r"(?:([0-9]{1,4}):)?([0-9]{1,2}):([0-9]{1,2})(?:[,.，:]([0-9]{1,3}))?"
_TIMING = re.compile(rf"[\s\ufeff]*+{_STAMP} *+-{{1,2}}> *+{_STAMP}(?![0-9])")
_ARROW = re.compile(r"->[^\r\n]*+")  # found far sooner than the start of a line
_TIMING_LINE = re.compile(r"(?<![^\r\n])[ \t\ufeff]*+[0-9]++:[0-9][^\r\n>]{0,40}->[^\r\n]*+")
_BLANK_LINE = re.compile(r"(?>\r\n?|\n){2}")
_STYLE = (
    r"</?(?:[biusc]|font|v|lang|ruby|span)(?:[ .][^<>\r\n]{0,200})?>|<[0-9:.]{5,14}>|\{\\[^{}\r\n]{0,200}\}"
)
_MARKUP = re.compile(
    rf"(?i)(?P<break>(?<![ \t])[ \t]*+(?:[\r\n]|(?-i:\\N)|<br ?/?>)\s*+)|<rt>[^<]*+(?:</rt>)?|{_STYLE}"
)
_UNSPACED = re.compile("[\u3000-\u9fff\uff00-\uffef]{2}")


class Cue(NamedTuple):
    id: str  # its number or name
    line: int
    start: int  # in milliseconds
    end: int
    block: int  # the offset of its first line
    at: int  # and of its text
    raw: str


class Wording(NamedTuple):
    """The words of some cues, with what stands among them: styling, line breaks, and None between cues."""

    words: str
    marks: list[Mark]
    markup: list[str | None]


def _milliseconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> int:
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(
        (fraction or "").ljust(3, "0")
    )


def stamp(time: int, point: str = ".") -> str:
    return f"{time // 3_600_000:02}:{time // 60_000 % 60:02}:{time // 1000 % 60:02}{point}{time % 1000:03}"


class Track:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path, self.is_vtt = path, path.suffix.lower() == ".vtt"
        self.text, self.encoding, self.notes = read_source(path, encoding)
        self.newline = newline_of(self.text)
        self.cues = sorted(self._cues(), key=lambda cue: cue.start)
        if (
            not self.cues
            and self.text.strip("\ufeff \t\r\n")
            and not self.text.lstrip("\ufeff").startswith("WEBVTT")
        ):
            raise InputError(f"{path}: found no cue, such as 00:00:01,000 --> 00:00:03,000 and its text")

    def _name(self, start: int, end: int) -> tuple[str, int]:
        """The number or name on the line above a cue's times, if there is one, and where the cue starts."""
        above = self.text[start:end].removesuffix("\n").removesuffix("\r")
        cut = max(above.rfind("\n"), above.rfind("\r")) + 1
        name = above[cut:].strip("\ufeff \t")
        if self.is_vtt:
            named = bool(_BLANK_LINE.search(above[max(cut - 4, 0) : cut].replace("\r\n", "\n")[-2:]))
        else:
            named = name.isdecimal()
        return (name, start + cut + above.startswith("\ufeff", cut)) if name and named else ("", end)

    def _timings(self) -> Iterator[re.Match[str]]:
        done = 0
        for arrow in _ARROW.finditer(self.text):
            if arrow.start() - done > 2 * MAX_TEXT:
                require_short(arrow.start() - done, self.path, Lines(self.text).at(done))
            if timing := _TIMING_LINE.search(self.text, max(done, arrow.start() - 60), arrow.end()):
                yield timing
                done = timing.end()

    def _cues(self) -> Iterator[Cue]:
        timings, lines = list(self._timings()), Lines(self.text)
        after = [0, *(timing.end() for timing in timings)]
        names = [self._name(start, timing.start()) for start, timing in zip(after, timings, strict=False)]
        ends = [*(block for _, block in names[1:]), len(self.text)]
        for place, (timing, (name, block), end) in enumerate(zip(timings, names, ends, strict=False), 1):
            line = lines.at(block)
            if not (times := _TIMING.match(timing[0])):
                raise InputError(f"{self.path}, line {lines.at(timing.start())}: cannot read the cue's times")
            body = self.text[timing.end() : end]
            require_short(len(body.strip()), self.path, line)
            body = _BLANK_LINE.split(body, 1)[0] if self.is_vtt else body
            at = timing.end() + (len(body) - len(body.lstrip()) if body.strip() else 0)
            first, last = _milliseconds(*times.groups()[:4]), _milliseconds(*times.groups()[4:])
            yield Cue(name or str(place), line, first, max(last, first + 1), block, at, body.strip())

    def wording(self, cues: list[Cue]) -> Wording:
        """Lines and cues are joined by a space, except between Chinese characters."""
        require_short(sum(len(cue.raw) for cue in cues), self.path, cues[0].line if cues else 0)
        runs: list[str] = []
        markup: list[tuple[str | None, str]] = []
        for cue in cues:
            done = 0
            for found in _MARKUP.finditer(cue.raw):
                runs.append(cue.raw[done : found.start()])
                role = "close" if found[0].startswith(("</", "<rt")) else "open"
                markup.append((found[0], "alone" if found["break"] else role))
                done = found.end()
            runs.append(cue.raw[done:])
            markup.append((None, "alone"))
        runs = [html.unescape(run) for run in runs] if self.is_vtt else runs
        bare, parts, marks, seen, spaces = "".join(runs), [], [], 0, 0
        for run, (_, role) in zip(runs, markup, strict=True):
            seen += len(run)
            inner = 0 < seen < len(bare) and not _UNSPACED.fullmatch(bare, seen - 1, seen + 1)
            width = int(role == "alone" and inner)
            marks.append(Mark(seen + spaces, role, width))
            parts += [run, " " * width]
            spaces += width
        return Wording("".join(parts), marks[:-1], [raw for raw, _ in markup[:-1]])
