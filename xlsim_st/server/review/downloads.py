"""What a reviser takes away. Each writes one file into `out`, an empty folder, and returns its path."""

import shutil
from dataclasses import replace
from pathlib import Path

from fastapi import HTTPException

from xlsim_st.checks.baseline import Baseline
from xlsim_st.formats.corpus import write_pairs
from xlsim_st.formats.document import read_document
from xlsim_st.formats.write_back import write_corrected
from xlsim_st.server.review import aligned
from xlsim_st.server.review.database import opened
from xlsim_st.server.review.labels import labelled


def corrected_file(folder: Path, out: Path, number: int) -> Path:
    with opened(folder) as review:
        settings = review.settings()
        rows = list(review.all()) if settings.aligned else review.decided()
    if not 1 <= number <= len(paths := [folder / file for file in settings.files]):
        raise HTTPException(404, f"this review has {len(paths)} file(s)")
    source, target = paths[number - 1], out / paths[number - 1].name
    if not any(row.corrections for row in rows):
        return Path(shutil.copyfile(source, target))
    if settings.aligned:
        aligned.write_corrected(paths, number - 1, rows, target, settings.options.get("encoding"))
        return target
    corrections = {
        replace(row.original.origin, file=str(folder / str(row.original.origin.file))): row.corrections
        for row in rows
        if row.corrections
    }
    document = read_document(*paths, **settings.options)
    return write_corrected(document, out, corrections)[document.files.index(source)]


def baseline(folder: Path, out: Path) -> Path:
    accepted = Baseline()
    with opened(folder) as review:
        for row in review.decided():
            for finding in row.accepted:
                accepted.accept(row.segment, finding)
    (target := out / "xlsim-baseline.json").write_bytes(accepted.dumps().encode())
    return target


def labels(folder: Path, out: Path) -> Path:
    with opened(folder) as review:
        name, rows = Path(review.settings().files[-1]).stem, review.decided()
    write_pairs(target := out / f"{name}.labels.tsv", labelled(rows), ["zh", "ug", "label"])
    return target


def pairs(folder: Path, out: Path, suffix: str) -> Path:
    """Every row as it now stands. A translation memory has no use for a side alone."""
    with opened(folder) as review:
        name, rows = Path(review.settings().files[-1]).stem, review.all()
    lines = (
        {"row": now.origin.row, "zh": now.zh.words, "ug": now.ug.words, "verdict": row.verdict}
        for row in rows
        if (now := row.segment) and (suffix != ".tmx" or (now.zh.words and now.ug.words))
    )
    write_pairs(target := out / f"{name}.pairs{suffix}", lines, ["row", "zh", "ug", "verdict"])
    return target
