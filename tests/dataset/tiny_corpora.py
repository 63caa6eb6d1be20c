"""Stand-ins for the public corpora, made of our own sentences, with a manifest of their own."""

import hashlib
import io
import itertools
import json
import zipfile

from hub_card.dataset.corpora import TATOEBA_TEST
from hub_card.dataset.files import Files
from hub_card.dataset.words import CLDR, MISSPELLINGS

PEOPLE = "医生 دوختۇر|司机 شوپۇر|厨师 ئاشپەز|农民 دېھقان|邻居 قوشنا|客人 مېھمان|工人 ئىشچى|歌手 ناخشىچى"
THINGS = "苹果 ئالما|葡萄 ئۈزۈم|西瓜 تاۋۇز|面包 بولكا|鸡蛋 تۇخۇم|核桃 ياڭاق|石榴 ئانار|胡萝卜 سەۋزە"
PAIRS = [
    (f"{who[0]}买了{what[0]}。", f"{who[1]} {what[1]} سېتىۋالدى.")
    for who, what in itertools.product(*(map(str.split, words.split("|")) for words in (PEOPLE, THINGS)))
]
IN_TEST = PAIRS[0]  # also in a training corpus, with other punctuation
IN_LASER = PAIRS[-1]


def _android(texts):
    strings = "".join(f'<string name="s{n}">{text}</string>' for n, text in enumerate(texts))
    return f"<resources>{strings}</resources>"


def _verses(rows):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        lines = ["# Columns: book|chapter|verse|text", *(f"{row}||" for row in rows)]
        archive.writestr(zipfile.ZipInfo("verses.txt"), "\n".join(lines))
    return content.getvalue()


def _supplement():
    zh = ["1|1|1|羊 在 山 上 。", "1|1|2|? 在 水 边 。", "1|2|1|天 黑 了 。", "1|2|2|天 亮 了 。"]
    ug = ["1|1|1|ــ قوي [ئېگىز] تاغدا.", "1|1|2|ئات سۇ بويىدا.", "1|2|1|تاڭ ئاتتى."]
    texts = {
        "bible/chinese_union_simp.zip": _verses(zh),
        "bible/ug_ara.zip": _verses(ug),
        MISSPELLINGS: "كىتاپ=كىتاب\n",
    }
    strings = [("打开手电筒", "قول چىراغنى ئېچىش"), IN_TEST, IN_LASER]
    for side, (folder, code) in enumerate([("zh_CN", "zh"), ("ug", "ug")]):
        entries = [{"name": f"s{n}", "value": pair[side]} for n, pair in enumerate(strings)]
        texts[f"openharmony/torch/{folder}/string.json"] = json.dumps({"string": entries})
        names = {"IS": ("冰岛", "ئىسلاندىيە")[side], "metre": ("{0}米", "{0} m")[side]}
        texts |= {f"cldr/{code}/{name}.json": json.dumps({"main": {code: names}}) for name in CLDR}
    return texts


def tiny_corpora(folder):
    texts = {
        "ntrex/DOCUMENT_IDS.tsv": "\n".join(f"story-{n // 2}" for n in range(20)),
        f"{TATOEBA_TEST}.uig": IN_LASER[1],
    }
    tatoeba = "tatoeba/uig-zho/tatoeba-test-v2021-08-07"
    for zh, ug, pairs in [
        ("flores200/zho_Hans.devtest", "flores200/uig_Arab.devtest", PAIRS[:3]),
        ("flores200/cmn_Hans.dev", "flores200/uig.dev", PAIRS[3:6]),
        ("ntrex/newstest2019-ref.zho-CN.txt", "ntrex/newstest2019-ref.uig.txt", PAIRS[6:26]),
        (f"{tatoeba}.zho", f"{tatoeba}.uig", PAIRS[26:56]),
    ]:
        texts |= {zh: "\n".join(pair[0] for pair in pairs), ug: "\n".join(pair[1] for pair in pairs)}
    strings = [*PAIRS[56:], [text[:-1] + "!" for text in IN_TEST]]
    for side, language in enumerate(("zh-rCN", "ug")):
        texts[f"android/shop/values-{language}/strings.xml"] = _android(pair[side] for pair in strings)
    rows = ["file\tlicence\tlocation\tsha256"]
    for name, text in (texts | _supplement()).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content := text.encode() if isinstance(text, str) else text)
        rows.append(f"{name}\tCC0-1.0\t{path.as_uri()}\t{hashlib.sha256(content).hexdigest()}")
    (folder / "manifest.tsv").write_text("\n".join(rows), encoding="utf-8")
    return Files(folder, packages=False, manifest=folder / "manifest.tsv")
