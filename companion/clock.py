"""Time. Everything reads it from the event loop, so that a virtual loop can stand in for the real one."""

import asyncio
import selectors
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
R = TypeVar("R")


def now() -> float:
    return asyncio.get_running_loop().time()


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - now()))


class _SkippingSelector(selectors.SelectSelector):
    elapsed = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            raise RuntimeError("every task is waiting, and nothing is scheduled to wake one")
        self.elapsed += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """Jumps to the next timer instead of waiting, and runs engine calls in no time and in a repeatable order."""

    def __init__(self) -> None:
        self._skipper = _SkippingSelector()
        super().__init__(self._skipper)
        self._clock_resolution = 1e-6  # the default is below a float's precision once the clock reads months

    def time(self) -> float:
        return self._skipper.elapsed

    def run_in_executor(self, executor: Any, func: Callable[[*Args], R], *args: *Args) -> asyncio.Future[R]:
        future = self.create_future()
        try:
            self.call_soon(_resolve, future, func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


def _resolve(future: asyncio.Future[Any], result: Any) -> None:
    if not future.cancelled():
        future.set_result(result)
