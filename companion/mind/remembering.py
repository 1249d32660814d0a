"""What the mind puts into memory and takes out. A memory that fails is reported, and the conversation goes on."""

from companion.engines.protocols import Embedder, Hosted, Vector
from companion.errors import CompanionError
from companion.events import Emit, Fault, Memorised
from companion.memory.recall import Memories
from companion.memory.store import Memory

_CANDIDATES = 8
_CLOSE_SECOND = 0.85  # of the best one's score


class Remembering:
    def __init__(self, memories: Hosted[Memories], embedder: Hosted[Embedder], emit: Emit) -> None:
        self._memories, self._embedder, self._emit = memories, embedder, emit

    async def keep(self, memory: Memory, turn: int | None) -> None:
        try:
            await self._memories.call(Memories.add, [memory], await self._embedder.call(Embedder.embed, [memory.text]))
        except CompanionError as error:
            self._emit(Fault(str(error)))
        else:
            self._emit(Memorised(turn, memory.text))

    async def recall(self, words: str, vector: Vector, least_similarity: float) -> list[Memory]:
        """Return the memory that bears most on the words, with its rival if it has one, oldest first."""
        try:
            found = await self._memories.call(Memories.recall, words, vector, _CANDIDATES)
        except CompanionError as error:
            self._emit(Fault(str(error)))
            return []
        related = [each for each in found if each.similarity >= least_similarity and each.memory.text != words]
        close = {each.memory.text: each.memory for each in related if each.score >= _CLOSE_SECOND * related[0].score}
        return sorted(list(close.values())[:2], key=lambda memory: memory.time)
