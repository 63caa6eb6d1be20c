"""A language of some twenty words, an encoder that knows it, and a judge trained on it on the spot."""

import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import regex

from tests.conftest import WordEncoder
from xlsim_st.fit.judge.cases import Case, crossed, samples, texts_of
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.judge.space import fit_space
from xlsim_st.fit.judge.trainer import Schedule, fresh_weights, train
from xlsim_st.fit.judge.verdict import fit_verdict, observed
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.encoder import Reading

UYGHUR = {zh: ug for ug, zh in WordEncoder.chinese.items() if zh != "不"}
LAYERS = (1, 2)
_TOKEN = regex.compile(r"\p{Han}|[^\W\p{Han}]+|\S")


class StateEncoder(WordEncoder):
    """A token's state is its word's vector, moved by its language."""

    word_vector = cache(WordEncoder.word_vector)

    def read_batch(self, texts, layers):
        found = []
        for text, vector in zip(texts, self.embed_batch(texts), strict=True):
            tokens = list(_TOKEN.finditer(text))[: self.max_tokens - 2]
            states = [
                self.word_vector(self.chinese.get(token[0], token[0]))
                + 0.3 * self.word_vector(token[0] + "'")
                + self.word_vector(str(token[0] in self.chinese))
                for token in tokens
            ]
            states = np.reshape(states, (len(tokens), self.dimension)).astype(np.float32)
            offsets = np.array([token.span() for token in tokens], dtype=np.int32).reshape(-1, 2)
            vector = (vector / np.linalg.norm(vector)).astype(np.float32)
            found.append(Reading(vector, np.stack([np.roll(states, at, 1) for at in layers]), offsets))
        return found


def ug_of(zh):
    """Word for word: a full stop ends a sentence."""
    return " ".join(UYGHUR.get(word, word) for word in zh).replace(" 。", ".").replace(" ，", "،")


def edited(count, seed):
    """Pairs, each with a copy in which a word is changed or some are left out."""
    rng = random.Random(seed)
    for at in range(count):
        other, *words = rng.sample(sorted(UYGHUR), rng.randint(6, 10))
        changed, place = words.copy(), rng.randrange(len(words) - 1)
        changed[place : place + (1 if at % 2 else rng.randint(2, 3))] = [other] * (at % 2)
        yield tuple((zh, ug_of(zh)) for zh in ("".join(each) + "。" for each in (words, changed)))


def cases(count, seed):
    return [case for pair, edit in edited(count, seed) for case in crossed(pair, [edit])]


def samples_of(chosen, space=None):
    """With the space that they are in, which is fitted on them unless it is given."""
    chosen = [Case(*case) for case in chosen]
    with TemporaryDirectory() as folder, Readings(Path(folder), StateEncoder(), LAYERS) as readings:
        readings.fill([*texts_of(chosen), *(text for case in chosen for text in case.mended or ())])
        if space is None:
            space = fit_space([case[:2] for case in chosen if case.true], readings)
            space["space.matrix"] = space["space.matrix"][..., :32]
        return samples(chosen, readings, space), space


@cache
def toy_judge():
    chosen = cases(150, seed=0)
    chosen += [Case(one.zh, other.ug, False) for one, other in zip(chosen[::12], chosen[4::12], strict=True)]
    lessons, space = samples_of(chosen)
    weights = train(fresh_weights(len(LAYERS), 32), lessons, Schedule(epochs=6, rate=5e-3))
    true = np.array([sample.case.true for sample in lessons])
    weights["verdict"] = fit_verdict(observed(weights, lessons), true, np.where(true, 0.001, np.nan))
    return JudgeFile(StateEncoder().fingerprint, LAYERS, weights | space)
