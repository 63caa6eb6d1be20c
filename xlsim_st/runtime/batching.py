"""Batches by token count, so that little of the work is padding."""

from collections.abc import Iterator, Sequence

_PADDING = 0.12


def token_batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices, longest first, in batches of like length that hold at most `budget` tokens with padding.

    >>> list(token_batches([3, 50, 3, 49], budget=100))
    [[1, 3], [0, 2]]
    """
    batch: list[int] = []
    tokens = 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        padded = (len(batch) + 1) * lengths[batch[0]] if batch else 0
        # A small batch runs slowly, so some padding is always worth it.
        if padded > budget or padded - tokens - lengths[index] > _PADDING * max(padded, budget / 3):
            yield batch
            batch, tokens = [], 0
        batch.append(index)
        tokens += lengths[index]
    if batch:
        yield batch
