"""From queries to hits."""

import reprlib
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.formats.table.searched import memory_columns
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.lengths import too_long
from xlsim_st.store.entry import Entry
from xlsim_st.store.folder import Folder
from xlsim_st.store.labels import row_and_place
from xlsim_st.store.rows import Rows
from xlsim_st.store.vectors import Vectors
from xlsim_st.tasks.search import parts, ranking
from xlsim_st.tasks.search.hit import Hit
from xlsim_st.tasks.search.memory import Comparer, Sides, is_identical
from xlsim_st.tasks.search.weights import weights_of
from xlsim_st.tasks.search.where import Conditions, matching
from xlsim_st.text.scripts import language
from xlsim_st.text.search_terms import Terms, codes, terms

_FILTERS = 16  # remembered at a time
# Texts that differ only in their placeholders or tags have one vector, and the query's own should come first.
_TIES, _SAME = 20, 0.99


class Query(NamedTuple):
    given: str
    vector: np.ndarray
    terms: Terms
    codes: set[str]


Found = tuple[Hit, Sides | None]


def require_queries(queries: Sequence[str]) -> None:
    for query in queries:
        if not isinstance(query, str):
            raise InputError(f"expected one query as a string, got {reprlib.repr(query)}")
        if not query.strip():
            raise InputError("a query is empty")
        if query.encode(errors="replace").decode() != query:
            raise InputError(f"the query {query[:20]!a} is not valid text; give it in UTF-8")


def is_about_another(query: Query, text: str) -> bool:
    """Whether the two name codes, and none in common, as with two products of one line."""
    theirs = codes(text) if query.codes else set()
    return bool(theirs) and not any(ours in each or each in ours for ours in query.codes for each in theirs)


def _found(query: Query, rank: int, ranked: ranking.Ranked, entry: Entry) -> Found:
    name = entry.searched[row_and_place(ranked.label)[1]]
    fields = dict(entry.cells)
    text = fields.pop(name)
    columns = memory_columns(entry.cells, entry.searched) or ()
    sides = (entry.cells[columns[0]], entry.cells[columns[1]]) if columns else None
    counterpart = sides[1 - columns.index(name)] if sides and name in columns else None
    close = is_identical(query.given, sides or [text]) or (
        ranked.is_close and not is_about_another(query, text)
    )
    findings: list | None = None if sides else []
    hit = Hit(
        query.given,
        rank,
        text,
        ranked.cosine,
        fields,
        close,
        findings,
        counterpart,
        entry.id,
        str(entry.source),
    )
    return hit, sides


def _has_error(findings: Sequence[Finding] | None) -> bool:
    return any(finding.severity == "error" for finding in findings or ())


def _sound_first(hits: Sequence[Hit]) -> list[Hit]:
    """A negated row shares more words with a query than a true rewording does, so the checks have the say."""
    if any(_has_error(hit.findings) for hit in hits):
        hits = sorted(hits, key=lambda hit: not hit.is_answer)
    return [replace(hit, rank=rank) for rank, hit in enumerate(hits, 1)]


class Searcher:
    def __init__(self, folder: Folder, encoder: Encoder) -> None:
        self._folder, self.encoder = folder, encoder
        self._weights, self._comparer = weights_of(encoder.fingerprint), Comparer(encoder)
        self._filters: dict[tuple[int, Conditions], np.ndarray] = {}

    def load(self) -> None:
        with self._folder.reading() as rows:
            self._folder.vectors(rows, parts.fingerprint(self.encoder))

    def read(self, queries: Sequence[str]) -> list[Query]:
        read = [parts.read(query) for query in queries]
        texts = [text for text, _ in read]
        if cut := too_long(texts, self.encoder):
            limit, example = self.encoder.max_tokens, texts[min(cut)][:20]
            warnings.warn(
                f"the model reads only the first {limit} tokens of the query {example}…", stacklevel=2
            )
        return [
            Query(query, vector, terms(text + links), codes(text))
            for query, vector, (text, links) in zip(queries, self.encoder(texts), read, strict=True)
        ]

    def _allowed(self, rows: Rows, vectors: Vectors, where: Conditions) -> np.ndarray:
        if not where:
            return vectors.alive
        if (key := (rows.settings.revision, where)) not in self._filters:
            self._filters = dict(list(self._filters.items())[-_FILTERS:])
            self._filters[key] = vectors.of_rows(matching(rows, where))
        return self._filters[key]

    def find(self, query: Query, top: int, min_score: float | None, where: Conditions) -> list[Found]:
        """Raises `Unusable` if the index has to be embedded again."""
        with self._folder.reading() as rows:
            vectors = self._folder.vectors(rows, parts.fingerprint(self.encoder))
            allowed = self._allowed(rows, vectors, where)
            candidates = ranking.candidates(rows, vectors, query.vector, query.terms, allowed, top)
            best = ranking.ranked(candidates, self._weights, top + _TIES, min_score)
            best[top:] = [each for each in best[top:] if each.cosine > _SAME]
            held = [(each, rows[row_and_place(each.label)[0]]) for each in best]
        held.sort(key=lambda each: not is_identical(query.given, each[1].texts))
        return [_found(query, rank, *each) for rank, each in enumerate(held[:top], 1)]

    def checked(self, found: Sequence[Sequence[Found]]) -> list[list[Hit]]:
        """The hits of each query, with the findings of those that are a memory's."""
        pairs = [(hit.query, sides) for each in found for hit, sides in each if sides]
        results = iter(self._comparer.findings(pairs))

        def checked(hit: Hit) -> Hit:
            if (findings := next(results)) is None:  # a bare code has no meaning to get wrong
                return replace(hit, is_answer=hit.is_answer and not language(hit.query))
            return replace(hit, findings=findings, is_answer=hit.is_answer and not _has_error(findings))

        return [_sound_first([checked(hit) if sides else hit for hit, sides in each]) for each in found]
