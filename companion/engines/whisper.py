"""Transcripts from Whisper, with a short window for a short clip."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from companion.console import log_console
from companion.engines.protocols import HEARING_RATE, Audio

_FULL_WINDOW_SECONDS = 30
# The encoder's cost grows with its window, but in a short one Whisper mishears more of a long sentence.
_SHORT_CLIP_SECONDS = 3.5
_TOKENS_PER_SECOND = 6  # more than anyone says
_NO_SPEECH = 0.6


class Whisper:
    def __init__(self, folder: Path, threads: int, short_window: float = 10) -> None:
        self._short_window = short_window
        if ctranslate2.get_cuda_device_count():
            try:
                self._load(folder, "cuda", threads)
                self.transcribe(np.zeros(HEARING_RATE, np.float32), ())  # a missing cuBLAS shows only now
                return
            except (RuntimeError, ValueError) as error:
                log_console.print(f"Whisper runs on the CPU, because CUDA failed: {error}")
        self._load(folder, "cpu", threads)

    def _load(self, folder: Path, device: str, threads: int) -> None:
        self._whisper = WhisperModel(str(folder), device, compute_type="int8", cpu_threads=threads)
        self._tokenizer = Tokenizer(self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", "en")
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])

    def transcribe(self, audio: Audio, vocabulary: Sequence[str], rough: bool = False) -> str:
        seconds = len(audio) / HEARING_RATE
        limit = 8 + round(seconds * _TOKENS_PER_SECOND)
        short = rough or seconds <= _SHORT_CLIP_SECONDS
        window = min(max(seconds + 4, self._short_window), _FULL_WINDOW_SECONDS) if short else _FULL_WINDOW_SECONDS
        tokens = self._decode(audio, vocabulary, window, limit)
        if window < _FULL_WINDOW_SECONDS and not rough and (len(tokens) >= limit or _stutters(tokens)):
            tokens = self._decode(audio, vocabulary, _FULL_WINDOW_SECONDS, limit)
        text: str = self._tokenizer.decode(tokens).strip()
        return text if any(map(str.isalnum, text)) else ""

    def _decode(self, audio: Audio, vocabulary: Sequence[str], window_seconds: float, limit: int) -> list[int]:
        window = np.zeros(int(window_seconds * HEARING_RATE), np.float32)
        window[: len(audio)] = audio[: len(window)]
        encoded = self._whisper.encode(self._whisper.feature_extractor(window, padding=0))
        # Expected words steady a short window, but add errors to a long sentence.
        hotwords = f"{', '.join(vocabulary)}." if vocabulary and window_seconds < _FULL_WINDOW_SECONDS else None
        prompt = self._whisper.get_prompt(self._tokenizer, [], True, hotwords=hotwords)
        (result,) = self._whisper.model.generate(
            encoded,
            [prompt],
            beam_size=1,
            max_length=2 * max(limit, len(prompt)),  # CTranslate2 writes at most half of this
            suppress_tokens=self._suppressed,
            return_no_speech_prob=True,
            return_scores=True,
        )
        return [] if result.no_speech_prob > _NO_SPEECH and result.scores[0] < -1 else result.sequences_ids[0]


def _stutters(tokens: list[int]) -> bool:
    """A short window can make Whisper start the sentence again."""
    return any(tokens[start : start + 2] == tokens[:2] for start in range(1, len(tokens) - 1))
