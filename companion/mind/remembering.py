"""What the mind puts into memory and takes out. A memory that fails is reported, and the conversation goes on."""

from companion.engines.protocols import Embedder, Hosted, Vector
from companion.errors import CompanionError
from companion.events import Emit, Fault, Memorised
from companion.memory.recall import Memories
from companion.memory.store import Memory

_CANDIDATES = 8
_RELATED = 0.35  # similarity between the player's words and a memory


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

    async def recall(self, words: str, vector: Vector) -> list[Memory]:
        """Return those that bear on the words, best first, and each text once."""
        try:
            found = await self._memories.call(Memories.recall, words, vector, _CANDIDATES)
        except CompanionError as error:
            self._emit(Fault(str(error)))
            return []
        return list({each.memory.text: each.memory for each in found if each.similarity >= _RELATED}.values())
