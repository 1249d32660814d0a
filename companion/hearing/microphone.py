"""The default sound input."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Self

import soxr

from companion.engines.protocols import HEARING_RATE, Audio
from companion.errors import CompanionError
from companion.sound import open_stream

_DEAD_SECONDS = 5


def _discard(_: Audio) -> None:
    pass


class Microphone:
    def __init__(self) -> None:
        self._deliver: Callable[[Audio], object] = _discard
        self._stream = open_stream("input", lambda block, *_: self._deliver(block[:, 0].copy()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stream.close()

    async def listen(self) -> AsyncIterator[Audio]:
        """Yield audio at HEARING_RATE as it arrives."""
        loop, blocks = asyncio.get_running_loop(), asyncio.Queue[Audio]()
        resampler = soxr.ResampleStream(self._stream.samplerate, HEARING_RATE, 1, quality="LQ")  # the least delay
        self._deliver = lambda block: loop.call_soon_threadsafe(blocks.put_nowait, block)
        try:
            while True:
                async with asyncio.timeout(_DEAD_SECONDS):
                    block = await blocks.get()
                yield resampler.resample_chunk(block)
        except TimeoutError:
            raise CompanionError("The microphone stopped sending sound. Plug it in and start again.") from None
        finally:
            self._deliver = _discard
