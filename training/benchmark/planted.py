"""Faults to plant in true pairs. They are cut by patterns of their own, and not by the checks'."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hub_card.dataset.files import Files, read_table
from hub_card.dataset.written import FOLDER
from training.neighbours import in_arabic_script, messages
from xlsim_st.checks.check import Term

Edit = Callable[[str, str], str | None]  # the faulty Uyghur, from a true pair

_PRINTF, _WORD = r"%(?:\d\$)?[sd]", "[ئ-ە]{2,}"
_STYLES = (
    "%s",
    "%1$d",
    "%(name)s",
    "{0}",
    "{name}",
    "{{count}}",
    "${user}",
    "$user",
    "{n, plural, other {#}}",
)
_TAGS = (("<b>", "</b>"), ('<a href="#top">', "</a>"), ("<0>", "</0>"), ("**", "**"), ("[", "](#top)"))
_LINKS = (
    "https://example.com/help",
    "www.example.org",
    "help@example.com",
    "/etc/app/help",
    "C:\\App\\help.txt",
)
_LANGUAGES = {
    "Persian": "fa",
    "Arabic": "ar",
    "Kazakh in Arabic script": "kk",
    "Uzbek": "uz",
    "Turkish": "tr",
    "English": "en",
    "Russian": "ru",
    "Kazakh in Cyrillic": "kk",
}


class Fault(NamedTuple):
    check: str
    kind: str
    zh: str
    true: str
    faulty: str
    glossary: tuple[Term, ...] = ()


class Planter:
    def __init__(self, files: Files, pairs: Sequence[tuple[str, str]], count: int) -> None:
        self._files, self._pairs, self._count = files, pairs, count
        self._draw = random.Random(0)

    def _shuffled(self) -> list[tuple[str, str]]:
        return self._draw.sample(self._pairs, len(self._pairs))

    def _one(self, pattern: str, new: str | Callable[[str], str]) -> Edit:
        """Rewrites one match."""

        def edit(_: str, ug: str) -> str | None:
            if not (found := list(re.finditer(pattern, ug))):
                return None
            hit = self._draw.choice(found)
            return (
                ug[: hit.start()]
                + (hit.expand(new) if isinstance(new, str) else new(hit[0]))
                + ug[hit.end() :]
            )

        return edit

    def _edited(self, check: str, kind: str, edit: Edit) -> list[Fault]:
        edited = ((zh, ug, edit(zh, ug)) for zh, ug in self._shuffled())
        return [Fault(check, kind, zh, ug, new) for zh, ug, new in edited if new not in (None, ug)][
            : self._count
        ]

    def _inserted(self, check: str, kind: str, forms: Sequence[tuple[str, str]]) -> Iterator[Fault]:
        """Few true pairs have such codes, so both sides get one. A form is a right code and a faulty one."""
        for zh, ug in self._shuffled()[: self._count]:
            right, wrong = self._draw.choice(forms)
            if (words := list(re.finditer(_WORD, ug))) and (han := re.search("[一-鿿]{2}", zh)):
                at = self._draw.choice(words)
                true, faulty = (
                    ug[: at.start()] + code.replace("…", at[0]) + ug[at.end() :] for code in (right, wrong)
                )
                yield Fault(check, kind, zh.replace(han[0], right.replace("…", han[0]), 1), true, faulty)

    def _codes(self) -> Iterator[Fault]:
        for kind, pattern, new in (
            ("lost", _PRINTF, ""),
            ("another type", _PRINTF, lambda typed: typed.translate(str.maketrans("sd", "ds"))),
            ("another place", r"%\d\$", "%7$"),
            ("typed backwards", _PRINTF, lambda typed: typed[::-1]),
            ("a space inside", _PRINTF, lambda typed: f"{typed[:-1]} {typed[-1]}"),
            ("added", _WORD, r"%d \g<0>"),
        ):
            yield from self._edited("placeholder", kind, self._one(pattern, new))
        named = [style for style in _STYLES if re.search("[a-z]{4}", style) and "plural" not in style]
        for check, kind, forms in (
            ("placeholder", "lost, in nine styles", [(f"{each} …", "…") for each in _STYLES]),
            (
                "placeholder",
                "translated",
                [(f"{x} …", re.sub("[a-z]{4,}", "ئىسىم", x) + " …") for x in named],
            ),
            ("tag", "lost", [(f"{a}…{b}", "…") for a, b in _TAGS]),
            ("tag", "not closed", [(f"{a}…{b}", f"{a}…") for a, b in _TAGS]),
            ("tag", "closed first", [(f"{a}…{b}", f"{b}…{a}") for a, b in _TAGS if a != b]),
            ("tag", "crossed", [(f"{a}<i>…</i>{b}", f"{a}<i>…{b}</i>") for a, b in _TAGS[:3]]),
            ("link", "lost", [(f"… {each} ", "…") for each in _LINKS]),
            ("link", "changed", [(f"… {x} ", f"… {re.sub('help|org', 'net', x)} ") for x in _LINKS]),
        ):
            yield from self._inserted(check, kind, forms)

    def _terms(self) -> Iterator[Fault]:
        """A noun of the model-written word list that both sides have gives way to another."""
        nouns = [
            row for row in read_table(FOLDER / "words-a.tsv") if row["class"] == "n" and len(row["ug"]) > 3
        ]
        terms = [(zh, row["ug"]) for row in nouns if len(zh := row["zh"].split()[0]) > 1]
        for kind in "another word", "a forbidden word":
            found = []
            for zh, ug in self._shuffled():
                if held := [(a, b) for a, b in terms if a in zh and b in ug.split()]:
                    (chinese, right), (_, wrong) = self._draw.choice(held), self._draw.choice(terms)
                    term = Term((chinese,), (right,), forbidden_ug=(wrong,) * (kind == "a forbidden word"))
                    faulty = re.sub(rf"\b{right[:-2]}\w*", wrong, ug)
                    found.append(Fault("glossary", kind, zh, ug, faulty, (term,)))
            yield from found[: self._count]

    def _untranslated(self) -> Iterator[Fault]:
        def half(zh: str, ug: str) -> str | None:
            words = ug.split()
            return f"{' '.join(words[: len(words) // 2])} {zh[len(zh) // 2 :]}" if len(words) > 3 else None

        yield from self._edited("empty", "blank", lambda *_: " ")
        yield from self._edited("untranslated", "copied", lambda zh, _: zh)
        yield from self._edited("untranslated", "half Chinese", half)
        for name, code in _LANGUAGES.items():
            texts = sorted(
                {text for text in messages(self._files, code, held_out=True) if text.count(" ") > 1}
            )
            for (zh, ug), text in zip(self._shuffled()[: self._count], texts, strict=False):
                faulty = in_arabic_script(text, code) if name == "Kazakh in Arabic script" else text
                yield Fault("untranslated", name, zh, ug, faulty)

    def _warnings(self) -> Iterator[Fault]:
        listed = (line.split("=") for line in self._files.lines("uyghureditpp/imla_xatatoghra.txt"))
        yield from self._edited(
            "punctuation", "end mark lost", lambda zh, ug: ug.rstrip(".؟…") if zh[-1] in "。？…" else None
        )
        misspelt = {right: wrong for wrong, right in listed}
        for check, kind, pattern, new in (
            ("consistency", "a second translation", _WORD, "باشقىچە"),
            ("punctuation", "a Chinese or Latin comma", "،", lambda _: self._draw.choice("，,")),
            ("punctuation", "bracket not closed", "[)»]", ""),
            ("punctuation", "mark doubled", r"،|\.$", r"\g<0>\g<0>"),
            ("spacing", "doubled", " ", "  "),
            ("spacing", "at an end", "^|$", " "),
            ("spacing", "before a mark", r"،|\.$", r" \g<0>"),
            ("spacing", "none after a comma", "، (?=[ئ-ە])", "،"),
            ("repeat", "a word", _WORD, r"\g<0> \g<0>"),
        ):
            yield from self._edited(check, kind, self._one(pattern, new))
        misspell = self._one(_WORD, lambda word: misspelt.get(word, word))
        yield from self._edited("spelling", "from UyghurEdit++'s list", misspell)

    def faults(self) -> list[Fault]:
        digit = self._one(r"(?<![%\w.])\d(?![$])", lambda typed: str(int(typed) % 9 + 1))
        numbers = self._edited("quantity", "a digit changed", digit)
        return [*self._codes(), *numbers, *self._terms(), *self._untranslated(), *self._warnings()]
