"""A sound file in place of the microphone."""

from pathlib import Path

import soundfile
import soxr

from companion.engines.protocols import HEARING_RATE, Audio
from companion.errors import BadInputError

_MAX_SECONDS = 600


def read_recording(file: Path) -> Audio:
    """Return the file as mono audio at HEARING_RATE."""
    try:
        with file.open("rb") as stream, soundfile.SoundFile(stream) as sound:
            if sound.frames > _MAX_SECONDS * sound.samplerate:
                raise BadInputError(f"{file}: longer than the limit of {_MAX_SECONDS // 60} minutes")
            channels = sound.read(dtype="float32", always_2d=True)
            audio: Audio = soxr.resample(channels.mean(axis=1), sound.samplerate, HEARING_RATE)
            return audio
    except OSError as error:
        raise BadInputError(f"{file}: {error.strerror}") from error
    except ValueError as error:
        raise BadInputError(f"{str(file)!r}: {error}") from error
    except soundfile.LibsndfileError as error:
        raise BadInputError(f"{file}: not a WAV, FLAC, Ogg or MP3 file ({error.error_string})") from error
