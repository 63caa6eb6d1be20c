"""Swap a word for its opposite, on one side of a pair or on both."""

import re
from collections.abc import Iterator
from dataclasses import replace

from xlsim_st.fit.edits.antonym_list import ADJECTIVES, VERBS, WORDS
from xlsim_st.fit.edits.verbs import Verb, analyse

_COMPOUNDS = """
左右 大小 多少 买卖 買賣 购买 購買 赢得 输[入出送] [运传]输 [可恋亲]爱 爱[好情人国上] [玩微嘲]笑 笑[话容]
显示[屏器] 小朋友 [男女]朋友 最[好近后] 好像 好好 [很好][多久] 更新 重新 新[闻建增疆年] 大[家学概约型多部]
小[时说心姐孩学] 高[兴興级中] 重[要大复] 快[乐樂要] 多[数么] 好[吃看奇玩听喝] 难[过道] [对對][不方话]
[早晚][上饭餐] [马晚早以加]上一 不错 安装[包程到] 保存[到至在为] 重新启动 [不无][可容]否认 添加[到至] 复制到
发送[到至给] [卖賣]完 受战争 安全模式 [一二]次世界大战
"""
_CHINESE_COMPOUNDS = re.compile("|".join(_COMPOUNDS.split()))
# A one-character adjective is too often part of another word, so it needs one of these around it.
_GRADED = (
    "(?:(?<=[很太最更较較真不挺过])|(?<=非常)|(?<=[这那][么麼])){0}(?![\u4e00-\u9fff])"
    "|(?<=[很太最更较較过]){0}(?=[的了])"
)
_COMPARED = r"(?<=比[我你他她]){0}(?!\w)|(?<=[最更]){0}"


def _find_chinese(word: str, opposite: str, text: str, adjective: bool) -> re.Match[str] | None:
    if text.count(word) != 1 or opposite in text:
        return None
    if adjective and len(word) == 1:
        pattern = "新(?=[的密书车版])" if word == "新" else f"{_GRADED}|{_COMPARED}".format(word)
    else:
        pattern = word
    found = re.search(pattern, text)
    if found:
        for compound in _CHINESE_COMPOUNDS.finditer(text):
            overlaps = compound.start() < found.end() and found.start() < compound.end()
            if overlaps and compound[0] not in word and compound[0] != "很" + word:
                return None
    return found


def _swap_word(text: str, word: str, opposite: str) -> str | None:
    if word not in text or opposite in text:
        return None
    # ياخشى كۆر- is "to like", and بىر ئاز "a little".
    swapped, count = re.subn(rf"(?<![\w-])(?<!بىر (?=ئاز)){word}(?![\w-]| كۆر| دېگەندە)", opposite, text)
    return swapped if count == 1 else None


def _swap_verb(text: str, verbs: list[tuple[re.Match[str], Verb]], old: str, new: str) -> str | None:
    (old_noun, _, old_stem), (new_noun, _, new_stem) = old.rpartition(" "), new.rpartition(" ")
    lead = old_noun + " " if old_noun else ""
    found = [(at, verb) for at, verb in verbs if verb.stem == old_stem and text.endswith(lead, 0, at.start())]
    if len(found) != 1 or (not new_noun and any(verb.stem == new_stem for _, verb in verbs)):
        return None
    at, verb = found[0]
    spelt = replace(verb, stem=new_stem, voice="passive" if verb.voice == "passive" else "").spell()
    return text[: at.start() - len(lead)] + f"{new_noun} {spelt}".lstrip() + text[at.end() :]


def _verbs_in(text: str) -> list[tuple[re.Match[str], Verb]]:
    return [(word, verb) for word in re.finditer(r"\w+", text) for verb in analyse(word[0])]


def swap_both(zh: str, ug: str) -> Iterator[tuple[str, str]]:
    """Yield the pair with one word turned round, where that word stands once on each side."""
    verbs = _verbs_in(ug)
    for table in (ADJECTIVES, WORDS, VERBS):
        for zh_old, zh_new, ug_old, ug_new in table:
            if at := _find_chinese(zh_old, zh_new, zh, table is ADJECTIVES):
                new = (
                    _swap_verb(ug, verbs, ug_old, ug_new)
                    if table is VERBS
                    else _swap_word(ug, ug_old, ug_new)
                )
                if new:
                    yield zh[: at.start()] + zh_new + zh[at.end() :], new


# Without the Chinese to confirm the sense, these are too often another word: ياش is also "age", ئاش "food".
_AMBIGUOUS = """
ياش قارا ئاق ياز بىكار قولدا توغرا قىممەت مەلۇم يېقىن قاتتىق باي تار ئاچچىق ئوخشاش ئەر ئۇرۇش بىرىنچى ئۆتكەن
بويىغا توغرىسىغا ئىچىدە ئالدىدا ئۈستىدە ئاستىدا ئۈستىگە كېچىكىپ ئاشكارا كەڭ ئىلگىرى كېيىن ئاش چۈش چىقار
ساقلا قۇر قوش تاپ يۈكلە كۆرسەت باشلا چۈشۈر قوشۇل چەكلە ئاچ
"""


def swap_uyghur(ug: str) -> Iterator[str]:
    """Yield the sentence with one word turned round."""
    verbs, ambiguous = _verbs_in(ug), set(_AMBIGUOUS.split())
    for table in (ADJECTIVES, WORDS, VERBS):
        for _, _, old, new in table:
            if old not in ambiguous:
                swapped = _swap_verb(ug, verbs, old, new) if table is VERBS else _swap_word(ug, old, new)
                if swapped:
                    yield swapped
