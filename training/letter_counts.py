"""Count the runs of letters behind `xlsim_st.normalize`: python -m training.letter_counts."""

import argparse
import gzip
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from hub_card.dataset import corpora
from hub_card.dataset.catalogues import package_messages, tidy
from hub_card.dataset.files import Files
from hub_card.dataset.written import written_records
from xlsim_st.text.letter_model import COUNTS, EDGE
from xlsim_st.text.spelling import LETTERS, clean

# Software catalogues lack the words of conversation.
_EVERYDAY = """
i me my we us our he him his she her they them their man men woman people boy girl mother father
was were had did do does am got get go went said say see saw know think like love want eat come came make
hello hi bye thanks thank yes okay good bad big little old day night morning today tomorrow week year home
water milk tea bus car dog cat sun rain red ten who what why how but so too very much just quite sorry
я меня мне мы нас нам ты тебя тебе он она они его ему её их мой моя твой наш мама папа брат сестра друг дом
был была были буду есть иду идёт знаю хочу могу люблю живу сказал говорит привет пока спасибо да нет хорошо
доброе утро день вечер ночь сегодня завтра вчера год вода книга работа город погода дела кто что где как
почему когда там тут здесь очень уже ещё тоже только один два три люди человек дети улица школа машина"""
_EVERYDAY_WEIGHT = 50
_RAREST = 2


def count_runs(texts: Iterable[str], letters: str, longest: int) -> dict[str, int]:
    """A word weighs the root of its frequency, so that common words leave room for the rest."""
    words = Counter(word for text in texts for word in re.findall(f"[{letters}]+", text.lower()))
    runs: Counter[str] = Counter()
    for word, frequency in words.items():
        padded, weight = EDGE + word + EDGE, round(frequency**0.5)
        for end in range(2, len(padded) + 1):
            for start in range(max(0, end - longest), end):
                runs[padded[start:end]] += weight
    return {run: count for run, count in sorted(runs.items()) if count >= _RAREST}


def uyghur_texts(files: Files) -> Iterator[str]:
    records = [
        *corpora.ntrex_lines(files).values(),
        *corpora.tatoeba(files),
        *corpora.software(files),
        *written_records(),
    ]
    yield from (record.ug for record in records if record.split == "train")
    yield from files.lines("commonvoice/sentence-collector.txt")
    yield from corpora.treebank(files, "train")


def _english_and_russian(files: Files) -> Iterator[str]:
    yield from [_EVERYDAY] * _EVERYDAY_WEIGHT
    office = (files.path(f"packages/libreoffice-l10n-{code}.deb") for code in ("ug", "zh-cn"))
    yield from (message.english for message in package_messages(*office))
    for name in ("packages/django.whl", "packages/wagtail.whl"):
        with zipfile.ZipFile(files.path(name)) as wheel:
            for member in filter(re.compile(r".*/ru/LC_MESSAGES/.*\.mo").fullmatch, wheel.namelist()):
                for entry in polib.mofile(wheel.read(member)):
                    yield tidy(f"{entry.msgid} {entry.msgstr}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that holds the corpora already")
    files = Files(parser.parse_args().data_dir)
    foreign = list(_english_and_russian(files))
    counts = {
        "ug": count_runs(map(clean, uyghur_texts(files)), LETTERS, 6),
        "en": count_runs(foreign, "a-z", 5),
        "ru": count_runs(foreign, "а-яё", 5),
    }
    packed = json.dumps(counts, ensure_ascii=False, separators=(",", ":")).encode()
    COUNTS.write_bytes(gzip.compress(packed, mtime=0))
    print(f"{COUNTS.name}: {COUNTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
