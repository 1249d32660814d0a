"""Hosting for an engine too light to need a process."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, Generic

from companion.engines.protocols import E, P, R


class Inline(Generic[E]):
    def __init__(self, engine: E) -> None:
        self._engine = engine

    async def call(self, method: Callable[Concatenate[E, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        await asyncio.sleep(0)  # as with a worker, other tasks may run during a call
        result: R = getattr(self._engine, method.__name__)(*args, **kwargs)
        return result
