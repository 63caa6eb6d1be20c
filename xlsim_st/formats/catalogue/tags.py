"""Language tags, as tools write them."""

_CODES = dict.fromkeys(("zho", "chi", "cmn", "chs", "cht"), "zh") | dict.fromkeys(("uig", "uyg"), "ug")


def language_tag(tag: str) -> str:
    """In one spelling.

    >>> language_tag("ZH_cn"), language_tag("uig-Arab")
    ('zh-cn', 'ug-arab')
    """
    code, dash, rest = tag.strip().lower().replace("_", "-").partition("-")
    return _CODES.get(code, code) + dash + rest


def language_code(tag: str) -> str:
    return language_tag(tag).partition("-")[0]
