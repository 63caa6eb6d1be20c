"""Two tracks as one table, and corrections to either."""

import html
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from xlsim_st.formats.catalogue.marks import between
from xlsim_st.formats.catalogue.rows import by_place
from xlsim_st.formats.catalogue.source import NEWLINE, Change, Unrelated, spliced, write_text
from xlsim_st.formats.format import Edit, Options
from xlsim_st.formats.subtitles.cues import Cue, Track, stamp
from xlsim_st.formats.subtitles.timing import Clock, find_clock, groups
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.rows import Record, Table
from xlsim_st.text.sides import are_swapped, languages

Rows = list[tuple[Record, Sequence[list[Cue]]]]  # each with its cues in each track


def _alone(track: Track) -> Rows:
    return [
        (Record(cue.line, cue.id, {"text": track.wording([cue]).words, "start": stamp(cue.start)}), [[cue]])
        for cue in track.cues
    ]


def _joined(zh: Track, ug: Track) -> tuple[Rows, Clock]:
    chinese, uyghur = ([(cue.start, cue.end) for cue in track.cues] for track in (zh, ug))
    clock = find_clock(chinese, uyghur)
    parts: Counter[int] = Counter()
    rows: Rows = []
    for places in groups(chinese, [(clock.forward(start), clock.forward(end)) for start, end in uyghur]):
        left, right = [zh.cues[at] for at in places[0]], [ug.cues[at] for at in places[1]]
        first, texts = (right or left)[0], {"zh": zh.wording(left).words, "ug": ug.wording(right).words}
        if any(text.strip() for text in texts.values()):
            values = texts | {"start": stamp(first.start), "cues": " ".join(cue.id for cue in right)}
            identity = " ".join(cue.id for cue in left) or None
            rows.append((Record(first.line, identity, values, part=parts[first.line]), [left, right]))
            parts[first.line] += 1
    return rows, clock


def read(path: Path, options: Options) -> list[Table]:
    track = Track(path, options.encoding)
    records = [record for record, _ in _alone(track)]
    return [replace(from_records(path, lambda: records, separate_ids=True), notes=track.notes)]


def join(first: Path, second: Path, options: Options) -> Table:
    zh, ug = tracks = [Track(path, options.encoding) for path in (first, second)]
    if are_swapped(*(languages(each.wording([cue]).words for cue in each.cues[:300]) for each in tracks)):
        zh, ug = ug, zh
    rows, clock = _joined(zh, ug)
    if zh.cues and ug.cues and not any(all(cues) for _, cues in rows):
        raise Unrelated(f"{first} and {second} have no cue at the same time")
    notes = [*zh.notes, *ug.notes]
    if clock != Clock():
        rate = f" and scaled by {clock.rate:.4f}" * (clock.rate != 1)
        notes.append(
            f"{ug.path}: its times were shifted by {clock.shift / 1000:+.2f} s{rate} to fit {zh.path}"
        )
    table = from_records(ug.path, lambda: (record for record, _ in rows), separate_ids=True)
    return replace(table, files=(str(zh.path), str(ug.path)), notes=tuple(notes))


def _escaped(track: Track, words: str) -> str:
    return html.escape(words, quote=False) if track.is_vtt else words


def _lines(track: Track, raw: str) -> str:
    """Without blank lines, which would end the cue."""
    return track.newline.join(line for line in NEWLINE.split(raw) if line.strip()).strip()


def _rewritten(track: Track, cues: list[Cue], words: str) -> Iterator[Change]:
    """The words are shared among the cues, with their styling and line breaks."""
    old = track.wording(cues)
    if words == old.words:
        return
    raws = [""]
    for part, markup in zip(between(old.words, old.marks, words), [*old.markup, ""], strict=True):
        raws[-1] += _escaped(track, part) + (markup or "")
        raws += [""] * (markup is None)
    for cue, raw in zip(cues, raws, strict=True):
        start, new = cue.at, _lines(track, raw)
        if not cue.raw:
            new = new and track.newline + new
        elif not new:  # its line goes too
            start -= len(track.newline) * track.text.endswith(track.newline, 0, start)
        if new != cue.raw:
            yield Change(start, cue.at + len(cue.raw), new)


def _added(track: Track, texts: Sequence[tuple[int, int, str]]) -> Iterator[Change]:
    """Cues in their place by time. They take unused numbers, so that no other line changes."""
    numbers = count(
        1 + max((int(cue.id) for cue in track.cues if re.fullmatch("[0-9]{1,9}", cue.id)), default=0)
    )
    starts, gap, end = [cue.start for cue in track.cues], 2 * track.newline, len(track.text.rstrip())
    for start, finish, words in texts:
        point = "." if track.is_vtt else ","
        lines = [f"{stamp(start, point)} --> {stamp(finish, point)}", _lines(track, _escaped(track, words))]
        block = track.newline.join(lines if track.is_vtt else [str(next(numbers)), *lines])
        if (later := bisect_right(starts, start)) < len(starts):
            yield Change(track.cues[later].block, track.cues[later].block, block + gap)
        else:
            yield Change(end, end, gap + block if track.text.strip("\ufeff \r\n") else block + gap)


def correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    own, wanted = Track(source, options.encoding), by_place(edits)
    if edits and (files := edits[0].table.files):
        side = files.index(str(source))
        rows, clock = _joined(
            *(own if name == str(source) else Track(Path(name), options.encoding) for name in files)
        )
    else:
        side, rows, clock = 0, _alone(own), Clock()
    changes, missing = list[Change](), []
    for record, cues in rows:
        if (edit := wanted.get((record.number, record.part))) and (words := edit.texts.get(side)) is not None:
            if cues[side]:
                changes += _rewritten(own, cues[side], words)
            elif words.strip():
                time, model = clock.back if side else clock.forward, cues[1 - side]
                missing.append((max(0, time(model[0].start)), max(0, time(model[-1].end)), words))
    write_text(target, spliced(own.text, [*changes, *_added(own, missing)]), own.encoding)
