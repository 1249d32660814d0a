"""The frozen events that the parts exchange. `turn` counts the player's turns from 1, and is None outside one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

Status = Literal["accepted", "refused", "done", "failed"]


@dataclass(frozen=True)
class StatePatch:
    """A JSON merge patch from the game."""

    patch: Mapping[str, Any]


@dataclass(frozen=True)
class GameEvent:
    name: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class GameAnswer:
    """The game's word on an action."""

    id: str
    status: Status
    reason: str | None = None


FromGame = StatePatch | GameEvent | GameAnswer


@dataclass(frozen=True)
class Partial:
    """The words so far, while the player speaks. Empty once there are none to show."""

    type: ClassVar = "partial"
    text: str


@dataclass(frozen=True)
class Heard:
    type: ClassVar = "heard"
    turn: int
    text: str


@dataclass(frozen=True)
class Action:
    type: ClassVar = "action"
    turn: int | None
    id: str
    name: str
    args: Mapping[str, str]


@dataclass(frozen=True)
class Result:
    type: ClassVar = "result"
    turn: int | None
    id: str
    status: Status
    reason: str | None = None


@dataclass(frozen=True)
class Speaking:
    """A clause has begun to sound."""

    type: ClassVar = "speaking"
    turn: int | None
    text: str
    first: bool  # of its utterance


@dataclass(frozen=True)
class Said:
    """An utterance is over. `text` is the part that was played, and `began` the clock's time at its first sound."""

    type: ClassVar = "said"
    turn: int | None
    text: str
    generated: bool
    callout: str | None
    began: float


@dataclass(frozen=True)
class Memorised:
    type: ClassVar = "memorised"
    turn: int
    text: str


@dataclass(frozen=True)
class Recalled:
    type: ClassVar = "recalled"
    turn: int
    text: str


@dataclass(frozen=True)
class TurnOver:
    type: ClassVar = "turn"
    turn: int
    intent: str
    prompt_tokens: int
    reused_tokens: int
    tokens_before_sound: int | None  # evaluated or written between the transcript and the first sound
    latency_ms: int | None  # on the clock, from the player's last sound to the companion's first


@dataclass(frozen=True)
class Fault:
    """Something went wrong, and the conversation goes on."""

    type: ClassVar = "fault"
    text: str


Event = Partial | Heard | Action | Result | Speaking | Said | Memorised | Recalled | TurnOver | Fault
Emit = Callable[[Event], None]
