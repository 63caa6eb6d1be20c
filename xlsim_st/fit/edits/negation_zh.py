"""Add a negation to a Chinese sentence, or take its only one away.

There is no word segmenter here. Words that merely contain a negator or a function word are masked from a
list, and the Uyghur side says which verb is the main one and what its tense is.
"""

import re

from xlsim_st.fit.edits.verb_list import TRANSLATIONS

_FALSE_FRIENDS = """
不但 不仅 不僅 不少 不过 不過 不管 不论 不断 不久 不错 不錯 不同 不然 不如 不得不 不得了 不幸 不安 不足 不良
不禁 不已 不止 不只 不光 不时 不料 不免 不法 不明 不当 不满 不顾 不惜 不朽 不愧 不一定 不好意思 不客气
不可思议 不可避免 不自禁 不许 不許 不准 或无 对不起 對不起 了不起 差不多 说不定 怪不得 要不 忍不住 来不及
舍不得 非常 非洲 南非 除非 非法 是非 未来 未來 未知 未必 未免 未成年 未接 未读 无论 无线 无数 无聊 无辜 无非
无疑 无限 无比 无情 无人机 无障碍 无所谓 无家可归 没关系 沒關係 没错 没事 没准 淹没 沉没 没收 别人 別人 别的
別的 特别 特別 分别 区别 性别 级别 类别 识别 告别 个别 差别 别墅 别名 别针 别处 辨别 鉴别 现在 現在 存在
实在 在线 所在 自在 潜在 机会 機會 社会 会议 會議 开会 议会 国会 学会 协会 大会 晚会 聚会 会话 会员 委员会
一会 一會 功能 性能 智能 能力 能源 技能 才能 可爱 可愛 可怕 可是 可靠 可惜 许可 认可 重要 主要 只要 必要
要求 摘要 想法 理想 思想 梦想 想念 想起 想到 想象 对话 对方 对象 对手 反对 绝对 面对 配对 派对 针对 方向
向导 被子 从来 从前 从事 自从 跟踪 比赛 比賽 比较 比較 比分 比如 比例 将军 将来 即将 申请 邀请 请求 请问
申請 邀請 所有 只有 拥有 具有 有些 有点 有點 有时 有時 有趣 有名 有关 有效 有限 有用 有意思 现有 还有 含有
但是 于是 总是 還是 还是 或是 就是 只是 要是 真是 了解 为了 為了 除了 的确 目的 而已 地址 地方 地图 地区
地点 地球 地震 本地 当地 地铁 首都 成都
"""
_MASK = re.compile("|".join(sorted(_FALSE_FRIENDS.split(), key=lambda word: (-len(word), word))))
_QUESTION = re.compile(r"[?？]|[吗嗎呢]\W*$|(\w)[不没沒]\1|是否|能否")
_NEGATOR = re.compile("[不没沒未无無非别別勿]|禁止")
_NEEDS_NEGATION = re.compile(
    "任何|什[么麼]|[从從][来來未不没沒]|根本|一[点點]|[丝絲]?毫|[都也再绝絕决永][不没沒未无無别]|不再|[谁誰哪]|而是|[连連]"
    "(?!接)|不[太大怎]|那[么麼]|多久|[几幾]乎"
)
_RESISTS_NEGATION = re.compile(
    "[都也才就又还還只仅再越吧啊呀啦嘛谢謝祝]|[终終][于於]|[刚剛]|[马馬]上|一定|必[须須]|最好|一下|一直|快要|差[点點]"
    "|突然|甚至|[几幾]乎|大概|肯定|当然|多[么麼]|稍|如果|[虽雖]然|因[为為]|仍|曾"
)
_BREAK = re.compile("[，,。；;：:！!]")
_SUBJECT = re.compile(
    "[我你您他她它咱][们們]?(?:[今明昨]天|[今明去]年|[现現]在|每天|[早晚]上|[上下]午|[昨今]晚|[经經]常|常常)*"
)
_MODAL = "能[够夠]|可以|[应應][该該当]|[愿願]意|需要|打算|[会會能想要敢]"
_LEADS_PREDICATE = re.compile(f"已[经經]?|正在|[将將][会會要]?|{_MODAL}|[把被在从從向给給跟对對]")
_DEGREE = re.compile("很|非常|十分|挺|真|太")
_VERBS = re.compile(
    "|".join(sorted({verb for verbs in TRANSLATIONS.values() for verb in verbs}, reverse=True))
)
_AFTER_DE = "懂|[见見]|到|起|[动動]|完|清|住|着|出|了"


