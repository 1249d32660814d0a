"""The model writing calls, under a grammar that admits only those on offer."""

import json
from collections.abc import Iterable, Sequence

from companion.engines.protocols import Message, Sampling
from companion.games.game import Call
from companion.mind.prompts import NO_CALLS, Prompts, exchanges, plain
from companion.mind.scheduler import Scheduler, Usage

_MAX_STEPS = 4
_MAX_TOKENS = 96


def written(call: Call) -> str:
    return f"{call.name}({', '.join(map(plain, call.args.values()))})"


class Planner:
    def __init__(self, prompts: Prompts, scheduler: Scheduler) -> None:
        self._prompts, self._scheduler = prompts, scheduler

    async def plan(self, words: str, offered: Iterable[Call], usage: Usage) -> list[Call]:
        return await self._write([Message("user", plain(words))], offered, _MAX_STEPS, usage)

    async def replan(
        self, words: str, tried: Sequence[tuple[Call, str]], offered: Iterable[Call], usage: Usage
    ) -> Call | None:
        """Choose the next call, given each one so far and what the game said of it."""
        heard = [plain(words), *(f"{written(call)} {observation}" for call, observation in tried)]
        messages = exchanges(zip(heard, (written(call) for call, _ in tried), strict=False))
        return next(iter(await self._write([*messages, Message("user", heard[-1])], offered, 1, usage)), None)

    async def _write(self, messages: list[Message], offered: Iterable[Call], most: int, usage: Usage) -> list[Call]:
        calls = {written(call): call for call in offered}
        if not calls:
            return []
        any_call = " | ".join(json.dumps(text, ensure_ascii=False) for text in calls)
        more = f' ("\\n" call){{0,{most - 1}}}' if most > 1 else ""
        sampling = Sampling(f'start: "{NO_CALLS}" | call{more}\ncall: {any_call}', _MAX_TOKENS)
        reply = "".join(
            [piece async for piece in self._scheduler.write(self._prompts.agent(*messages), sampling, usage)]
        )
        return [calls[line] for line in dict.fromkeys(reply.split("\n")) if line in calls]
