"""The pairs that the judge is measured on."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hub_card.dataset.corpora import flores_lines
from hub_card.dataset.errors import Error, written_errors
from hub_card.dataset.files import Files
from hub_card.dataset.modern import firefox
from hub_card.dataset.records import Record
from training.benchmark.sets import Quad

Texts = tuple[str, str]
_EVERYDAY, _FLORES = (60, 5), (50, 3)  # paragraphs of each kind, and sentences in each


class JudgeSets(NamedTuple):
    true: dict[str, list[Texts]]
    errors: list[Error]
    paragraphs: dict[str, tuple[list[Texts], list[Texts]]]  # clean ones, and the same with one fault


def _paragraph(pairs: Sequence[Texts]) -> Texts:
    ended = [
        (
            zh if not zh or not zh[-1].isalnum() else f"{zh}。",
            ug if not ug or not ug[-1].isalnum() else f"{ug}.",
        )
        for zh, ug in pairs
    ]
    return "".join(zh for zh, _ in ended), " ".join(ug for _, ug in ended if ug)


def _everyday(quads: Sequence[Quad]) -> Iterator[tuple[Texts, Texts]]:
    """Neighbouring sentences of one domain. One is changed in the Uyghur, or in a fifth of them left out."""
    count, size = _EVERYDAY
    distinct = list({quad.zh_a: quad for quad in quads}.values())
    rng = random.Random(0)
    for number in range(min(count, len(distinct) // size)):
        run = distinct[number * size : (number + 1) * size]
        pairs, at = [(quad.zh_a, quad.ug_a) for quad in run], rng.randrange(size)
        fault = run[at].zh_a, run[at].ug_b if number % 5 else ""
        yield _paragraph(pairs), _paragraph([*pairs[:at], fault, *pairs[at + 1 :]])


def _flores(lines: dict[int, Record], errors: Sequence[Error]) -> Iterator[tuple[Texts, Texts]]:
    """Consecutive lines, one of which has a realistic error."""
    count, size = _FLORES
    rng, numbers = random.Random(0), {id(record): line for line, record in lines.items()}
    for error in rng.sample([error for error in errors if error.kind != "same"], count):
        first = numbers[id(error.record)] - rng.randrange(size)
        run = [lines[line] for line in range(first, first + size) if line in lines]
        faulty = [
            (error.zh.after, error.ug.after) if each is error.record else (each.zh, each.ug) for each in run
        ]
        yield _paragraph([(each.zh, each.ug) for each in run]), _paragraph(faulty)


def judge_sets(files: Files, records: Sequence[Record], quads: Sequence[Quad], split: str) -> JudgeSets:
    lines = flores_lines(files, split)
    errors = list(written_errors(lines, split, "flores"))
    true = {
        "flores": [*lines.values()],
        "news": [record for record in records if (record.split, record.source) == (split, "ntrex")],
        "firefox": firefox(files) if split == "test" else [],
    }
    made = {"everyday": list(_everyday(quads)), "flores": list(_flores(lines, errors))}
    return JudgeSets(
        {name: [(record.zh, record.ug) for record in each] for name, each in true.items()},
        errors,
        {name: ([clean for clean, _ in each], [faulty for _, faulty in each]) for name, each in made.items()},
    )
