"""Judges the pairs of concurrent small requests together, which costs far less than one by one."""

import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future

from xlsim_st.checks.check import Pair
from xlsim_st.checks.meaning.meaning import Meaning, Opinion
from xlsim_st.runtime.encoder import Encoder

_SMALL = 1000  # characters; a larger request goes alone, and so holds nobody up


class SharedMeaning(Meaning):
    """For any thread. Whoever gets the turn does all that is waiting."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self._waiting: deque[tuple[Sequence[Pair], Future[list[Opinion]]]] = deque()
        self._turn = threading.Lock()

    def opinions(self, pairs: Sequence[Pair]) -> list[Opinion]:
        if sum(len(pair.zh.text) + len(pair.ug.text) for pair in pairs) > _SMALL:
            return super().opinions(pairs)
        own: Future[list[Opinion]] = Future()
        self._waiting.append((pairs, own))
        with self._turn:
            if not own.done():
                self._answer([self._waiting.popleft() for _ in range(len(self._waiting))])
        return own.result()

    def _answer(self, requests: Sequence[tuple[Sequence[Pair], Future[list[Opinion]]]]) -> None:
        try:
            found = iter(super().opinions([pair for pairs, _ in requests for pair in pairs]))
        except Exception as error:
            for _, result in requests:
                result.set_exception(error)
        else:
            for pairs, result in requests:
                result.set_result([next(found) for _ in pairs])
