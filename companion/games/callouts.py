"""Reflexes: lines that the pack's conditions trigger, with no model call."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from companion.clock import now
from companion.events import GameEvent
from companion.games.game import Game
from companion.games.pack import Callout, word

_FRESH_SECONDS = 6


@dataclass(frozen=True)
class Alert:
    name: str
    text: str
    urgent: bool
    still_true: Callable[[], bool]


class Callouts:
    def __init__(self, game: Game, chance: random.Random) -> None:
        self._game, self._chance = game, chance
        self._raised: set[str] = set()
        self._last_given: dict[str, float] = {}

    def after_state(self) -> Iterator[Alert]:
        """A callout is given once, and not again until its condition has cleared."""
        state = self._game.state
        for name, callout in self._game.pack.callouts.items():
            if callout.event or not callout.when:
                continue
            if callout.when.value(state):
                if name not in self._raised and (alert := self._give(name, callout)):
                    self._raised.add(name)
                    yield alert
            elif not callout.clear_when or callout.clear_when.value(state):
                self._raised.discard(name)

    def after_event(self, event: GameEvent) -> Iterator[Alert]:
        for name, callout in self._game.pack.callouts.items():
            if callout.event == event.name and (alert := self._give(name, callout, event)):
                yield alert

    def _give(self, name: str, callout: Callout, event: GameEvent | None = None) -> Alert | None:
        if now() < self._last_given.get(name, -math.inf) + callout.cooldown:
            return None
        names = {**self._game.state, "event": event.data} if event else self._game.state
        if (callout.when and not callout.when.value(names)) or not (text := word(callout.say, names, self._chance)):
            return None
        self._last_given[name] = now()
        return Alert(name, text, callout.priority == "danger", partial(self._still_true, callout, now()))

    def _still_true(self, callout: Callout, given: float) -> bool:
        holds = callout.event or (callout.when and callout.when.value(self._game.state))
        return bool(holds) and now() - given < _FRESH_SECONDS
