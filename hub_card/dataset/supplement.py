"""Training pairs that give way to every held-out sentence, so that adding one changes no test."""

from collections.abc import Iterable, Sequence

from .bible import verses
from .corpora import TATOEBA_TEST
from .files import Files
from .modern import firefox, interface_strings
from .records import MODEL, Record, cleaned
from .separate import near_duplicates, sentence_key
from .words import names, written_words
from .written import written_queries


def supplement(files: Files, records: Sequence[Record], never_train: Iterable[str] = ()) -> list[Record]:
    """The pairs that `records`, the result of `gather`, do not have already."""
    held = (
        [r for r in records if r.split != "train"] + interface_strings(files, "validation") + firefox(files)
    )
    held_out = [
        *never_train,
        *files.lines(f"{TATOEBA_TEST}.uig"),
        *(text for record in held for text in record.sentences()),
    ]
    sources = (
        interface_strings(files, "train"),
        names(files),
        written_words(),
        written_queries(),
        verses(files),
    )
    found = [cleaned(record) for source in sources for record in source]
    queries = [text for r in found if r.origin == MODEL and r.variants for text in r.sentences()]
    taken = set(map(sentence_key, [*held_out, *near_duplicates(queries, held_out)]))
    seen = {(sentence_key(record.zh), sentence_key(record.ug)) for record in records}
    kept = []
    for record in found:
        zh, ug, *others = map(sentence_key, record.sentences())
        if zh and ug and (zh, ug) not in seen and taken.isdisjoint((zh, ug, *others)):
            seen.add((zh, ug))
            kept.append(record)
    return kept
