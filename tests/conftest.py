import zlib

import numpy as np
import pytest
import regex

from xlsim_st.models.calibration import Calibration
from xlsim_st.runtime.encoder import Encoder

GLOSSARY = """我 مەن|你 سەن|他 ئۇ|书 كىتاب|水 سۇ|茶 چاي|猫 مۈشۈك|狗 ئىت|门 ئىشىك|家 ئۆي|来 كەلدى|去 باردى
|大 چوڭ|小 كىچىك|好 ياخشى|新 يېڭى|山 تاغ|花 گۈل|马 ئات
|鱼 بېلىق|饭 تاماق|路 يول|钱 پۇل|雨 يامغۇر|不 ئەمەس"""


class WordEncoder(Encoder):
    """A bag of words over GLOSSARY, in which 不 or ئەمەس turns a match into a conflict."""

    dimension = 128
    max_tokens = 64
    chinese = dict(entry.split()[::-1] for entry in GLOSSARY.split("|"))

    def __init__(self, name="words"):
        self.name = name
        self.stored_calibration = Calibration(match=0.8, related=0.4, fingerprint=name)
        self.encoded = []

    @property
    def fingerprint(self):
        return self.name

    def words(self, text):
        return [self.chinese.get(word, word) for word in regex.findall(r"\p{Han}|[^\W\p{Han}]+", text)]

    def token_counts(self, texts):
        return [len(self.words(text)) + 2 for text in texts]

    def word_vector(self, word):
        vector = np.random.default_rng(zlib.crc32((self.name + word).encode())).normal(size=self.dimension)
        return vector / np.linalg.norm(vector)

    def embed_batch(self, texts):
        self.encoded += texts
        rows = []
        for words in map(self.words, texts):
            vector = sum(
                (self.word_vector(word) for word in words if word != "不"), 1e-3 * self.word_vector("")
            )
            rows.append(vector + ("不" in words) * 1.2 * np.linalg.norm(vector) * self.word_vector("不"))
        return np.array(rows)


@pytest.fixture
def word_encoder():
    """The class: `word_encoder("other")` stands for another model."""
    return WordEncoder


@pytest.fixture
def encoder():
    return WordEncoder()


@pytest.fixture
def xlsim(monkeypatch, capsys):
    """Runs the command with WordEncoder as every model, and returns (status, stdout, stderr)."""
    from xlsim_st.cli import main
    from xlsim_st.runtime import encoders

    def open_encoder(model="base", *_, **__):
        return model if isinstance(model, Encoder) else WordEncoder(str(model))

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    monkeypatch.setattr(encoders, "open_encoder", open_encoder)
    return run
