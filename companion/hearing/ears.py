"""Gathering what the player says in one turn, across the pauses in it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import numpy as np

from companion.clock import now
from companion.engines.protocols import HEARING_RATE, Audio, Hosted, Transcriber
from companion.hearing.activity import WINDOW
from companion.hearing.blocks import Blocks
from companion.limits import MAX_SPEECH_SECONDS

_LEAD_WINDOWS = 12  # kept from before speech is noticed, so that the first word is whole
_PARTIAL_SECONDS = 0.7
_ONSET_WINDOWS = 2
_PAUSE_WINDOWS = 2
PAUSE_SECONDS = _PAUSE_WINDOWS * WINDOW / HEARING_RATE


class Ears:
    def __init__(
        self, is_speech: Callable[[Audio], bool], transcriber: Hosted[Transcriber], vocabulary: Sequence[str]
    ) -> None:
        self._is_speech, self._transcriber, self._vocabulary = is_speech, transcriber, vocabulary
        self._blocks = Blocks(WINDOW)
        self._windows: deque[Audio] = deque(maxlen=_LEAD_WINDOWS)
        self._costs: deque[float] = deque(maxlen=8)
        self._speaking = False
        self._contrary = 0  # windows in a row that disagree with `_speaking`

    def hear(self, audio: Audio) -> Iterator[Literal["speech", "pause"]]:
        """Take audio at HEARING_RATE, and yield each change."""
        for window in self._blocks.cut(audio):
            self._windows.append(window)
            self._contrary = 0 if self._is_speech(window) == self._speaking else self._contrary + 1
            if self._contrary == (_PAUSE_WINDOWS if self._speaking else _ONSET_WINDOWS):
                self._speaking, self._contrary = not self._speaking, 0
                self._windows = deque(self._windows, MAX_SPEECH_SECONDS * HEARING_RATE // WINDOW)
                yield "speech" if self._speaking else "pause"

    async def transcribe(self, rough: bool) -> str:
        """Return the words of the turn so far."""
        audio, began = np.concatenate(self._windows), now()
        words = await self._transcriber.call(Transcriber.transcribe, audio, self._vocabulary, rough)
        self._costs.append(now() - began)
        return words

    def partial_interval(self) -> float:
        """Whisper can't be interrupted, so on a slow machine partials must mostly leave it free for the last words."""
        return max(_PARTIAL_SECONDS, 4 * min(self._costs, default=0))

    def end_turn(self) -> None:
        self._windows = deque(self._windows, _LEAD_WINDOWS)
