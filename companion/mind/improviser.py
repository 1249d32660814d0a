"""Using tools that a game offers at run time. They follow the fixed prefix, which they therefore never disturb."""

import asyncio
import json
import random
from collections.abc import Iterable, Sequence

from companion.engines.protocols import Message, Sampling
from companion.events import Demand
from companion.games.game import Call, Game
from companion.games.schemas import arguments_rule
from companion.limits import clipped
from companion.mind.agent import Occasion, setback_line
from companion.mind.prompts import NO_CALLS, Prompts, exchanges
from companion.mind.scheduler import Scheduler, Usage
from companion.persona.schema import Lines, line

_MAX_TRIES = 12
_MAX_DRAWS = 6  # for a call that has not been refused already
_MAX_TOKENS = 160
_TOOL_BYTES, _TOOLS_BYTES, _QUESTION_BYTES = 400, 3000, 3000


class Improviser:
    def __init__(self, game: Game, prompts: Prompts, scheduler: Scheduler, lines: Lines, chance: random.Random) -> None:
        self._game, self._prompts, self._scheduler, self._lines, self._chance = game, prompts, scheduler, lines, chance

    async def obey(self, words: str, occasion: Occasion) -> None:
        """Try once to do what the player asks."""
        call = await self._choose(f"The player says: {words}", self._game.live_tools, [], occasion.usage, optional=True)
        if not call or call.name not in self._game.live_tools:
            occasion.say(line(self._lines.unable if self._game.connections else self._lines.no_game, self._chance))
            return
        answer = await asyncio.shield(self._game.send(call, occasion.turn).answer)
        accepted = answer.status in ("accepted", "done")
        occasion.say(self._announcement(call) if accepted else setback_line(answer, self._lines, self._chance))

    async def comply(self, demand: Demand, occasion: Occasion) -> None:
        """The game can't go on without a move, so a refusal is an observation and it tries again."""
        refused: list[tuple[Call, str]] = []
        for _ in range(_MAX_TRIES):
            if not self._game.live_tools.keys() & set(demand.tools):
                return
            call = await self._choose(demand.question, demand.tools, refused, Usage(), optional=False)
            if call and call.name in self._game.live_tools:
                answer = await asyncio.shield(self._game.send(call, None).answer)
                if answer.status in ("accepted", "done"):
                    occasion.say(self._announcement(call))
                    return
                if answer.status == "failed":  # no answer: the move may have been made
                    occasion.say(setback_line(answer, self._lines, self._chance))
                    return
                refused.append((call, f"Refused: {clipped(answer.reason or '', 100)}\nChoose something else."))
        occasion.say(line(self._lines.stuck, self._chance))

    async def _choose(
        self, question: str, names: Iterable[str], refused: Sequence[tuple[Call, str]], usage: Usage, optional: bool
    ) -> Call | None:
        tools = {name: self._game.live_tools[name] for name in names if name in self._game.live_tools}
        if not tools:
            return None
        listed = [f"{name}: {tool.description} {json.dumps(tool.schema or {})}" for name, tool in tools.items()]
        listing = clipped("\n".join(clipped(each, _TOOL_BYTES) for each in listed), _TOOLS_BYTES)
        asked = "\n".join([*self._game.news, "Tools now:", listing, clipped(question, _QUESTION_BYTES)])
        heard = [asked, *(observation for _, observation in refused)]
        history = exchanges(zip(heard, (f"{call.name} {json.dumps(call.args)}" for call, _ in refused), strict=False))
        prompt = self._prompts.agent(*history, Message("user", heard[-1]))

        openings = {f"{name} ": name for name in tools}
        choices = [
            f"{json.dumps(opening, ensure_ascii=False)} {arguments_rule(tools[name].schema)}"
            for opening, name in openings.items()
        ]
        grammar = "start: " + "\n | ".join([*choices, *([f'"{NO_CALLS}"'] if optional else [])])
        call = None
        for draw in range(_MAX_DRAWS):
            sampling = Sampling(grammar, _MAX_TOKENS, temperature=2 * draw, seed=self._chance.getrandbits(32))
            text = "".join([piece async for piece in self._scheduler.write(prompt, sampling, usage)])
            if text == NO_CALLS:
                return None
            call = _parsed(text, openings)
            if call and all(call != earlier for earlier, _ in refused):
                break
        return call

    def _announcement(self, call: Call) -> str:
        values = [str(value) for value in call.args.values() if isinstance(value, str | int | float)]
        return line(self._lines.chose, self._chance, deed=clipped(", ".join([call.name, *values]), 100))


def _parsed(text: str, openings: dict[str, str]) -> Call | None:
    for opening, name in openings.items():
        if text.startswith(f"{opening}{{"):
            try:
                return Call(name, json.loads(text[len(opening) :]))
            except ValueError:  # it ran out of tokens
                return None
    return None
