"""Elite Dangerous: finding and following the files that it writes."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from companion.documents import explain, read_json_lines
from companion.errors import BadInputError, CompanionError
from companion.events import Emit, Fault, FromGame, Receive, Snapshot
from companion.games.adapters.base import Access, Adapter
from companion.games.adapters.elite import Elite
from companion.games.adapters.steam import libraries

_SAVED_GAMES = "Saved Games/Frontier Developments/Elite Dangerous"
_PROTON_HOME = "compatdata/359320/pfx/drive_c/users/steamuser"
_POLL_SECONDS = 0.2
_FIELDS = TypeAdapter(dict[str, Any])


class _Stamped(BaseModel):
    model_config = ConfigDict(extra="allow")

    timestamp: datetime


class EliteFiles(Adapter):
    def __init__(self) -> None:
        self._elite = Elite()
        self._journal: Path | None = None
        self._read_bytes = 0
        self._status = b""

    def directions(self, access: Access) -> str:
        return f"Following the journal in {_folder(access)}"

    async def follow(self, access: Access, receive: Receive, emit: Emit) -> None:
        folder, backlog = _folder(access), True
        while True:
            with suppress(OSError):  # the game has a file locked, or is replacing it
                for message in self._news(folder, emit):
                    if not backlog:
                        receive(message)
                if backlog:
                    receive(Snapshot(self._elite.state, backlog=True))
                    backlog = False
            await asyncio.sleep(_POLL_SECONDS)

    def convert(self, capture: Path) -> Iterator[tuple[float, FromGame]]:
        start = None
        for number, entry in read_json_lines(capture, _Stamped):
            start = start or entry.timestamp
            try:
                for message in self._translate(entry.model_extra or {}):
                    yield entry.timestamp.timestamp() - start.timestamp(), message
            except ValidationError as error:
                raise BadInputError(f"{capture}, line {number}: {explain(error)}") from error

    def _translate(self, fields: dict[str, Any]) -> list[FromGame]:
        event = self._elite.read_entry(fields)
        return [Snapshot(self._elite.state), *([event] if event else [])]

    def _news(self, folder: Path, emit: Emit) -> Iterator[FromGame]:
        newest = max(folder.glob("Journal.*.log"), key=_age_order, default=None)
        for line in self._new_lines(newest):
            try:
                yield from self._translate(_FIELDS.validate_json(line))
            except ValidationError as error:
                emit(Fault(f"{self._journal}: a line was skipped: {explain(error)}"))
        with suppress(OSError, ValidationError):  # it is often caught missing, empty or half written
            if (status := (folder / "Status.json").read_bytes()) != self._status:
                self._status = status
                self._elite.read_status(_FIELDS.validate_json(status))
                yield Snapshot(self._elite.state)

    def _new_lines(self, newest: Path | None) -> Iterator[bytes]:
        if self._journal:
            with suppress(FileNotFoundError), self._journal.open("rb") as file:
                file.seek(self._read_bytes)
                for line in file:
                    if line.endswith(b"\n"):  # otherwise it is still being written
                        self._read_bytes += len(line)
                        yield from filter(None, [line.strip()])
        if newest != self._journal:
            self._journal, self._read_bytes = newest, 0
            yield from self._new_lines(newest)


def _age_order(journal: Path) -> str:
    """Names went from Journal.220904184502.01.log to Journal.2022-11-30T204247.01.log, which sorts before it."""
    return re.sub(r"\D", "", journal.name)[-14:]


def _folder(access: Access) -> Path:
    if access.folder:
        places = [access.folder]
    else:
        places = [home / _SAVED_GAMES for home in (Path.home(), *(each / _PROTON_HOME for each in libraries()))]
    if not (folder := next(filter(Path.is_dir, places), None)):
        raise CompanionError(f"Elite Dangerous has no journal in {places[0]}. Give its folder with --game-folder.")
    return folder
