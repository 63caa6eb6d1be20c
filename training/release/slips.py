"""Typing slips, for the queries that a model learns from."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping

# Characters that a pinyin keyboard offers for one another.
_HOMOPHONES = """
的得地 在再 账帐 做作 吗嘛 哪那 录陆 已以 他她 像象 需须 到道 还换 又有 是事 费废 交缴 付负 定订 份分
坐座 带代 即既 效校 销消 码马 办半 卡咔 钱前 网往 信心 药要 证正 退推 买卖 登等 充冲 密秘
号好 票漂 机几 没每 会回 怎咋
"""
_RIVALS = {one: group.replace(one, "") for group in _HOMOPHONES.split() for one in group}


class Typist:
    """`misspellings` gives the right form of each misspelt Uyghur word."""

    def __init__(self, misspellings: Mapping[str, str]) -> None:
        self.uyghur: dict[str, list[str]] = defaultdict(list)
        for wrong, right in misspellings.items():
            self.uyghur[right].append(wrong)

    def __call__(self, text: str, rng: random.Random) -> str:
        """With one slip, if any of its words is known to invite one."""
        parts = re.findall(r"[\u4e00-\u9fff]|\w+|\W", text)
        if open_to_slips := [at for at, part in enumerate(parts) if part in _RIVALS or part in self.uyghur]:
            at = rng.choice(open_to_slips)
            parts[at] = rng.choice(_RIVALS.get(parts[at]) or self.uyghur[parts[at]])
        return "".join(parts)
