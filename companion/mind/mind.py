"""One turn of thought, in two steps: `consider` changes nothing, and `act` commits to it."""

import random
from dataclasses import dataclass

from companion.clock import now
from companion.engines.protocols import Embedder, Hosted, Message
from companion.errors import CompanionError
from companion.events import Emit, Fault, Memorised, Recalled
from companion.games.game import Game
from companion.memory.recall import Memories
from companion.memory.store import Memory
from companion.mind.agent import Agent, Occasion
from companion.mind.chat import Chat
from companion.mind.decision import Decider, Decision, Dismissal, Order, Query, Stop, Talk
from companion.mind.head import Reading
from companion.mind.planner import Planner
from companion.mind.preparation import Knowledge
from companion.mind.prompts import Prompts
from companion.mind.scheduler import Scheduler, Usage
from companion.persona.schema import Persona, line
from companion.speech.clauses import Texts
from companion.tasks import Tasks

_RECALLED = 2
_RELATED = 0.35  # similarity between the player's words and a memory
_ANSWER_SECONDS = 20  # after this, a yes or a name is no longer about the companion's question


@dataclass(frozen=True)
class Faculties:
    """The loaded engines, and what was prepared for this pack and persona."""

    persona: Persona
    prompts: Prompts
    knowledge: Knowledge
    scheduler: Scheduler
    embedder: Hosted[Embedder]
    memories: Hosted[Memories]


@dataclass(frozen=True)
class Thought:
    words: str
    reading: Reading
    decision: Decision
    recalled: list[str]
    reply: Texts | None  # where the model is to write one


class Mind:
    def __init__(
        self, faculties: Faculties, game: Game, chance: random.Random, tasks: Tasks, unprompted: Occasion, emit: Emit
    ) -> None:
        self._faculties, self._game, self._chance, self._emit = faculties, game, chance, emit
        self._lines = faculties.persona.lines
        prompts, scheduler, knowledge = faculties.prompts, faculties.scheduler, faculties.knowledge
        planner = Planner(prompts, scheduler)
        self.chat = Chat(game, faculties.persona, knowledge, prompts, scheduler, chance)
        self._decider = Decider(game, knowledge.head, prompts, scheduler, faculties.embedder, planner)
        self._agent = Agent(game, planner, self._lines, chance, tasks, unprompted)
        self._asked: Order | None = None
        self._asked_at = 0.0
        self._previous: Order | None = None

    async def anticipate(self, partial: str, usage: Usage) -> None:
        """Read the words so far, so that only the last few are left when the player stops."""
        settled = partial.rpartition(" ")[0]  # the last word may be half spoken
        await self._faculties.scheduler.prefill(self._faculties.prompts.decision(settled, cued=False), usage)
        await self.chat.anticipate(settled, usage)

    async def consider(self, words: str, usage: Usage) -> Thought:
        reading = await self._decider.read(words, usage)
        asked = self._asked if now() - self._asked_at < _ANSWER_SECONDS else None
        decision = await self._decider.decide(words, reading, asked, self._previous, usage)
        if not isinstance(decision, Talk):
            return Thought(words, reading, decision, [], None)
        recalled = await self._recall(words, reading)
        return Thought(words, reading, decision, recalled, self.chat.reply(words, reading.vector, recalled, usage))

    async def act(self, thought: Thought, turn: int, occasion: Occasion) -> None:
        self.chat.record(Message("user", thought.words))
        self._asked = None
        match thought.decision:
            case Order() as order if question := self._question_about(order):
                self._asked, self._asked_at = order, now()
                occasion.say(question)
            case Order() as order:
                self._previous = order
                await self._agent.obey(order, occasion)
            case Stop():
                await self._agent.stop(occasion)
            case Dismissal():
                occasion.say(line(self._lines.stopped, self._chance))
            case Query(fact, bindings):
                for args in bindings:
                    answer = self._game.pack.facts[fact].answer(self._game.names(args), self._chance)
                    occasion.say(answer or line(self._lines.unknown, self._chance))
            case Talk(informative):
                for text in thought.recalled:
                    self._emit(Recalled(turn, text))
                if informative:
                    await self._memorise(thought, turn)

    def _question_about(self, order: Order) -> str | None:
        pack = self._game.pack
        if not order.sure:
            (call,) = order.calls
            deed = pack.tools[call.name].does + "".join(f", {value}" for value in call.args.values())
            return line(self._lines.confirm, self._chance, deed=deed)
        missing = self._decider.missing_argument(order)
        return pack.arguments[missing[1]].ask if missing else None

    async def _recall(self, words: str, reading: Reading) -> list[str]:
        try:
            found = await self._faculties.memories.call(Memories.recall, words, reading.vector, 4 * _RECALLED)
        except CompanionError as error:  # a reply without memories is better than none
            self._emit(Fault(str(error)))
            return []
        in_sight = {words, *(message.text for message in self.chat.history[-6:])}
        related = (each.memory.text for each in found if each.similarity >= _RELATED)
        return [text for text in dict.fromkeys(related) if text not in in_sight][:_RECALLED]

    async def _memorise(self, thought: Thought, turn: int) -> None:
        memory = Memory(text=thought.words, speaker="player")
        await self._faculties.memories.call(Memories.add, [memory], thought.reading.vector[None])
        self._emit(Memorised(turn, thought.words))
