"""Opening the default sound devices, with errors that say what to do."""

from collections.abc import Callable
from typing import Any, Literal

from companion.errors import CompanionError

_ADVICE = {
    "input": "No microphone could be opened ({}). Plug one in, make it the system's default, and allow this "
    "program to use it. `companion talk --no-microphone` takes typed lines instead.",
    "output": "No speaker could be opened ({}). Plug in headphones or speakers and make them the system's default. "
    "`companion demo` and `companion replay` need none.",
}


def open_stream(kind: Literal["input", "output"], callback: Callable[..., object]) -> Any:
    """Return a mono sounddevice stream, started, at the device's own rate: WASAPI refuses any other."""
    try:
        import sounddevice
    except OSError as error:
        raise CompanionError(
            "The PortAudio library is missing. Install it with `sudo apt install libportaudio2` (Debian, Ubuntu), "
            "`sudo dnf install portaudio` (Fedora) or `sudo pacman -S portaudio` (Arch)."
        ) from error
    make = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
    try:
        rate = sounddevice.query_devices(kind=kind)["default_samplerate"]
        stream = make(rate, blocksize=int(rate) // 100, channels=1, dtype="float32", latency=0.03, callback=callback)
        stream.start()
    except (sounddevice.PortAudioError, ValueError) as error:
        raise CompanionError(_ADVICE[kind].format(error)) from error
    return stream
