"""Which cues of two tracks are on the screen together."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Times = Sequence[tuple[int, int]]  # each cue's start and end in milliseconds, in order of start

_RATES = (1.0, 25 / 24, 24 / 25, 25 / 23.976, 23.976 / 25, 24 / 23.976, 23.976 / 24)  # between frame rates
_TOLERANCE = 300  # milliseconds within which two cues start or end together
_SHARED = 0.4  # of the shorter cue, for two to belong together
_NEAR, _VOTERS, _RIVALS = 8, 100, 40


class Clock(NamedTuple):
    """Turns the second track's time into the first's."""

    rate: float = 1.0
    shift: int = 0

    def forward(self, time: int) -> int:
        return round(time * self.rate) + self.shift

    def back(self, time: int) -> int:
        return max(0, round((time - self.shift) / self.rate))


def _sample(times: Times) -> Sequence[int]:
    return range(0, len(times), len(times) // _VOTERS + 1)


def _candidates(first: Times, second: Times) -> Iterator[Clock]:
    """For each rate, the commonest gaps between the starts of cues at about the same place."""
    for rate in _RATES:
        gaps = []
        for at in _sample(second):
            middle = at * len(first) // len(second)
            rivals = first[max(0, middle - _RIVALS) : middle + _RIVALS]
            gaps += [start - round(second[at][0] * rate) for start, _ in rivals]
        for common, _ in Counter(gap // _TOLERANCE for gap in gaps).most_common(6):
            near = sorted(gap for gap in gaps if abs(gap // _TOLERANCE - common) <= 1)
            yield Clock(rate, near[len(near) // 2])


def _agreement(edges: Sequence[list[int]], second: Times, clock: Clock) -> float:
    """About how many of the sampled cues start and end when one of the first track does."""
    total = 0.0
    for at in _sample(second):
        for known, time in zip(edges, map(clock.forward, second[at]), strict=True):
            place = bisect_left(known, time)
            gap = min(abs(each - time) for each in known[max(0, place - 1) : place + 1])
            total += max(0, 1 - gap / _TOLERANCE) / 2
    return total


def find_clock(first: Times, second: Times) -> Clock:
    """The times as they stand, unless a shift or another frame rate fits far better."""
    if min(len(first), len(second)) < 2:
        return Clock()
    edges = [sorted(times) for times in zip(*first, strict=True)]
    scores = {clock: _agreement(edges, second, clock) for clock in (Clock(), *_candidates(first, second))}
    best = max(scores, key=lambda clock: scores[clock] * (1 if clock.rate == 1 else 0.9))
    comparable = len(_sample(second)) * min(1, len(first) / len(second))
    return best if scores[best] > max(1.5 * scores[Clock()], 0.3 * comparable, 1.5) else Clock()


def _partners(own: Times, other: Times) -> Iterator[tuple[int, int]]:
    """Each cue with the one of the other track that it is most like, if they share enough time."""
    starts = [start for start, _ in other]
    for at, (start, end) in enumerate(own):
        middle, likeness = bisect_left(starts, start), {}
        for rival in range(max(0, middle - _NEAR), min(len(other), middle + _NEAR)):
            first, last = other[rival]
            shared = min(end, last) - max(start, first)
            if shared > 0 and shared >= _SHARED * min(end - start, last - first):
                # Of two cues with the same times, each takes the one at its own place among them.
                distance = abs(rival - middle - (at - bisect_left(own, start, key=lambda times: times[0])))
                likeness[rival] = shared / (max(end, last) - min(start, first)), -distance
        if likeness:
            yield at, max(likeness, key=likeness.__getitem__)


def groups(first: Times, second: Times) -> list[tuple[list[int], list[int]]]:
    """The places of the cues that belong together, in order of time. Every cue is in one group.

    >>> groups([(0, 900), (1000, 3000), (5000, 6000)], [(50, 950), (1000, 1900), (2000, 3100)])
    [([0], [0]), ([1], [1, 2]), ([2], [])]
    """
    leaders = list(range(len(first) + len(second)))

    def leader(at: int) -> int:
        while leaders[at] != at:
            leaders[at] = at = leaders[leaders[at]]
        return at

    for one, other in [*_partners(first, second), *(pair[::-1] for pair in _partners(second, first))]:
        leaders[leader(len(first) + other)] = leader(one)
    found: dict[int, tuple[list[int], list[int]]] = {}
    times = [*first, *second]
    for at in sorted(range(len(times)), key=lambda at: times[at][0]):
        side = at >= len(first)
        found.setdefault(leader(at), ([], []))[side].append(at - side * len(first))
    return list(found.values())
