from pathlib import Path

import pytest

from xlsim_st.finding import Finding
from xlsim_st.formats.document import read_document
from xlsim_st.formats.write_back import write_annotated, write_corrected


@pytest.fixture
def cases():
    return Path(__file__).parents[2] / "cases" / "catalogues"


@pytest.fixture
def save(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding, "surrogateescape"))
        return tmp_path / name

    return save


@pytest.fixture
def rows():
    """The id and the two texts of each segment."""

    def rows(*paths, **options):
        segments = list(read_document(*paths, **options))
        assert len({each.origin for each in segments}) == len(segments)
        return [(each.origin.id, each.zh.words, each.ug.words) for each in segments]

    return rows


@pytest.fixture
def correct(tmp_path):
    """The text of each file once the segments at some places are corrected. A bare text is the Uyghur."""

    def correct(texts, *paths):
        document = read_document(*paths)
        origins = [segment.origin for segment in document]
        wanted = {origins[at]: new if isinstance(new, dict) else {"ug": new} for at, new in texts.items()}
        return [path.read_bytes().decode() for path in write_corrected(document, tmp_path / "out", wanted)]

    return correct


@pytest.fixture
def annotate(tmp_path):
    """A copy with a finding about the first two Uyghur characters of the segments at some places."""

    def annotate(messages, *paths):
        document, out = read_document(*paths), tmp_path / f"noted-{paths[-1].name}"
        findings = {at: [Finding("meaning", "error", text, ug=((0, 2),))] for at, text in messages.items()}
        write_annotated(
            document, out, [(each.origin, findings.get(at, []), {}) for at, each in enumerate(document)]
        )
        return out

    return annotate
