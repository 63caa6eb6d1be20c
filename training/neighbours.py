"""Count the runs of letters that tell Uyghur from its neighbours: python -m training.neighbours."""

import argparse
import gzip
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import polib

from hub_card.dataset.files import Files, read_table
from training.letter_counts import count_runs, uyghur_texts
from training.transliterate import to_cyrillic, to_latin
from training.word_lists import dictionary
from xlsim_st.text.codes import masked
from xlsim_st.text.neighbours import LETTERS, Neighbours, counts_file, words
from xlsim_st.text.spelling import clean

# Model-written, since software catalogues lack the words of conversation.
_EVERYDAY, _EVERYDAY_WEIGHT = Path(__file__).with_name("sets") / "neighbours.train.tsv", 6
_LANGUAGES = {"arabic": "fa ar kk ky", "latin": "en tr uz az", "cyrillic": "ru kk ky"}
_LONGEST_RUN = {"arabic": 3, "latin": 4, "cyrillic": 4}
_SPELLINGS: dict[str, list[Callable[[str], str]]] = {
    "arabic": [clean],
    "latin": [to_latin, lambda text: to_latin(text, marks=False)],
    "cyrillic": [to_cyrillic],
}
_COMMON_UYGHUR, _COMMON_FOREIGN = 40_000, 600
_KAZAKH = dict(
    zip(
        [
            "а",
            "ә",
            "б",
            "в",
            "г",
            "ғ",
            "д",
            "е",
            "ж",
            "з",
            "и",
            "й",
            "к",
            "қ",
            "л",
            "м",
            "н",
            "ң",
            "о",
            "ө",
            "п",
            "р",
            "с",
            "т",
            "у",
            "ұ",
            "ү",
            "ф",
            "х",
            "һ",
            "ч",
            "ш",
            "щ",
            "ы",
            "і",
            "э",
            "ю",
            "я",
            "ё",
            "ц",
        ],
        [
            "ا",
            "ا",
            "ب",
            "ۆ",
            "گ",
            "ع",
            "د",
            "ە",
            "ج",
            "ز",
            "ي",
            "ي",
            "ك",
            "ق",
            "ل",
            "م",
            "ن",
            "ڭ",
            "و",
            "و",
            "پ",
            "ر",
            "س",
            "ت",
            "ۋ",
            "ۇ",
            "ۇ",
            "ف",
            "ح",
            "ھ",
            "چ",
            "ش",
            "شش",
            "ى",
            "ى",
            "ە",
            "يۋ",
            "يا",
            "يو",
            "س",
        ],
        strict=True,
    )
) | {"ъ": "", "ь": ""}
_KYRGYZ = _KAZAKH | {"в": "ۋ", "и": "ئ", "ө": "ۅ", "у": "ۇ", "ү": "ۉ"}


def in_arabic_script(text: str, language: str) -> str:
    """Kazakh or Kyrgyz as it is written in China. A hamza marks Kazakh's hidden front vowels."""

    def spelt(word: re.Match[str]) -> str:
        marked = language == "kk" and re.search("[әөүі]", word[0]) and not re.search("[кге]", word[0])
        return "ء" * bool(marked) + word[0].translate(str.maketrans(_KAZAKH if language == "kk" else _KYRGYZ))

    return re.sub(r"\w+", spelt, text.lower())


def messages(files: Files, language: str, held_out: bool) -> Iterator[str]:
    """Django's and Wagtail's strings in a language. A fifth is held out."""
    wanted = re.compile(rf".*/{'ru' if language == 'en' else language}/LC_MESSAGES/.*\.mo")
    for name in ("packages/django.whl", "packages/wagtail.whl"):
        with zipfile.ZipFile(files.path(name)) as wheel:
            for member in filter(wanted.fullmatch, wheel.namelist()):
                for entry in polib.mofile(wheel.read(member)):
                    if (
                        entry.msgstr != entry.msgid
                        and (zlib.crc32(entry.msgid.encode()) % 5 == 0) == held_out
                    ):
                        text = entry.msgid if language == "en" else entry.msgstr
                        yield " ".join(masked(text, " ").split())


def _foreign_texts(files: Files, language: str, script: str) -> list[str]:
    texts = [row["text"] for row in read_table(_EVERYDAY) if row["language"] == language] * _EVERYDAY_WEIGHT
    texts += messages(files, language, held_out=False)
    if script == "arabic" and language in ("kk", "ky"):
        return [in_arabic_script(text, language) for text in texts]
    return texts


def _words(texts: Iterable[str], script: str) -> list[str]:
    return [word for text in texts for token in clean(text).split() for word in words(token, script)]


def _learnt(files: Files, script: str, uyghur: list[str], known: list[str]) -> dict[str, object]:
    def spelt(texts: list[str]) -> list[str]:
        return _words((write(text) for text in texts for write in _SPELLINGS[script]), script)

    used = {"ug": spelt(uyghur)} | {
        language: _words(_foreign_texts(files, language, script), script)
        for language in _LANGUAGES[script].split()
    }
    counts = {name: count_runs(found, LETTERS[script], _LONGEST_RUN[script]) for name, found in used.items()}
    plain, own = Neighbours(counts, [], []), Counter(used.pop("ug"))
    usual, rare = set(spelt(known[:_COMMON_UYGHUR])), set(spelt(known[_COMMON_UYGHUR:]))
    foreign = {
        word
        for found in used.values()
        for word, count in Counter(found).most_common(_COMMON_FOREIGN)
        if count > 2 * own[word] + _EVERYDAY_WEIGHT * (word in rare)
    }
    return {
        "counts": counts,
        "uyghur": sorted(word for word in usual if max(plain.odds(word)) > 1),
        "foreign": sorted(word for word in foreign if word not in usual and not plain.is_suspect(word)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that holds the corpora already")
    files = Files(parser.parse_args().data_dir)
    uyghur, known = list(uyghur_texts(files)), dictionary(files)
    for script in _LANGUAGES:
        packed = json.dumps(_learnt(files, script, uyghur, known), ensure_ascii=False, separators=(",", ":"))
        counts_file(script).write_bytes(gzip.compress(packed.encode(), mtime=0))
        print(f"{counts_file(script).name}: {counts_file(script).stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
