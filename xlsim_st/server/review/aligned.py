"""Two documents of running text: the rows that aligning gives, and their corrections put back."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.finding import Span
from xlsim_st.formats import docx
from xlsim_st.formats.lines import raw_lines, read_lines, replace_lines
from xlsim_st.formats.office.runs import respread
from xlsim_st.formats.registry import is_plain
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.segment import Origin, Segment, Side, Text
from xlsim_st.server.review.row import Row
from xlsim_st.tasks.align import counterparts
from xlsim_st.text.sentences import split_sentences
from xlsim_st.text.sides import chinese_first


def _is_word(path: Path) -> bool:
    return path.suffix.lower() in docx.FORMAT.suffixes


def is_prose(path: Path) -> bool:
    return is_plain(path) or _is_word(path)


def lines_of(path: Path, encoding: str | None) -> list[str]:
    if not is_prose(path):
        raise InputError(f"{path}: expected plain text or a Word document to align")
    lines = docx.paragraphs(path) if _is_word(path) else list(read_lines(path, encoding))
    if not any(map(str.strip, lines)):
        raise InputError(f"{path}: holds no text")
    return lines


def in_order(paths: Sequence[Path], encoding: str | None) -> dict[Path, list[str]]:
    """The lines of the Chinese document, and then of the Uyghur one."""
    first, second = (lines_of(path, encoding) for path in paths)
    zh, _ = chinese_first(first, second, (paths[0].name, paths[1].name))
    sides = [(paths[0], first), (paths[1], second)]
    return dict(sides if zh is first else sides[::-1])


def sentence_count(lines: Sequence[str]) -> int:
    return sum(len(split_sentences(line)) for line in lines)


def _range(numbers: Sequence[int]) -> str:
    return "–".join(map(str, dict.fromkeys([numbers[0], numbers[-1]]))) if numbers else "∅"


def rows_of(zh: Sequence[str], ug: Sequence[str], file: str, encoder: Encoder) -> list[Row]:
    """A row for each group, with its line numbers as the id."""
    rows = []
    for number, group in enumerate(counterparts(zh, ug, encoder), 1):
        origin = Origin(file, row=number, id=f"{_range(group.zh_lines)} ↔ {_range(group.ug_lines)}")
        rows.append(Row(number, Segment(Text(group.zh), Text(group.ug), origin)))
    return rows


def _spans(text: str, rows: Sequence[Row], side: Side) -> list[Span]:
    """Where each row's side stands in its document. An empty one stands where the one before it ends."""
    words = list(re.finditer(r"\S+", text))
    squeezed, starts = "".join(word[0] for word in words), [0, *accumulate(len(word[0]) for word in words)]

    def place(at: int) -> int:
        number = bisect_right(starts, at) - 1
        return words[number].start() + at - starts[number]

    spans, done = [(0, 0)], 0
    for row in rows:
        wanted = "".join(getattr(row.original, side).words.split())
        if (at := squeezed.find(wanted, done)) < 0:
            raise InputError(
                f"row {row.number} is not in the document as it stands; download the pairs instead"
            )
        done = at + len(wanted)
        spans.append((place(at), place(done - 1) + 1) if wanted else (spans[-1][1], spans[-1][1]))
    return spans[1:]


def _insertion(text: str, at: int, words: str, gap: str, before: str, after: str) -> tuple[int, str]:
    """Where a sentence that was left out goes, so that its lines break as its counterpart's do.

    `before` and `after` are what stands between the counterpart and the nearest sentences that are paired.
    """
    if at and "\n" not in before:
        return at, gap + words
    if "\n" not in after and (following := re.compile(r"\S").search(text, at)):
        return following.start(), words + gap
    if at:
        return at, ("\n" if "\n" in before[len(before.rstrip()) :] else gap) + words
    return 0, words + ("\n" if "\n" in after[: len(after) - len(after.lstrip())] else gap)


def _changes(texts: dict[Side, str], rows: Sequence[Row], side: Side) -> Iterator[tuple[int, int, str]]:
    """Each within one line."""
    text, facing = texts[side], next(each for each in texts if each != side)
    spans, others = _spans(text, rows, side), _spans(other := texts[facing], rows, facing)
    filled = [at for at, (start, end) in enumerate(spans) if start < end]
    for at, (row, (start, end)) in enumerate(zip(rows, spans, strict=True)):
        if (words := row.corrections.get(side)) is None:
            continue
        if start == end:
            following = bisect_right(filled, at)
            last = others[filled[following - 1]][1] if following else 0
            first = others[filled[following]][0] if following < len(filled) else len(other)
            around = other[last : others[at][0]], other[others[at][1] : first]
            start, words = _insertion(text, start, words, " " * (side == "ug"), *around)
            yield start, start, words
            continue
        pieces = list(re.compile(r"\S(?:[^\n]*\S)?").finditer(text, start, end))
        for piece, new in zip(pieces, respread([piece[0] for piece in pieces], words), strict=True):
            yield piece.start(), piece.end(), new.strip()


def write_corrected(
    paths: Sequence[Path], at: int, rows: Sequence[Row], out: Path, encoding: str | None
) -> None:
    """The Chinese document (`at` 0) or the Uyghur one, with the corrections and nothing else changed."""
    both = [lines_of(path, encoding) for path in paths]
    texts: dict[Side, str] = {"zh": "\n".join(both[0]), "ug": "\n".join(both[1])}
    starts = [0, *accumulate(len(line) + 1 for line in both[at])]
    changed: dict[int, str] = {}
    changes = sorted(_changes(texts, rows, list(texts)[at]), key=lambda change: change[:2])
    for start, end, words in reversed(changes):
        number = bisect_right(starts, start)
        line, offset = changed.get(number, both[at][number - 1]), starts[number - 1]
        changed[number] = line[: start - offset] + words + line[end - offset :]
    if _is_word(paths[at]):
        docx.replace_paragraphs(paths[at], out, changed)
    else:
        first = next(raw_lines(paths[at], encoding))
        ending = first[len(first.rstrip("\r\n")) :] or "\n"
        lines = {number: line.replace("\n", ending) for number, line in changed.items()}
        replace_lines(paths[at], out, lines, encoding)
