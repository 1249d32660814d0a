"""Speech from a Piper voice."""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from piper import PiperConfig, PiperVoice, SynthesisConfig

from companion.engines.onnx import open_session
from companion.engines.protocols import VOICE_RATE, Audio
from companion.errors import BadInputError

_LINES_KEPT = 128  # acknowledgements and callouts recur
_SILENCE = 0.005
_MARGIN = VOICE_RATE // 100


class Piper:
    def __init__(self, file: Path, speed: float, threads: int, seed: int) -> None:
        onnxruntime.set_seed(seed)  # a voice draws its rhythm at random, and timing decides what gets cut off
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes()))
        except (OSError, ValueError, KeyError) as error:
            raise BadInputError(f"{file}: a Piper voice needs its {file.name}.json beside it ({error})") from error
        self._voice = PiperVoice(open_session(file, threads), config)
        # Piper would scale each clause to full volume, which makes a sentence lurch.
        self._settings = SynthesisConfig(length_scale=config.length_scale / speed, normalize_audio=False)
        self._recent = lru_cache(_LINES_KEPT)(self._render)
        self._render("Ready.")  # the first call loads the phonemiser

    def synthesise(self, text: str) -> Audio:
        return self._recent(text)

    def _render(self, text: str) -> Audio:
        sentences = [chunk.audio_float_array for chunk in self._voice.synthesize(text, self._settings)]
        audio: Audio = np.concatenate([np.zeros(0, np.float32), *sentences])
        loud = np.flatnonzero(np.abs(audio) > _SILENCE)
        if loud.size:
            audio = audio[max(0, loud[0] - _MARGIN) : loud[-1] + _MARGIN]
        return np.asarray(soxr.resample(audio, self._voice.config.sample_rate, VOICE_RATE))
