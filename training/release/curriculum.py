"""The lessons of a run, from the training split and its supplement."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from hub_card.dataset.corpora import TATOEBA_TEST
from hub_card.dataset.files import Files, read_table
from hub_card.dataset.records import MODEL, RULE, Record, Variant
from hub_card.dataset.separate import near_duplicates
from hub_card.dataset.supplement import supplement
from training.benchmark import software
from training.benchmark.sets import FOLDER, held_out_sentences
from training.release.slips import Typist
from training.word_lists import misspellings
from xlsim_st.fit.edits.minimal import minimal_edits
from xlsim_st.fit.lessons import Lesson, Sentence
from xlsim_st.fit.plan import repeated
from xlsim_st.text.spelling import clean

_COSINE_BY_SCORE = (0.1, 0.27, 0.4, 0.52, 0.63, 0.74)
_SOFTWARE = ("android", "django", "wagtail", "libreoffice")
_COSINE_OF_QUERY = 0.68
_SLIPS = 0.25  # the share of queries that get one
_EDITED = 0.15  # the share of the rule-made edits of OpenHarmony's strings that are used
_SHORT_VERSE = 28  # Chinese characters


def _lesson(record: Record, variants: Sequence[Variant]) -> Lesson:
    meanings = {record.zh: 0, record.ug: 0}
    sentences = [Sentence(record.zh, False), Sentence(record.ug, True)]
    for number, variant in enumerate(variants, 1):
        for text, uyghur in ((variant.zh, False), (variant.ug, True)):
            if text not in meanings:
                meanings[text] = 0 if variant.kind == "same" else number
                sentences.append(Sentence(text, uyghur, meanings[text]))
    return Lesson(tuple(sentences))


def lessons_by_group(files: Files, records: Sequence[Record]) -> dict[str, list[Lesson]]:
    """Grouped by source. Rule-made edits are a group of their own, `<source>+rules`."""
    groups: dict[str, list[Lesson]] = defaultdict(list)
    for record in records:
        if record.split == "train":
            source = "software" if record.source.startswith(_SOFTWARE) else record.source
            written = [variant for variant in record.variants if variant.origin == MODEL]
            kinds = {variant.kind for variant in written}
            by_rule = [variant for variant in record.variants if variant.kind not in kinds]
            group = source if written or not record.variants else f"{source}+rules"
            groups[group].append(_lesson(record, [*written, *by_rule]))

    held_out = [*held_out_sentences(records), *files.lines(f"{TATOEBA_TEST}.uig")]
    rows = read_table(FOLDER / "rewordings.train.tsv")
    quads = [[clean(row[name]) for name in ("zh_a", "ug_a", "zh_b", "ug_b")] for row in rows]
    close = near_duplicates([text for quad in quads for text in quad], held_out)
    for row, (zh_a, ug_a, zh_b, ug_b) in zip(rows, quads, strict=True):
        if close.isdisjoint((zh_a, ug_a, zh_b, ug_b)):
            cosine = float(np.interp(float(row["score"]), range(6), _COSINE_BY_SCORE))
            groups["rewordings"].append(Lesson.of_pairs((zh_a, ug_a), (zh_b, ug_b), similarity=cosine))

    tested = [text for split in software.PROJECTS for m in software.messages(files, split) for text in m[1:]]
    typist = Typist(misspellings(files))
    for record in supplement(files, records, [*held_out, *tested]):
        rng = random.Random(record.ug)
        if record.variants:
            (query,) = record.variants
            zh, ug = (typist(text, rng) if rng.random() < _SLIPS else text for text in (query.zh, query.ug))
            lesson = Lesson.of_pairs((record.zh, record.ug), (zh, ug), similarity=_COSINE_OF_QUERY)
        else:
            edits = minimal_edits(record.zh, record.ug, rng) if record.source == "openharmony" else []
            chosen = [Variant(e.kind, e.zh, e.ug, RULE) for e in edits if rng.random() < _EDITED]
            lesson = _lesson(record, chosen)
        if record.source != "bible" or len(record.zh) <= _SHORT_VERSE:
            groups[record.source].append(lesson)
    return groups


def place(
    groups: Mapping[str, Sequence[Lesson]], passes: Mapping[str, float], scale: float, seed: int
) -> list[tuple[float, Lesson]]:
    """Every group `scale` times as often as `passes` says, spread evenly over the run."""
    return [
        item
        for name, times in passes.items()
        for item in repeated(groups.get(name, []), times * scale, random.Random(f"{seed} {name}"))
    ]
