"""`python -m training.judge.lexicon`: builds the judge's word list from the model-written one and CLDR."""

import argparse
import gzip
import re
from pathlib import Path

import regex

from hub_card.dataset.files import Files
from hub_card.dataset.words import cldr_values, word_rows
from xlsim_st.atomic import staged
from xlsim_st.text.lexicon import PATH, folded
from xlsim_st.text.spelling import LETTERS, clean

_UYGHUR, _CHINESE = regex.compile(f"[{LETTERS}]{{2,}}"), regex.compile(r"\p{Han}{1,6}")
_NAMES = ("territories", "languages", "currencies", "units")
_CLUSTER = re.compile("^([بپتسفكگد])ى?(?=[رلپت][ىوۇ]....)")  # loans are spelt with that vowel and without
_VOICING = dict(zip("تدپبكگقغ", "دتبپگكغق", strict=True))
_DROPPING = re.compile("(?<=[^ىوۇۆۈئ])[ىۇۈ](?=[^ىوۇۆۈ]$)")


def _forms(stem: str) -> set[str]:
    """A long stem may drop its last vowel, voice its last letter, or be listed as an adjective."""
    forms = {stem, _CLUSTER.sub(r"\1", stem), _CLUSTER.sub(r"\1ى", stem)}
    if len(stem) > 4:
        dropped = _DROPPING.sub("", stem)
        forms |= {dropped + vowel for vowel in "ىۇۈ" if dropped != stem}
        forms.add(stem[:-1] + _VOICING.get(stem[-1], stem[-1]))
    return forms | {re.sub("(?<=.{6})(?:چى|ل[ىۇۈ][قك])$", "", stem)}


def entries(files: Files) -> dict[str, set[str]]:
    """Of a Uyghur phrase, every word stands for the Chinese."""
    pairs = [(zh, row["ug"]) for row in word_rows() for zh in row["zh"].split()]
    pairs += [pair for name in _NAMES for pair in cldr_values(files, name)]
    found: dict[str, set[str]] = {}
    for zh, ug in pairs:
        for word in _UYGHUR.findall(clean(ug)) if _CHINESE.fullmatch(zh) else ():
            found.setdefault(word, set()).add(zh)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, help="a folder that already holds the corpora")
    found = entries(Files(parser.parse_args().data_dir))
    by_form: dict[str, list[str]] = {}
    for stem, chinese in sorted(found.items()):
        for form in _forms(folded(stem)):
            by_form.setdefault(form, []).extend(sorted(chinese))
    lines = ["\t".join([form, *dict.fromkeys(chinese)]) for form, chinese in sorted(by_form.items())]
    with staged(PATH) as draft:
        draft.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(found):,} stems with {sum(map(len, found.values())):,} translations")


if __name__ == "__main__":
    main()
