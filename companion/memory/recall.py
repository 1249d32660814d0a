"""Ranking memories by meaning and by words together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import Timeout

from companion.engines.protocols import DIMENSIONS, Vector
from companion.memory.index import Chroma, Index, Scan
from companion.memory.store import Memory, Store

_CANDIDATES = 50
_WORDS_WEIGHT = 0.3


@dataclass(frozen=True)
class Recollection:
    memory: Memory
    score: float
    similarity: float  # unlike the score, comparable from one query to the next


def rank(store: Store, index: Index, text: str, vector: Vector, limit: int) -> list[Recollection]:
    by_words = store.matching(text, max(limit, _CANDIDATES))
    best_by_words = max([*by_words.values(), 1.0])
    found = []
    for number, (memory, stored) in store.fetch([*by_words, *index.nearest(vector, max(limit, _CANDIDATES))]).items():
        similarity = float(stored @ vector)
        score = similarity + _WORDS_WEIGHT * by_words.get(number, 0) / best_by_words
        found.append(Recollection(memory, score, similarity))
    return sorted(found, key=lambda recollection: -recollection.score)[:limit]


class Memories:
    """A conversation's memory. It runs in a worker, as Chroma is native code."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder)
        self._index: Index
        try:
            self._index = Chroma(self._store)
        except Timeout:
            self._index = Scan(self._store)

    def warm_up(self) -> None:
        """Opening Chroma takes seconds, which the first recall should not have to wait for."""
        self._index.nearest(np.ones(DIMENSIONS, np.float32), 1)

    def add(self, memories: Sequence[Memory], vectors: Vector) -> None:
        self._store.add(memories, vectors)

    def recall(self, text: str, vector: Vector, limit: int) -> list[Recollection]:
        return rank(self._store, self._index, text, vector, limit)
