"""Carrying out an order: act, see the result, then go on, try something else or stop."""

import asyncio
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion.events import Result
from companion.games.game import Attempt, Call, Game
from companion.games.pack import word
from companion.mind.decision import Order
from companion.mind.planner import Planner
from companion.mind.scheduler import Usage
from companion.persona.schema import Lines, line
from companion.tasks import Tasks

_MAX_SETBACKS = 2  # each may lead to one other call, so this bounds the steps too
_MAX_REASON_CHARACTERS = 100


@dataclass(frozen=True)
class Occasion:
    """The turn that something is done in, or none."""

    say: Callable[[str], None]
    turn: int | None = None
    usage: Usage = field(default_factory=Usage)


@dataclass
class _Plan:
    words: str
    steps: deque[Call]
    tried: list[tuple[Call, str]] = field(default_factory=list)  # each call, and what came of it
    setbacks: int = 0


class Agent:
    def __init__(
        self, game: Game, planner: Planner, lines: Lines, chance: random.Random, tasks: Tasks, unprompted: Occasion
    ) -> None:
        self._game, self._planner, self._lines, self._chance = game, planner, lines, chance
        self._tasks, self._unprompted = tasks, unprompted
        self._plan: _Plan | None = None

    async def obey(self, order: Order, occasion: Occasion) -> None:
        await self._go_on(_Plan(order.words, deque(order.calls)), occasion, new=True)

    async def stop(self, occasion: Occasion) -> None:
        self._take_up(None)
        halt = Call(self._game.pack.stop) if self._game.pack.stop else None
        if halt and not self._obstacle(halt):
            await self.obey(Order("stop", [halt]), occasion)
        else:
            occasion.say(line(self._lines.stopped, self._chance))

    def _take_up(self, plan: _Plan | None) -> None:
        self._plan = plan
        self._game.stop_watching()

    async def _go_on(self, plan: _Plan, occasion: Occasion, new: bool = False) -> None:
        """Take steps until one has to be waited for."""
        while plan.steps and (new or plan is self._plan):
            call = plan.steps.popleft()
            if obstacle := self._obstacle(call):
                occasion.say(obstacle)
                continue
            if new:  # only now, as an order that can't be followed leaves the last one standing
                self._take_up(plan)
                new = False
            attempt = self._game.send(call, occasion.turn)
            answer = await asyncio.shield(attempt.answer)
            if answer.status != "accepted" or (attempt.outcome.done() and self._game.pack.tools[call.name].done):
                await self._conclude(plan, call, attempt.outcome.result(), occasion)
                continue
            tool = self._game.pack.tools[call.name]
            acknowledgement = word(tool.accepted, self._game.names(call.args), self._chance)
            occasion.say(acknowledgement or line(self._lines.accepted, self._chance))
            waits = bool(tool.done_when or tool.done)
            attempt.outcome.add_done_callback(partial(self._on_outcome, plan, attempt, waits))
            if waits:
                return

    def _on_outcome(self, plan: _Plan, attempt: Attempt, waited: bool, outcome: asyncio.Future[Result]) -> None:
        async def follow_up() -> None:
            await self._conclude(plan, attempt.call, outcome.result(), self._unprompted, may_replan=waited)
            if waited:
                await self._go_on(plan, self._unprompted)

        if not outcome.cancelled():
            self._tasks.start(follow_up())

    async def _conclude(
        self, plan: _Plan, call: Call, result: Result, occasion: Occasion, may_replan: bool = True
    ) -> None:
        """Tell the player how an action ended, and after a setback let the model choose what comes next."""
        if result.status == "done":
            plan.tried.append((call, "done"))
            report = word(self._game.pack.tools[call.name].done, self._game.names(call.args), self._chance)
            occasion.say(report or line(self._lines.done, self._chance))
            return
        reason = " ".join((result.reason or "").split())[:_MAX_REASON_CHARACTERS].rstrip(".") or "no reason given"
        wordings = self._lines.refused if result.status == "refused" else self._lines.failed
        occasion.say(line(wordings, self._chance, reason=reason))
        plan.tried.append((call, f"{result.status}: {reason}"))
        plan.setbacks += 1
        if may_replan and plan is self._plan:
            await self._replan(plan, call, occasion.usage)

    async def _replan(self, plan: _Plan, failed: Call, usage: Usage) -> None:
        tools = self._game.pack.tools
        others = [
            Call(name, {argument: failed.args[argument] for argument in tools[name].args})
            for name in tools[failed.name].instead
        ]
        tried = [call for call, _ in plan.tried]
        offered = [call for call in [*others, *list(plan.steps)[:1]] if call not in tried and not self._obstacle(call)]
        choice = (
            await self._planner.replan(plan.words, plan.tried, offered, usage)
            if plan.setbacks <= _MAX_SETBACKS
            else None
        )
        if choice is None:
            plan.steps.clear()
        elif choice not in plan.steps:
            plan.steps.appendleft(choice)

    def _obstacle(self, call: Call) -> str | None:
        """Word why a call is unavailable, if it is. Every call passes through here on its way to the game."""
        if not self._game.link:
            return line(self._lines.no_game, self._chance)
        if not (need := self._game.unmet_need(call)):
            return None
        names = self._game.names(call.args)
        known = need.that.value(names) is not None
        return (known and word(need.otherwise, names, self._chance)) or line(self._lines.unsure, self._chance)
