"""The paper's two baselines, as far as its summaries of them go."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from training.paper.cells import Cell, Result
from training.paper.data import Splits
from training.paper.epochs import train_plainly
from training.paper.readings import embed_sides, read_model
from training.paper.scales import Scale
from training.paper.word_vectors import WordVectors, words
from xlsim_st.text.prefix_rules import PrefixRules

Sentences = Sequence[Sequence[str]]
_LETTERS_A_WORD = 20


class Lookup(nn.Module):
    """Embeddings for the items that have a vector or were seen twice. Row 0 pads and row 1 is unknown."""

    def __init__(self, seen: Iterable[str], size: int, vectors: WordVectors) -> None:
        super().__init__()
        items = sorted({item for item, count in Counter(seen).items() if count > 1} | vectors.keys())
        self.rows = {item: row for row, item in enumerate(items, 2)}
        self.table = nn.Embedding(len(items) + 2, size, padding_idx=0)
        if vectors:
            known = torch.from_numpy(np.stack(list(vectors.values())))
            self.table.weight.data[[self.rows[item] for item in vectors]] = known / known.std()

    def forward(self, sequences: Sentences) -> torch.Tensor:
        rows = [torch.tensor([self.rows.get(item, 1) for item in sequence]) for sequence in sequences]
        return self.table(pad_sequence(rows, batch_first=True))


class BiLstm(nn.Module):
    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.2)
        self.lstm = nn.LSTM(size, width, batch_first=True, bidirectional=True)

    def forward(self, inputs: torch.Tensor, sentences: Sentences) -> torch.Tensor:
        packed = pack_padded_sequence(self.dropout(inputs), [len(s) for s in sentences], True, False)
        return pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]


def _padding(sequences: Sentences) -> torch.Tensor:
    lengths = torch.tensor([len(sequence) for sequence in sequences])
    return (torch.arange(int(lengths.max())) >= lengths[:, None]).unsqueeze(2)


def _convolve(convolution: nn.Conv1d, inputs: torch.Tensor, sequences: Sentences) -> torch.Tensor:
    """The strongest response of each filter over each sequence."""
    return convolution(inputs.mT).mT.masked_fill(_padding(sequences), -torch.inf).amax(1).tanh()


class BiLstmCnn(nn.Module):
    """Word vectors, a BiLSTM and a CNN; a pair is matched by product and absolute difference."""

    def __init__(self, seen: Sentences, vectors: WordVectors, width: int) -> None:
        super().__init__()
        size = len(next(iter(vectors.values())))
        self.words = Lookup((word for sentence in seen for word in sentence), size, vectors)
        self.lstm = BiLstm(size, width)
        self.convolution = nn.Conv1d(2 * width, 2 * width, 3, padding=1)
        self.classifier = nn.Linear(4 * width, 2)

    def forward(self, sentences: Sentences) -> torch.Tensor:
        return _convolve(self.convolution, self.lstm(self.words(sentences), sentences), sentences)

    def fuse(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        return torch.cat([u * v, (u - v).abs()], 1)

    def logits(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        return self.classifier(self.fuse(u, v))


class LstmAttention(nn.Module):
    """One LSTM reads words and another a CNN's view of their characters; attention pools the two."""

    def __init__(self, seen: Sentences, vectors: WordVectors, width: int) -> None:
        super().__init__()
        size = len(next(iter(vectors.values())))
        self.words = Lookup((word for sentence in seen for word in sentence), size, vectors)
        self.characters = Lookup("".join(word for sentence in seen for word in sentence), width // 2, {})
        self.convolution = nn.Conv1d(width // 2, width, 3, padding=1)
        self.word_lstm, self.character_lstm = BiLstm(size, width // 2), BiLstm(width, width // 2)
        self.attention = nn.Sequential(nn.Linear(2 * width, width), nn.Tanh(), nn.Linear(width, 1))
        self.classifier = nn.Sequential(nn.Linear(8 * width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, sentences: Sentences) -> torch.Tensor:
        spellings = [word[-_LETTERS_A_WORD:] for sentence in sentences for word in sentence]
        spelt = _convolve(self.convolution, self.characters(spellings), spellings)
        spelt = pad_sequence(spelt.split([len(sentence) for sentence in sentences]), batch_first=True)
        states = [self.word_lstm(self.words(sentences), sentences), self.character_lstm(spelt, sentences)]
        both = torch.cat(states, 2)
        return (self.attention(both).masked_fill(_padding(sentences), -torch.inf).softmax(1) * both).sum(1)

    def fuse(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        return torch.cat([u, v, u * v, (u - v).abs()], 1)

    def logits(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        """A softmax over (0, z) is the sigmoid of z."""
        return nn.functional.pad(self.classifier(self.fuse(u, v)), (1, 0))


BASELINES: dict[str, type[BiLstmCnn | LstmAttention]] = {
    "bilstm_cnn": BiLstmCnn,
    "lstm_attention": LstmAttention,
}


def reader(cell: Cell, scale: Scale) -> Callable[[str], list[str]]:
    """Splits a text into words, after one word of its own for each class of the prefix."""
    rules = PrefixRules.read()

    def read(text: str) -> list[str]:
        classes = [f"<{name}>" for name in rules.prefix(text, **cell.switches).rstrip(": ").split()]
        return [*classes, *words(text)][: scale.max_length] or ["."]

    return read


def run_baseline(cell: Cell, scale: Scale, vectors: WordVectors, splits: Splits) -> Result:
    read = reader(cell, scale)
    seen = [
        read(text) for text in dict.fromkeys(text for row in splits["train"] for text in (row.zh, row.ug))
    ]
    model = BASELINES[cell.model](seen, vectors, scale.baseline_width)

    def embed(texts: list[str]) -> torch.Tensor:
        return torch.cat(
            [model([read(text) for text in texts[at : at + 128]]) for at in range(0, len(texts), 128)]
        )

    optimizer = torch.optim.Adam(model.parameters(), lr=1e-3, fused=True)
    curves = train_plainly(
        model,
        lambda rows: model.logits(*embed_sides(embed, rows)),
        splits,
        optimizer,
        scale.baseline_epochs,
        16,
        scale.grouped_batches,
    )
    return read_model(embed, model, splits, whiten=cell.model == "bilstm_cnn") | {"curves": curves}
