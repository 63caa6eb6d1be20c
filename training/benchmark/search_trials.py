"""Queries put to small indexes of the model-written sets, some with their row held out."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from hub_card.dataset.files import read_table
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.store.folder import Folder
from xlsim_st.store.labels import row_and_place
from xlsim_st.tasks.search import Index, parts, ranking
from xlsim_st.tasks.search.searching import Searcher, is_about_another
from xlsim_st.tasks.search.weights import Weights

_SETS = Path(__file__).parents[1] / "sets"
_FOLDS = 5
_LANGUAGES = ["zh"], ["ug"], ["zh", "ug"]


class Trial(NamedTuple):
    kind: str
    candidates: ranking.Candidates
    right: int | None  # the number of the row that answers it
    others: set[int]  # the rows that name another code

    def outcome(self, weights: Weights) -> tuple[bool, bool]:
        """Whether the first hit is the right one, and whether it is offered as an answer."""
        (first,) = ranking.ranked(self.candidates, weights, 1, None)
        row = row_and_place(first.label)[0]
        return row == self.right, first.is_close and row not in self.others


def _codes(split: str) -> Iterator[dict[str, str]]:
    """Each template with each of its values. A value is written once, or as Chinese/Uyghur."""
    for template in read_table(_SETS / f"codes.{split}.tsv"):
        for value in template.pop("values").split():
            forms = {"zh": value.split("/")[0], "ug": value.split("/")[-1]}
            row = {name: text.format(forms[name[:2]]) for name, text in template.items()}
            yield row | {f"{code}_bare": form for code, form in forms.items()}


def _trials(kind: str, rows: Sequence[dict[str, str]], encoder: Encoder) -> Iterator[Trial]:
    asked = [(at, name, row[name]) for at, row in enumerate(rows) for name in row if name[2:3] == "_"]
    for columns, fold in product(_LANGUAGES, range(_FOLDS)):
        kept = [at for at in range(len(rows)) if at % _FOLDS != fold]
        numbers = {at: number for number, at in enumerate(kept, 1)}
        with tempfile.TemporaryDirectory() as scratch:
            Index(scratch, encoder).add([rows[at] for at in kept], columns)
            folder = Folder(Path(scratch))
            queries = Searcher(folder, encoder).read([text for *_, text in asked])
            with folder.reading() as stored:
                vectors = folder.vectors(stored, parts.fingerprint(encoder))
                for (at, name, _), query in zip(asked, queries, strict=True):
                    others = {numbers[each] for each in kept if is_about_another(query, rows[each]["zh"])}
                    found = ranking.candidates(stored, vectors, query.vector, query.terms, vectors.alive, 1)
                    yield Trial(kind if name[3:] == "query" else name[3:], found, numbers.get(at), others)
                    if name[3:] == "query" and (domain := rows[at].get("domain")) and at not in numbers:
                        away = vectors.of_rows(
                            [numbers[each] for each in kept if rows[each]["domain"] != domain]
                        )
                        yield Trial("away", ranking.Candidates(*(each[away] for each in found)), None, others)


def trials(split: str, encoder: Encoder) -> list[Trial]:
    """Every query in both languages, against the Chinese rows, the Uyghur rows and both.

    The FAQ is that of the businesses that have keywords too. A fifth of the rows is held out in turn. An
    `away` query meets only the questions of other businesses.
    """
    faq = read_table(_SETS / f"faq.{split}.tsv")
    for keywords in read_table(_SETS / f"keywords.{split}.tsv"):
        row = next(row for row in faq if row["zh"] == keywords["question"])
        row |= {"zh_keywords": keywords["chinese"], "ug_keywords": keywords["uyghur"]}
    businesses = {row["domain"] for row in faq if "zh_keywords" in row}
    faq = [row for row in faq if row["domain"] in businesses]
    return [*_trials("faq", faq, encoder), *_trials("codes", list(_codes(split)), encoder)]