def _masked(text: str) -> str:
    return _MASK.sub(lambda word: "_" * len(word[0]), text)


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def _only(pattern: str | re.Pattern[str], text: str) -> re.Match[str] | None:
    found = list(re.finditer(pattern, text))
    return found[0] if len(found) == 1 else None


def _put(text: str, at: re.Match[str], new: str) -> str:
    return text[: at.start()] + new + text[at.end() :]


def _clause(text: str, position: int) -> tuple[int, int]:
    start = max((mark.end() for mark in _BREAK.finditer(text, 0, position)), default=0)
    mark = _BREAK.search(text, position)
    return start, mark.start() if mark else len(text.rstrip('.… ”"」'))


def affirm(text: str, existential: bool = False) -> str | None:
    """Remove the negator of a sentence that has exactly one. `existential` reads 没有 as "there is no"."""
    masked = _masked(text)
    at = _only(_NEGATOR, masked)
    if not at or is_question(text) or _NEEDS_NEGATION.search(text) or "最不" in text:
        return None
    head, negator, tail = re.sub("[并並尚还還]$", "", text[: at.start()]), at[0], text[at.end() :]
    if negator in "没沒无無" and existential:
        return None if tail.startswith(("法", "需")) else head + "有" + tail.removeprefix("有")
    if negator in "无無":
        modal = {"法": "可以", "需": "需要", "须": "需要", "效": "有效"}.get(tail[:1])
        return head + modal + tail[1:] if modal else None
    if negator in "没沒":
        end = _clause(text, at.start())[1] - at.end()
        verb, rest = tail[:end].removeprefix("有"), tail[end:]
        if not _VERBS.search(verb) or re.search("的$|^[办辦]?法|^人|^能|想到", verb):
            return None
        return head + verb + ("" if re.search("[过過了]|^在", verb) else "了") + rest
    if negator == "未":
        return head + ("成功" + tail[1:] if tail.startswith("能") else "已" + tail.removeprefix("曾"))
    if negator in "别別勿":
        return head + re.sub(r"了(?=\W*$)", "", tail)
    if negator != "不" or existential:
        return None
    if re.match(_AFTER_DE, tail) and not tail.startswith(("了解", "完全", "清楚", "清除", "出")):
        if head and re.fullmatch("[听聽看找买買做吃睡记記想受拿走起用得办]", head[-1]):
            return head + "得" + tail
        if not tail.startswith("懂"):
            return None
    if tail.startswith(("用", "必", "得")):
        return None
    if tail.startswith("要") and re.search("^$|[请請，]$", head):
        tail = tail[1:]
    return head + re.sub(r"了(?=\W*$)", "", tail) if re.match(r"\w", tail) else None


def _predicate(text: str, masked: str, glosses: tuple[str, ...]) -> int | None:
    """Find where the main verb phrase starts: a negator stands before 把, 在 and modals, not at the verb."""
    clauses = [part for part in _BREAK.split(text) if re.search(r"\w", part)]
    verb = _only("|".join(glosses), text) if glosses else None
    if verb and (masked[verb.start()] != "_" or len(verb[0]) > 1):
        start, end = _clause(text, verb.start())
        if re.search(r"\w", text[end:]) or masked[verb.end() : end].startswith(
            ("的", "得", "着", "著", "时")
        ):
            return None
        before = masked[start : verb.start()]
        lead = _LEADS_PREDICATE.search(before)
        if lead:
            settled = (
                lead[0][0] in "已正将將"
                or "的" not in before[lead.end() :]
                or _SUBJECT.fullmatch(before[: lead.start()])
            )
            return start + lead.start() if settled and not _VERBS.match(before) else None
        tangled = _VERBS.search(before.rpartition("的")[2]) or re.search(
            "[是有让讓使地为為以于和与用]|的$", before
        )
        # A one-character verb may be the end of a longer word, as 死 is in 战死.
        if not tangled and (len(verb[0]) > 1 or not before or _SUBJECT.fullmatch(before) or "的" in before):
            return start + len(
                re.sub("(?:很|非常|真的?|最|太|自动|重新|正|一起|[亲親]自|强制|正式|完全)+$", "", before)
            )
    if len(clauses) != 1:
        return None
    marker = _only("已[经經]?|正在", masked)
    if marker and "的" not in masked[marker.end() :] and not _VERBS.match(text):
        return marker.start()
    subject = _SUBJECT.match(text)
    if subject and "的" not in masked and not re.search("[是得很]", masked):
        rest = masked[subject.end() :]
        if _LEADS_PREDICATE.match(rest) or _VERBS.match(rest):
            return subject.end()
    return None


