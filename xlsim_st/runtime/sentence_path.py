"""The best monotone path through two runs of vectors, in linear time and memory.

As in Vecalign (Thompson and Koehn, 2019), the runs are halved until one is short, and each level's path
confines the next to a band. Skipping costs nothing, so a gap of any length is found like any other step.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

Group = tuple[range, range]  # rows of the first run, rows of the second

_LONGEST = 8  # sentences that one may be translated as
_SEVERAL = 3  # and the most on either side where both have several
_ONE_TO_ONE = [(1, 1)]
_SHAPES = [
    (a, b)
    for a in range(1, _LONGEST + 1)
    for b in range(1, _LONGEST + 1)
    if min(a, b) == 1 or max(a, b) <= _SEVERAL
]
_SHORT = 256  # a run this short is compared with the whole of the other
_REACH = 16  # how far a path may stray from the coarser one
_WEIGHT = 0.75  # a sentence's weight in a group is its length to this power
_COARSE_LEAST = 0.12  # the least cosine of a rough match, whose blocks overlap only in part
# These are shares of the document's typical cosine.
_LEAST = 0.4  # below this, a group is worth less than two omissions
_IN_PLACE = 0.25  # and below this, so are two sentences that stand alone in the same gap
_MERGE = 0.01  # the cost of each further sentence in a group
_LENGTH = 0.25  # the cost of a squared log ratio of lengths
_MISFIT = 0.7  # the most that this log ratio may be for those two


@dataclass
class _Run:
    vectors: np.ndarray  # centred, each as long as its sentence's weight
    lengths: np.ndarray

    def halved(self) -> "_Run":
        starts = np.arange(0, len(self.vectors), 2)
        return _Run(_centred(np.add.reduceat(self.vectors, starts)), np.add.reduceat(self.lengths, starts))

    def groups(self, longest: int) -> tuple[np.ndarray, np.ndarray]:
        """At [k - 1, end], the norm and the log length of rows end - k to end."""
        count = len(self.vectors)
        squares, lengths = np.zeros((2, longest + 1, count + 1))
        added = np.zeros(count + 1)  # what a group's last row adds to its squared norm
        for k in range(1, min(longest, count) + 1):
            products = np.einsum("ij,ij->i", self.vectors[k - 1 :], self.vectors[: count - k + 1])
            added[k:] += products if k == 1 else 2 * products
            squares[k, k:] = squares[k - 1, k - 1 : -1] + added[k:]
            lengths[k, k:] = lengths[k - 1, k - 1 : -1] + self.lengths[k - 1 :]
        return np.sqrt(np.maximum(squares[1:], 1e-12)), np.log(np.maximum(lengths[1:], 1e-12))


def _centred(vectors: np.ndarray) -> np.ndarray:
    """Remove, in place, what all rows share, so that unrelated ones score near zero under any model."""
    vectors -= vectors.sum(axis=0) / np.float32(len(vectors) + 8)  # a few rows say little of the mean
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-12)[:, None]
    return vectors


def _band(path: Sequence[Group], factor: int, rows: int, columns: int) -> np.ndarray:
    """For each row of the table, the first and last column near `path`, enlarged `factor` times."""
    corners = [(0, 0), *((factor * a.start, factor * b.start) for a, b in path), (rows, columns)]
    at, column = np.array(corners).T
    near = np.arange(rows + 1)
    band = np.empty((rows + 1, 2), dtype=np.int64)
    band[:, 0] = np.interp(near - _REACH - 0.5, at, column, left=0) - _REACH
    band[:, 1] = np.interp(near + _REACH + 0.5, at, column, right=columns) + _REACH
    # Between two matches the whole rectangle is searched, if one of its sides is short.
    for (top, left), (bottom, right) in zip(corners, corners[1:], strict=False):
        if min(bottom - top, right - left) <= _SHORT and max(bottom - top, right - left) > _REACH:
            block = band[top : bottom + 1]
            block[:, 0], block[:, 1] = np.minimum(block[:, 0], left), np.maximum(block[:, 1], right)
    return band.clip(0, columns)


def _best_path(
    first: _Run, second: _Run, band: np.ndarray, least: float, typical: float = 0, ratio: float = 0
) -> list[Group]:
    """Without `typical`, match one to one by cosine. With it, merge too, expecting the log length `ratio`."""
    shapes, longest = (_SHAPES, _LONGEST) if typical else (_ONE_TO_ONE, 1)
    (first_norms, first_lengths), (second_norms, second_lengths) = (
        first.groups(longest),
        second.groups(longest),
    )
    heights, widths = np.array(shapes).T - 1
    costs = (least + typical * _MERGE * (heights + widths))[:, None]
    firsts = np.searchsorted(heights, np.arange(longest + 1))  # where the shapes of each height start
    skip_row, skip_column = len(shapes), len(shapes) + 1
    totals = {0: np.zeros(1)}
    moves = [np.zeros(0, dtype=np.int8)]
    for row in range(1, len(band)):
        low, high = band[row]
        ends = np.arange(low, high + 1)
        reach = np.maximum(ends - np.arange(1, longest + 1)[:, None], 0)  # where groups of each width start
        tallest, start = min(row, longest), reach[-1, 0]
        sums = np.zeros((longest, high - start + 1))
        products = first.vectors[row - tallest : row][::-1] @ second.vectors[start:high].T
        sums[:tallest, 1:] = products.cumsum(axis=0).cumsum(axis=1, dtype=np.float64)
        gains = sums[:, ends - start][heights] - sums[heights[:, None], reach[widths] - start]
        gains /= first_norms[heights, row, None] * second_norms[widths, low : high + 1]
        misfit = second_lengths[widths, low : high + 1] - first_lengths[heights, row, None] - ratio
        gains -= costs + typical * _LENGTH * np.minimum(misfit**2, 2)
        gains[(heights[:, None] >= row) | (widths[:, None] >= ends)] = -np.inf
        # A row's totals never fall from left to right, so its last one stands for all beyond it.
        options = np.full((len(shapes) + 1, len(ends)), -np.inf)
        for height in range(tallest):
            above, offset = totals[row - height - 1], band[row - height - 1, 0]
            columns = np.vstack([reach[: firsts[height + 1] - firsts[height]], ends]) - offset
            before = np.where(columns < 0, -np.inf, above.take(columns, mode="clip"))
            options[firsts[height] : firsts[height + 1]] = before[:-1]
            if height == 0:
                options[skip_row] = before[-1]
        options[:skip_row] += gains
        best = options.max(axis=0)
        totals[row] = np.maximum.accumulate(best)
        moves.append(np.where(totals[row] > best, skip_column, options.argmax(axis=0)).astype(np.int8))
        totals.pop(row - longest, None)
    path, row, column = [], len(band) - 1, len(second.vectors)
    while row and column:
        column = min(column, int(band[row, 1]))
        move = moves[row][column - band[row, 0]]
        height, width = shapes[move] if move < skip_row else (1, 0) if move == skip_row else (0, 1)
        if height and width:
            path.append((range(row - height, row), range(column - width, column)))
        row, column = row - height, column - width
    return path[::-1]


def _rough_path(first: _Run, second: _Run) -> list[Group]:
    rows, columns = len(first.vectors), len(second.vectors)
    if min(rows, columns) <= _SHORT:
        band = np.tile([0, columns], (rows + 1, 1))
    else:
        band = _band(_rough_path(first.halved(), second.halved()), 2, rows, columns)
    return _best_path(first, second, band, _COARSE_LEAST)


def _in_place(
    first: _Run, second: _Run, path: Sequence[Group], least: float, ratio: float
) -> Iterator[Group]:
    """A mistranslation, such as a negation, can be too unlike its source for the path. Its place tells."""
    starts = [*((a.start, b.start) for a, b in path), (len(first.vectors), len(second.vectors))]
    for (i, j), following in zip([(0, 0), *((a.stop, b.stop) for a, b in path)], starts, strict=True):
        if path and following == (i + 1, j + 1):
            one, other = first.vectors[i], second.vectors[j]
            fits = abs(np.log(second.lengths[j] / first.lengths[i]) - ratio) < _MISFIT
            if fits and one @ other > least * np.linalg.norm(one) * np.linalg.norm(other):
                yield range(i, i + 1), range(j, j + 1)


def matched_groups(
    first: np.ndarray, second: np.ndarray, first_lengths: Sequence[int], second_lengths: Sequence[int]
) -> list[Group]:
    """The groups of rows that translate each other, in order."""
    one = _Run(_centred(first.copy()), np.array(first_lengths, dtype=np.float32))
    other = _Run(_centred(second.copy()), np.array(second_lengths, dtype=np.float32))
    rough = _rough_path(one, other)
    if not rough:
        return []
    cosines = np.array([one.vectors[a.start] @ other.vectors[b.start] for a, b in rough])
    ratios = np.array([np.log(other.lengths[b.start] / one.lengths[a.start]) for a, b in rough])
    # The floor keeps two unrelated documents from passing for a loose translation.
    typical = max(float(np.quantile(cosines, 0.75)), 0.55)
    ratio = float(np.median(ratios[cosines >= np.median(cosines)]))
    for run in (one, other):  # a group's vector is the sum of its rows, in which long sentences weigh more
        run.vectors *= (run.lengths / run.lengths.mean())[:, None] ** _WEIGHT
    path = _best_path(one, other, _band(rough, 1, len(first), len(second)), _LEAST * typical, typical, ratio)
    return sorted([*path, *_in_place(one, other, path, _IN_PLACE * typical, ratio)], key=lambda g: g[0].start)


def with_omissions(groups: Sequence[Group], zh_count: int, ug_count: int) -> Iterator[Group]:
    """The matched groups, with a one-sided group for each row between them."""
    i = j = 0
    for zh, ug in [*groups, (range(zh_count, zh_count), range(ug_count, ug_count))]:
        yield from ((range(row, row + 1), range(0)) for row in range(i, zh.start))
        yield from ((range(0), range(row, row + 1)) for row in range(j, ug.start))
        if zh:
            yield zh, ug
        i, j = zh.stop, ug.stop
