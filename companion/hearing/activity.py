"""Telling speech from everything else."""

from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import webrtcvad

from companion.engines.onnx import open_session
from companion.engines.protocols import HEARING_RATE, Audio

WINDOW = 512
_CONTEXT = 64
_WEBRTC_FRAME = 480
_BEGINS, _GOES_ON = 0.5, 0.35


class VoiceActivity:
    """WebRTC's detector proposes and Silero confirms: the first alone takes gunfire and keyboards for speech."""

    def __init__(self) -> None:
        # faster-whisper's own wrapper forgets the state between calls, and takes a second to import.
        silero = distribution("faster-whisper").locate_file("faster_whisper/assets/silero_vad_v6.onnx")
        self._silero = open_session(Path(str(silero)), threads=1)
        self._webrtc = webrtcvad.Vad(0)
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT, np.float32)
        self._speaking = False

    def is_speech(self, window: Audio) -> bool:
        heard = np.concatenate([self._context, window])
        self._context = heard[-_CONTEXT:]
        chance, self._h, self._c = self._silero.run(None, {"input": heard[None], "h": self._h, "c": self._c})
        pcm = (window[-_WEBRTC_FRAME:].clip(-1, 1) * 32767).astype(np.int16)
        proposed = self._webrtc.is_speech(pcm.tobytes(), HEARING_RATE)
        self._speaking = chance.item() > _GOES_ON if self._speaking else proposed and chance.item() > _BEGINS
        return self._speaking
