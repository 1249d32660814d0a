"""The record of memories: one SQLite file, safe to use from several processes."""

import json
import re
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from companion.documents import Document
from companion.engines.protocols import Vector
from companion.errors import CompanionError

FORMAT_VERSION = 1
PLAYER = "player"  # as a speaker
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS memories (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL, speaker TEXT, time TEXT NOT NULL,
    vector BLOB NOT NULL
);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
    speaker, text, content=memories, content_rowid=number, tokenize='porter unicode61'
);
CREATE TRIGGER IF NOT EXISTS index_words AFTER INSERT ON memories BEGIN
    INSERT INTO words (rowid, speaker, text) VALUES (new.number, new.speaker, new.text);
END;
-- Within one edition memories are only added, so an index catches up by counting. Forgetting starts a new one.
CREATE TABLE IF NOT EXISTS edition AS SELECT lower(hex(randomblob(8))) AS name;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Memory(Document):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:12], min_length=1)
    text: str = Field(pattern=r"\S", max_length=10_000)
    speaker: str | None = None
    time: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))


def folder_for(root: Path, persona_name: str) -> Path:
    """Each persona has its own memory of the player."""
    return root / "-".join(re.findall(r"\w+", persona_name.casefold()))


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = folder / "memory.sqlite3"
        with self._explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(mode=0o600)
            self._database = sqlite3.connect(self._file, timeout=10)
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                self.close()
                raise CompanionError(f"{self._file} is from a newer companion (format {version}). Upgrade to open it.")
            self._database.execute("PRAGMA secure_delete = ON")
            if not version:
                self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def add(self, memories: Sequence[Memory], vectors: Vector) -> None:
        """Store all of them or none. An id that is already there is left as it is."""
        rows = [
            (memory.id, memory.text, memory.speaker, memory.time.isoformat(), vector.astype("<f4").tobytes())
            for memory, vector in zip(memories, vectors, strict=True)
        ]
        with self._explained(), self._database as database:
            database.executemany("INSERT OR IGNORE INTO memories VALUES (NULL, ?, ?, ?, ?, ?)", rows)

    def forget(self, ids: Sequence[str]) -> None:
        with self._explained(), self._database as database:
            database.execute("DELETE FROM memories WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(ids)])
            database.execute("INSERT INTO words (words) VALUES ('rebuild')")  # a plain delete leaves the words behind
            database.execute("UPDATE edition SET name = lower(hex(randomblob(8)))")

    def edition(self) -> str:
        return str(self._rows("SELECT name FROM edition")[0][0])

    def everything(self) -> list[Memory]:
        return [_memory(*row) for row in self._rows("SELECT id, text, speaker, time FROM memories ORDER BY number")]

    def fetch(self, numbers: Sequence[int]) -> dict[int, tuple[Memory, Vector]]:
        query = "SELECT * FROM memories WHERE number IN (SELECT value FROM json_each(?))"
        rows = self._rows(query, json.dumps(numbers))
        return {number: (_memory(*fields), np.frombuffer(vector, "<f4")) for number, *fields, vector in rows}

    def vectors(self, after: int = 0) -> tuple[list[int], Vector]:
        """Return the numbers and vectors of the memories past number `after`."""
        rows = self._rows("SELECT number, vector FROM memories WHERE number > ? ORDER BY number", after)
        return [number for number, _ in rows], np.array([np.frombuffer(vector, "<f4") for _, vector in rows])

    def matching(self, text: str, limit: int) -> dict[int, float]:
        """Return BM25 scores by number. Each word is quoted, so that none is read as query syntax."""
        query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text)) or '""'
        return dict(
            self._rows("SELECT rowid, -rank FROM words WHERE words MATCH ? ORDER BY rank LIMIT ?", query, limit)
        )

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise CompanionError(f"Can't use the memory in {self._file}: {error}") from error


def _memory(memory_id: str, text: str, speaker: str | None, time: str) -> Memory:
    return Memory(id=memory_id, text=text, speaker=speaker, time=datetime.fromisoformat(time))
