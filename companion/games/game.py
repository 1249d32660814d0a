"""A game in progress: its state, which calls are available, and the life cycle of each action."""

import asyncio
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.events import Action, Emit, GameAnswer, Result, StatePatch, Status
from companion.games.pack import Need, Pack
from companion.games.state import State, merge_patch

_ANSWER_SECONDS = 5
STALLED = "it took too long"


@dataclass(frozen=True)
class Call:
    name: str
    args: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Attempt:
    """An action sent to the game. It is accepted or refused (`answer`), and later done or failed (`outcome`)."""

    id: str
    call: Call
    turn: int | None
    before: State
    answer: asyncio.Future[Result] = field(default_factory=asyncio.Future)
    outcome: asyncio.Future[Result] = field(default_factory=asyncio.Future)
    deadline: asyncio.TimerHandle | None = None
    watched: bool = True  # whether the postcondition and its time budget still apply

    def clear_deadline(self) -> None:
        if self.deadline:
            self.deadline.cancel()


class Game:
    def __init__(self, pack: Pack, emit: Emit) -> None:
        self.pack = pack
        self.state: State = {}
        self.link: Callable[[Action], None] | None = None  # set by whatever plays the game
        self._emit = emit
        self._ids = (f"a{number}" for number in itertools.count(1))
        self._open: dict[str, Attempt] = {}

    def names(self, args: Mapping[str, str]) -> State:
        """What a pack's expressions can read."""
        return {**self.state, **dict.fromkeys(self.pack.arguments), **args}

    def unmet_need(self, call: Call) -> Need | None:
        names = self.names(call.args)
        return next((need for need in self.pack.tools[call.name].needs if not need.that.value(names)), None)

    def send(self, call: Call, turn: int | None) -> Attempt:
        assert self.link and not self.unmet_need(call)
        for earlier in list(self._open.values()):
            if earlier.call.name == call.name and earlier.answer.done():
                self._close(earlier)  # many actions never end, so only the latest of each tool is kept
        attempt = Attempt(next(self._ids), call, turn, self.state)
        self._open[attempt.id] = attempt
        self._fail_after(attempt, _ANSWER_SECONDS, "the game didn't answer")
        action = Action(turn, attempt.id, call.name, call.args)
        self._emit(action)
        self.link(action)
        return attempt

    def stop_watching(self) -> None:
        """After a new order the earlier ones can't stall. Only the game's own word ends them."""
        for attempt in self._open.values():
            attempt.watched = False
            if attempt.answer.done():
                attempt.clear_deadline()

    def apply(self, message: StatePatch | GameAnswer) -> None:
        if isinstance(message, StatePatch):
            self.state = merge_patch(self.state, message.patch)
        elif attempt := self._open.get(message.id):
            self._advance(attempt, message.status, message.reason)
        for attempt in list(self._open.values()):
            if attempt.watched and attempt.answer.done() and self._achieved(attempt):
                self._advance(attempt, "done")

    def _achieved(self, attempt: Attempt) -> bool:
        condition = self.pack.tools[attempt.call.name].done_when
        return bool(condition and condition.value({**self.names(attempt.call.args), "before": attempt.before}))

    def _advance(self, attempt: Attempt, status: Status, reason: str | None = None) -> None:
        first = not attempt.answer.done()
        if status == "accepted" and not first:
            return
        result = Result(attempt.turn if first else None, attempt.id, status, reason)
        self._emit(result)
        attempt.clear_deadline()
        if first:
            attempt.answer.set_result(result)
        if status != "accepted":
            attempt.outcome.set_result(result)
            self._close(attempt)
        elif attempt.watched and (tool := self.pack.tools[attempt.call.name]).done_when:
            self._fail_after(attempt, tool.within, STALLED)

    def _fail_after(self, attempt: Attempt, seconds: float, reason: str) -> None:
        attempt.deadline = asyncio.get_running_loop().call_later(seconds, self._advance, attempt, "failed", reason)

    def _close(self, attempt: Attempt) -> None:
        attempt.clear_deadline()
        attempt.outcome.cancel()
        del self._open[attempt.id]
