"""The public corpora, each with the rule that assigns its sentences to a split."""

import zlib
from collections.abc import Iterator

from scipy.cluster.hierarchy import DisjointSet

from .catalogues import android_messages, package_messages
from .files import Files
from .records import HUMAN, Record
from .written import FOLDER, add_written_edits

_FLORES = {
    "validation": ("flores200/cmn_Hans.dev", "flores200/uig.dev"),
    "test": ("flores200/zho_Hans.devtest", "flores200/uig_Arab.devtest"),
}
_MISALIGNED = {"flores200/uig_Arab.devtest": {206}, "ntrex/newstest2019-ref.uig.txt": {553, 1260, 1824, 1864}}
_ANDROID_SPLITS = {"contactscommon": "validation", "gallery2": "test"}
_PACKAGES = {
    "django": ["django.whl"],
    "wagtail": ["wagtail.whl"],
    "libreoffice": ["libreoffice-l10n-ug.deb", "libreoffice-l10n-zh-cn.deb"],
}
TATOEBA_TEST = "tatoeba/laser-test/tatoeba.uig-eng"


def _split_of(group: str, held_out_percent: int) -> str:
    bucket = zlib.crc32(group.encode()) % 200
    return "test" if bucket < held_out_percent else "validation" if bucket < 2 * held_out_percent else "train"


def _aligned(files: Files, zh_name: str, ug_name: str, source: str, split: str) -> dict[int, Record]:
    licence = files.pins[ug_name]["licence"]
    return {
        line: Record(zh, ug, split, source, licence, HUMAN)
        for line, (zh, ug) in enumerate(zip(files.lines(zh_name), files.lines(ug_name), strict=True), 1)
        if line not in _MISALIGNED.get(ug_name, ())
    }


def flores_lines(files: Files, split: str) -> dict[int, Record]:
    records = _aligned(files, *_FLORES[split], "flores200", split)
    add_written_edits(records, FOLDER / split / "flores.jsonl")
    return records


def flores(files: Files, split: str) -> list[Record]:
    return list(flores_lines(files, split).values())


def ntrex_lines(files: Files) -> dict[int, Record]:
    """A tenth is held out, by document."""
    names = "ntrex/newstest2019-ref.zho-CN.txt", "ntrex/newstest2019-ref.uig.txt"
    records = _aligned(files, *names, "ntrex", "train")
    documents = files.lines("ntrex/DOCUMENT_IDS.tsv")
    for line, record in records.items():
        record.split = _split_of(documents[line - 1], 10)
    add_written_edits(records, FOLDER / "train" / "ntrex.jsonl")
    return records


def tatoeba(files: Files) -> list[Record]:
    """A fifth is held out, by connected group, since a sentence can have several translations."""
    stem = "tatoeba/uig-zho/tatoeba-test-v2021-08-07"
    records = list(_aligned(files, f"{stem}.zho", f"{stem}.uig", "tatoeba", "train").values())
    groups = DisjointSet(text for record in records for text in (record.zh, record.ug))
    for record in records:
        groups.merge(record.zh, record.ug)
    for record in records:
        record.split = _split_of(min(groups.subset(record.zh)), 20)
    return records


def software(files: Files) -> Iterator[Record]:
    """Whole applications are held out."""
    for name, pin in files.pins.items():
        if name.startswith("android/") and "values-ug" in name:
            app = name.split("/")[1]
            split = _ANDROID_SPLITS.get(app, "train")
            for _, zh, ug in android_messages(files.path(name.replace("-ug", "-zh-rCN")), files.path(name)):
                yield Record(zh, ug, split, f"android/{app}", pin["licence"], HUMAN)
    for source, names in _PACKAGES.items() if files.packages else ():
        licence = files.pins[f"packages/{names[0]}"]["licence"]
        for _, zh, ug in package_messages(*(files.path(f"packages/{name}") for name in names)):
            yield Record(zh, ug, "train", source, licence, HUMAN)


def public_records(files: Files) -> list[Record]:
    return [
        *flores(files, "test"),
        *flores(files, "validation"),
        *ntrex_lines(files).values(),
        *tatoeba(files),
        *software(files),
    ]


def treebank(files: Files, part: str) -> list[str]:
    """The sentences of one part (train, dev or test) of the Uyghur treebank."""
    lines = files.lines(f"ud-uyghur-udt/ug_udt-ud-{part}.conllu")
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
