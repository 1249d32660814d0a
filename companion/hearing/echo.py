"""Taking the companion's own voice out of the microphone's signal."""

from collections import deque

import numpy as np
import soxr
from pywebrtc_audio import EchoCanceller

from companion.engines.protocols import HEARING_RATE, Audio
from companion.hearing.blocks import Blocks

_FRAME = HEARING_RATE // 100
_MAX_LAG_FRAMES = 20  # a reference that falls behind its own echo cancels nothing


class EchoFilter:
    def __init__(self, played: deque[Audio], played_rate: float) -> None:
        """`played` is filled by the speaker's thread, and emptied here."""
        played.clear()  # what is in there already has no echo still to come
        self._played = played
        self._resampler = soxr.ResampleStream(played_rate, HEARING_RATE, 1, quality="LQ")
        self._canceller = EchoCanceller(HEARING_RATE)
        self._near_blocks, self._far_blocks = Blocks(_FRAME), Blocks(_FRAME)
        self._far: deque[Audio] = deque(maxlen=_MAX_LAG_FRAMES)

    def clean(self, heard: Audio) -> Audio:
        while self._played:
            self._far.extend(self._far_blocks.cut(self._resampler.resample_chunk(self._played.popleft())))
        frames = [
            self._canceller.process(near, self._far.popleft() if self._far else np.zeros_like(near))
            for near in self._near_blocks.cut(heard)
        ]
        return np.concatenate([heard[:0], *frames])
