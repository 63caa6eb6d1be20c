"""What a word's form suggests of its part in the sentence. These are hints for the judge, and often wrong."""

import re
from functools import lru_cache

# A Uyghur suffix or postposition, and the Chinese function words that do the same work.
MARKS = {
    "object": "..نى(?:مۇ|لا)?$|^[把将]$",
    "owner": "نىڭ(?:مۇ|كى)?$|^[的之]$",
    "goal": "..(?:[غق]ا|[گك]ە|[غقگك]ىچە)$|^(?:[向给对到往至朝]|前往)$",
    "source": "..[دت]ىن(?:مۇ)?$|^(?:[从比自离]|来自)$",
    "place": "..[دت](?:[اە]|ىكى)$|^[在于]$",
    "company": "^(?:بىلەن|ۋە|ياكى|ھەم|ھەمدە|[和与跟同及或]|以及)$",
    "purpose": "^(?:ئۈچۈن|ئارقىلىق|سەۋەب.*|تۈپەيلى.*|[为因替]|为了|因为|由于|通过)$|[غقگك][اە]چ[قك][اە]$",
    "agent": "^(?:تەرىپىدىن|[被由遭受]|遭到|受到)$",
    "cause": "..(?:[دت][ۇۈ]ر|[غقگك][ۇۈ]ز)|^(?:[让使叫令请]|导致|要求)$",
    "owned": "..(?:سى|لىرى|[^نقكدت]ى)(?:نى|نىڭ|[غگ][اە]|دىن|د[اە])?$",
    "negation": (
        "^(?:ئەمەس|يوق(?!ات|ال|ىت|ىل)|مەنئى|چەكل)|..سىز$"
        "|..م(?:[اە]ي|[اە]س(?:لى|تى|$)|[اە]ڭ|[اە]پت|ىد[ىۇ]|ى[غگ][اەى]ن|ىس[اەۇ])"
        "|^(?:[不没未无非别勿禁]|[不没未无][^仅但少过管论断久错同然幸来线数].*|[并尚从毫绝][不没未无非]|禁止|严禁)$"
    ),
    "question": "^(?:[?؟？吗呢]|是否)$|م[ۇە]$",
    "before": "^(?:بۇرۇن|ئىلگىرى|ئاۋۋال|ئالدى)|^[之以]?前$",
    "after": "^(?:كېيىن|ئاندىن|ئارقى[دس])|^[之以然随]?后$",
}
_PATTERNS = [re.compile(pattern) for pattern in MARKS.values()]


@lru_cache(maxsize=50_000)
def marks(word: str) -> tuple[bool, ...]:
    """
    >>> [name for word in ("مەكتەپتىن", "没有") for name, found in zip(MARKS, marks(word)) if found]
    ['source', 'negation']
    """
    return tuple(bool(pattern.search(word)) for pattern in _PATTERNS)


def is_negative(word: str) -> bool:
    return marks(word)[[*MARKS].index("negation")]
