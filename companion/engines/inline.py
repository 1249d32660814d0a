"""Hosting for an engine too light to need a process."""

from collections.abc import Callable
from typing import Concatenate, Generic

from companion.engines.protocols import E, P, R


class Inline(Generic[E]):
    def __init__(self, engine: E) -> None:
        self._engine = engine

    async def call(self, method: Callable[Concatenate[E, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        result: R = getattr(self._engine, method.__name__)(*args, **kwargs)
        return result