def negate_verb(text: str, tense: str, glosses: tuple[str, ...] = (), able: bool = False) -> str | None:
    """Negate the main verb. `tense` is that of the Uyghur verb, and picks 不, 没 or 不要."""
    masked = _affirmative(text)
    if masked is None:
        return None
    if able:
        modal = _only("可以|(?<!可)能[够夠]?", masked)
        if modal:
            return _put(text, modal, "不能" if _SUBJECT.match(text) else "无法")
        potential = _only(f"得(?={_AFTER_DE})", masked)
        if potential:
            return _put(text, potential, "不")
    if tense == "imperative" and re.match("[请請]", masked) and not _BREAK.search(text.rstrip("。！!：:")):
        return text[0] + ("不要" if re.match("[你您把给給]", text[1:]) else "勿") + text[1:].lstrip("你您")
    at = _predicate(text, masked, glosses)
    if at is None or re.search("可能|即将", text) or (text.startswith("需要", at) and not able and glosses):
        return None
    head, tail = text[:at], re.sub("^(?:很|非常|真的?|最|太)+", "", text[at:])
    done = re.match("已[经經]?", tail)
    plain = re.sub("(?<![为為除不得])了(?!解)", "", tail[done.end() if done else 0 :])
    if tense == "imperative":
        # Without a full stop this is the label of a button, where Chinese has a plain 不.
        negator = "别" if tail.startswith("把") else "不要" if text[-1] in "。！!." or head else "不"
        return None if done or re.match(_MODAL, tail) else head + negator + plain
    if tense in ("past", "perfect", "evidential"):
        if re.match(f"{_MODAL}|[将將正]|知道|[认認][为识識]|喜[欢歡]|[觉覺]得", plain):
            return None
        return head + ("未" if done and done[0] == "已" else "没" if len(plain) < 4 else "没有") + plain
    if done or plain != tail:
        return None
    if tense == "progressive":
        return head + "没有在" + re.sub("^正?在?", "", tail)
    if tense not in ("present", "habitual") or tail.startswith("正"):
        return None
    if re.match("[将將][会會要]?", tail):
        object_first = tail[1:2] not in "会會要被在" and not _VERBS.match(tail[1:])
        return head + ("不" + tail if object_first else re.sub("^[将將][会會要]?", "不会", tail))
    return head + "不" + re.sub("^要", "打算", tail)


def _affirmative(text: str) -> str | None:
    masked = _masked(text)
    return (
        None if is_question(text) or _NEGATOR.search(masked) or _RESISTS_NEGATION.search(masked) else masked
    )


def negate_state(text: str, kind: str) -> str | None:
    """Negate a one-clause sentence whose Uyghur predicate is no verb; `kind` says what it is instead."""
    masked = _affirmative(text)
    if masked is None or _BREAK.search(text.rstrip("。！!")):
        return None
    if kind == "exists":
        if at := _only("有", masked):
            return (
                text[: at.start()]
                + "没有"
                + re.sub("^(?:一?[个個]|很多|[许許]多|一些)", "", text[at.end() :])
            )
        at = _only("很?想|[愿願]意", masked)
        return _put(text, at, "不" + at[0].lstrip("很")) if at else None
    if kind == "must":
        at = _only("[应應][该該当]", masked)
        return _put(text, at, "不" + at[0]) if at else None
    if kind == "possible":
        at = _only("(?:很|有)*可能[会會]?", text)
        return _put(text, at, "不可能") if at else None
    if at := _only("是", masked):
        return _put(text, at, "不是")
    if kind != "adjective":
        return None
    if (at := _only("比", masked)) and not _DEGREE.search(masked):
        return _put(text, at, "不比")
    at = _only(_DEGREE, masked)
    if at and re.fullmatch(r"[^\W的有]{1,3}\W*", text[at.end() :]):
        return text[: at.start()] + "不" + text[at.end() :].replace("了", "")
    return None
