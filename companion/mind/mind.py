"""One turn of thought, in two steps: `consider` changes nothing, and `act` commits to it."""

import random
from dataclasses import dataclass

from companion.clock import now
from companion.engines.protocols import Embedder, Hosted
from companion.events import Demand, Emit, FromGame, GameEvent, Recalled, Restart
from companion.games.callouts import Alert, Callouts
from companion.games.game import Game
from companion.games.pack import word
from companion.memory.recall import Memories
from companion.memory.store import PLAYER, Memory
from companion.mind.agent import Agent, Occasion
from companion.mind.chat import Chat
from companion.mind.decision import Decider, Decision, Dismissal, Lookup, Order, Query, Recollect, Request, Stop, Talk
from companion.mind.head import Reading
from companion.mind.improviser import Improviser
from companion.mind.planner import Planner
from companion.mind.preparation import Knowledge
from companion.mind.prompts import Prompts
from companion.mind.remembering import Remembering
from companion.mind.scheduler import Scheduler, Usage
from companion.persona.schema import Persona, line
from companion.speech.clauses import Texts
from companion.tasks import Tasks

# How like the player's words a memory must be. Quoting one that is beside the point misleads nobody.
_TO_QUOTE, _TO_SHOW_THE_MODEL = 0.28, 0.45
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
    recalled: list[Memory]
    reply: Texts | None  # where the model is to write one


class Mind:
    def __init__(
        self, faculties: Faculties, game: Game, chance: random.Random, tasks: Tasks, unprompted: Occasion, emit: Emit
    ) -> None:
        self._game, self._chance, self._tasks, self._emit = game, chance, tasks, emit
        self._prompts, self._scheduler, self._lines = faculties.prompts, faculties.scheduler, faculties.persona.lines
        planner = Planner(self._prompts, self._scheduler)
        self.chat = Chat(game, faculties.persona, faculties.knowledge, self._prompts, self._scheduler, chance)
        self._decider = Decider(game, faculties.knowledge, self._prompts, self._scheduler, faculties.embedder, planner)
        self._agent = Agent(game, planner, self._lines, chance, tasks, unprompted)
        self._improviser = Improviser(game, self._prompts, self._scheduler, self._lines, chance, tasks, unprompted)
        self._remembering = Remembering(faculties.memories, faculties.embedder, emit)
        self._moments = Callouts(game.pack.moments, game, chance, self._keep_moment)
        self._asked: Order | None = None
        self._asked_at = 0.0
        self._previous: Order | None = None

    def notice(self, message: FromGame) -> None:
        """Take in what the game has sent, once the game's state holds it."""
        match message:
            case Demand():
                self._improviser.take(message)
            case Restart():
                self._improviser.take(None)
            case GameEvent(name) if name in self._game.pack.orders_end_on:
                self._agent.abandon()
        self._moments.after(message)

    async def anticipate(self, partial: str, usage: Usage) -> None:
        """Read the words so far, so that only the last few are left when the player stops."""
        settled = partial.rpartition(" ")[0]  # the last word may be half spoken
        await self._scheduler.prefill(self._prompts.decision(settled, cued=False), usage)
        await self.chat.anticipate(settled, usage)

    async def consider(self, words: str, usage: Usage) -> Thought:
        reading = await self._decider.read(words, usage)
        asked = self._asked if now() - self._asked_at < _ANSWER_SECONDS else None
        decision = await self._decider.decide(words, reading, asked, self._previous, usage)
        if isinstance(decision, Recollect):
            return Thought(
                words, reading, decision, await self._remembering.recall(words, reading.vector, _TO_QUOTE), None
            )
        if not isinstance(decision, Talk):
            return Thought(words, reading, decision, [], None)
        in_sight = {message.text for message in self.chat.history.messages()[-6:]}
        related = await self._remembering.recall(words, reading.vector, _TO_SHOW_THE_MODEL)
        recalled = [memory for memory in related if memory.text not in in_sight]
        return Thought(words, reading, decision, recalled, await self.chat.reply(words, reading, recalled, usage))

    async def act(self, thought: Thought, turn: int, occasion: Occasion) -> None:
        self._asked = None
        for memory in thought.recalled:
            self._emit(Recalled(turn, memory.text))
        match thought.decision:
            case Order() as order if question := self._question_about(order):
                self._asked, self._asked_at = order, now()
                occasion.say(question)
            case Order() as order:
                self._previous = order
                await self._agent.obey(order, occasion)
            case Request():
                await self._improviser.obey(thought.words, occasion)
            case Stop():
                await self._agent.stop(occasion)
            case Dismissal():
                occasion.say(line(self._lines.stopped, self._chance))
            case Query(fact, bindings):
                for args in bindings:
                    answer = self._game.pack.facts[fact].answer(self._game.names(args), self._chance)
                    occasion.say(answer or line(self._lines.unknown, self._chance))
            case Lookup(skill):
                occasion.say(self._game.pack.skills[skill].text)
            case Recollect():
                occasion.say(" ".join(map(self._quote, thought.recalled)) or line(self._lines.forgot, self._chance))
            case Talk(informative=True):
                await self._remembering.keep(Memory(text=thought.words, speaker=PLAYER), turn)

    def lost_for_words(self) -> str:
        return line(self._lines.lost, self._chance)

    def _quote(self, memory: Memory) -> str:
        wordings = self._lines.you_said if memory.speaker == PLAYER else self._lines.i_remember
        return line(wordings, self._chance, memory=memory.text.rstrip("."))

    def _question_about(self, order: Order) -> str | None:
        pack = self._game.pack
        if not order.sure:
            (call,) = order.calls
            tool = pack.tools[call.name]
            question = word(tool.confirm, self._game.names(call.args), self._chance)
            return question or line(self._lines.confirm, self._chance, deed=tool.does)
        missing = self._decider.missing_argument(order)
        return pack.arguments[missing[1]].ask if missing else None

    def _keep_moment(self, moment: Alert) -> None:
        self._tasks.start(self._remembering.keep(Memory(text=moment.text), None))
