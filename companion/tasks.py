"""The work that a conversation has under way."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from companion.errors import CompanionError
from companion.events import Emit, Fault

Work = Coroutine[Any, Any, None]


class Tasks:
    """A failure that the user can mend is reported and ends only its own task; a bug ends the whole group."""

    def __init__(self, group: asyncio.TaskGroup, emit: Emit) -> None:
        self._group, self._emit = group, emit
        self._running: set[asyncio.Task[None]] = set()
        self._closed = False

    def start(self, work: Work) -> asyncio.Future[None]:
        if self._closed:
            work.close()
            never: asyncio.Future[None] = asyncio.Future()
            never.cancel()
            return never
        task = self._group.create_task(self._guard(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: work.close())  # it may have been cancelled before it began
        return task

    async def settled(self) -> None:
        """Wait until nothing is under way, even after callbacks that are already due have run."""
        await asyncio.sleep(0.001)
        while self._running:
            await asyncio.wait(self._running)
            await asyncio.sleep(0.001)

    def close(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()

    async def _guard(self, work: Work) -> None:
        try:
            await work
        except CompanionError as error:
            self._emit(Fault(str(error)))
