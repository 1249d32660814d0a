"""A feed: a scripted game and player, as JSON Lines. docs/feeds.md describes the format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from companion.documents import Document, read_json_lines
from companion.errors import BadInputError
from companion.events import Action, Event, Said
from companion.games.pack import Pack
from companion.limits import checked_words

_KINDS = ("state", "event", "say", "audio", "refuse", "result", "expect")


def _checked_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}") from error
    return pattern


class Refusal(Document):
    action: str
    reason: str | None = None


class Ending(Refusal):
    status: Literal["done", "failed"]


class Expectation(Document):
    action: str | None = None
    args: dict[str, Any] = {}
    says: Annotated[str, AfterValidator(_checked_pattern)] | None = None
    silent: bool | None = None

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if "action" not in self.model_fields_set and not self.args and self.says is None and self.silent is None:
            raise ValueError("needs `action`, `args`, `says` or `silent`")
        return self

    def complaint(self, events: Sequence[Event]) -> str | None:
        """Say how what happened differs from this, if it does."""
        actions = [event for event in events if isinstance(event, Action)]
        speech = " ".join(event.text for event in events if isinstance(event, Said))
        if self.action or self.args:
            acted_rightly = any(map(self._matches, actions))
        else:
            acted_rightly = "action" not in self.model_fields_set or not actions
        spoke_rightly = self.says is None or re.search(self.says, speech, re.IGNORECASE)
        if acted_rightly and spoke_rightly and self.silent in (None, not speech):
            return None
        did = ", ".join(f"{action.name} {dict(action.args) or ''}".strip() for action in actions) or "no action"
        said = f'said "{speech}"' if speech else "said nothing"
        return f"expected {self.model_dump_json(exclude_unset=True)}, but it sent {did} and {said}"

    def _matches(self, action: Action) -> bool:
        return self.action in (None, action.name) and self.args.items() <= action.args.items()


class Line(Document):
    t: float | None = Field(default=None, ge=0, le=1e7, strict=True)
    state: dict[str, Any] | None = None
    event: str | None = None
    data: dict[str, Any] | None = None
    say: Annotated[str, AfterValidator(checked_words)] | None = None
    audio: Path | None = None
    refuse: Refusal | None = None
    result: Ending | None = None
    expect: Expectation | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in _KINDS) != 1:
            raise ValueError(f"a line needs exactly one of {', '.join(_KINDS)}")
        if self.data is not None and self.event is None:
            raise ValueError("`data` belongs on an `event` line")
        return self


@dataclass(frozen=True)
class Feed:
    file: Path
    lines: dict[int, Line]  # by line number

    def game_only(self) -> "Feed":
        """Leave out the scripted player, for when there is a real one."""
        return Feed(
            self.file, {n: line for n, line in self.lines.items() if not (line.say or line.audio or line.expect)}
        )

    def place(self, number: int) -> str:
        return f"{self.file}, line {number}"


def read_feed(file: Path, pack: Pack) -> Feed:
    """Check the whole feed before any of it is played."""
    feed = Feed(file, dict(read_json_lines(file, Line)))
    if not feed.lines:
        raise BadInputError(f"{file}: the feed is empty")
    latest = 0.0
    for number, line in feed.lines.items():
        if line.t is not None:
            if line.t < latest:
                raise BadInputError(f"{feed.place(number)}: t goes back from {latest:g} to {line.t:g}")
            latest = line.t
        about = line.refuse or line.result or line.expect
        if about and about.action is not None and about.action not in pack.tools:
            tools = ", ".join(pack.tools) or "none"
            raise BadInputError(f"{feed.place(number)}: '{about.action}' is not a tool of this game, which has {tools}")
    return feed
