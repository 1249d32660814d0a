"""Audio arrives in pieces of any size, and detectors want exact ones."""

from collections.abc import Iterator

import numpy as np

from companion.engines.protocols import Audio


class Blocks:
    def __init__(self, size: int) -> None:
        self._size = size
        self._rest: Audio = np.zeros(0, np.float32)

    def cut(self, audio: Audio) -> Iterator[Audio]:
        joined = np.concatenate([self._rest, audio])
        whole = len(joined) - len(joined) % self._size
        self._rest = joined[whole:]
        return iter(joined[:whole].reshape(-1, self._size))
