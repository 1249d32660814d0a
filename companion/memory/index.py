"""Finding the nearest vectors: through Chroma, or by a scan where Chroma is in use by another process."""

import shutil
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
from filelock import FileLock, Timeout

from companion.engines.protocols import Vector
from companion.memory.store import Store

_BATCH = 2000


class Index(Protocol):
    def nearest(self, vector: Vector, limit: int) -> list[int]: ...


class Scan:
    """Exact, and touches only SQLite."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def nearest(self, vector: Vector, limit: int) -> list[int]:
        numbers, vectors = self._store.vectors()
        return [numbers[row] for row in np.argsort(-(vectors @ vector))[:limit]] if numbers else []


class Chroma:
    """Holds vectors only, follows the store, and is rebuilt whenever it is in doubt.

    Chroma takes no lock of its own and misses other processes' writes, so this raises Timeout if it is open elsewhere.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = _lock(store)
        self._lock.acquire()
        self._folder = store.folder / "index"
        self._client: Any = None
        self._edition = ""
        self._indexed = 0  # the number of the latest memory in the index

    def nearest(self, vector: Vector, limit: int) -> list[int]:
        # A damaged index can end the process rather than raise. The next one then finds this marker.
        in_doubt = self._folder / "in-doubt"
        if in_doubt.exists():
            self._discard()
        self._folder.mkdir(exist_ok=True)
        in_doubt.touch()
        try:
            numbers = self._query(vector, limit)
        except Exception:  # Chroma reports damage as many types, from several libraries
            self._discard()
            numbers = self._query(vector, limit)
        in_doubt.unlink(missing_ok=True)
        return numbers

    def close(self) -> None:
        self._disconnect()
        self._lock.release()

    def _query(self, vector: Vector, limit: int) -> list[int]:
        if (edition := self._store.edition()) != self._edition:
            self._connect(edition)
        numbers, vectors = self._store.vectors(after=self._indexed)
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            self._collection.upsert([str(number) for number in batch], vectors[start : start + _BATCH])
            self._indexed = batch[-1]
            self._collection.modify(metadata={"indexed": self._indexed})
        return [int(number) for number in self._collection.query([vector], n_results=limit, include=[])["ids"][0]]

    def _connect(self, edition: str) -> None:
        from chromadb import PersistentClient
        from chromadb.api.shared_system_client import SharedSystemClient
        from chromadb.config import Settings

        if not (self._folder / edition).exists():
            self._discard()  # an earlier edition holds the vectors of what has been forgotten
        # Naming the backend and ignoring .env keeps a stray setting from sending vectors to a server.
        settings = Settings(  # type: ignore[call-arg]
            _env_file=None, anonymized_telemetry=False, chroma_api_impl="chromadb.api.rust.RustBindingsAPI"
        )
        SharedSystemClient.clear_system_cache()  # a failed start stays in there, half made
        self._client = PersistentClient(self._folder / edition, settings)
        self._collection = self._client.get_or_create_collection(
            "memories", configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
        )
        self._edition, self._indexed = edition, (self._collection.metadata or {}).get("indexed", 0)

    def _disconnect(self) -> None:
        if self._client:
            self._client.close()
        self._client, self._edition = None, ""

    def _discard(self) -> None:
        self._disconnect()
        shutil.rmtree(self._folder, ignore_errors=True)


def discard_index(store: Store) -> None:
    """Delete the index now. If it is open, its process does so at its next recall."""
    with suppress(Timeout), _lock(store):
        shutil.rmtree(store.folder / "index", ignore_errors=True)


def _lock(store: Store) -> FileLock:
    return FileLock(store.folder / "index.lock", timeout=0)
