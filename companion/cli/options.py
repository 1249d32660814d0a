"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

DEFAULT_GAME = "squad"
DEFAULT_PERSONA = "juno"

GameOption = Annotated[str, Option("--game", metavar="NAME|FILE", help="The game's pack.")]
PersonaOption = Annotated[str, Option("--persona", metavar="NAME|FILE", help="Who the companion is.")]
ModelOption = Annotated[str, Option("--model", metavar="NAME|FILE.gguf", help="The language model: any chat GGUF.")]
SttOption = Annotated[str, Option("--stt", metavar="NAME|FOLDER", help="The Whisper model.")]
MemoryOption = Annotated[Path | None, Option("--memory", metavar="DIR", help="The folder that holds the memory.")]
AudioOutOption = Annotated[Path | None, Option("--audio-out", metavar="WAV", help="Save both voices to this file.")]
SeedOption = Annotated[int, Option("--seed", min=0, max=2**31 - 1, help="The same seed gives the same run.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]


@dataclass(frozen=True)
class Choices:
    model: str
    stt: str | None  # None where nothing has to be heard
    aloud: bool
    memory: Path | None  # None for one that is thrown away
    seed: int
