"""Who speaks and when. The player's audio and text and the game's messages come in; speech and actions go out."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from companion.clock import now, sleep_until
from companion.engines.protocols import Audio, Hosted, Message, Synthesiser
from companion.events import Emit, Event, FromGame, GameEvent, Heard, Partial, Said, Speaking, TurnOver
from companion.games.callouts import Callouts
from companion.games.game import Game
from companion.games.pack import Pack
from companion.hearing.ears import PAUSE_SECONDS, Ears
from companion.mind.agent import Occasion
from companion.mind.decision import Stop, Talk
from companion.mind.mind import Faculties, Mind, Thought
from companion.mind.scheduler import Usage
from companion.speech.clauses import sentences
from companion.speech.mouth import Mouth, Speaker, Utterance
from companion.tasks import Tasks

_PARTIAL_SECONDS = 0.9
# How long a silence ends the turn, by what came before it.
_AFTER_ORDER_SECONDS, _AFTER_TALK_SECONDS, _AFTER_FRAGMENT_SECONDS = 0.25, 0.45, 1.2


@dataclass
class _Turn:
    usage: Usage = field(default_factory=Usage)
    number: int = 0  # given when it is committed
    ended_at: float = 0  # the player's last sound
    evaluated_by_then: int = 0
    tokens_before_sound: int | None = None
    latency_ms: int | None = None
    replies: list[Utterance] = field(default_factory=list)


@asynccontextmanager
async def converse(
    pack: Pack,
    faculties: Faculties,
    ears: Ears | None,
    voice: Hosted[Synthesiser],
    speaker: Speaker,
    emit: Emit,
    seed: int,
) -> AsyncIterator["Conversation"]:
    async with asyncio.TaskGroup() as group:
        conversation = Conversation(pack, faculties, ears, voice, speaker, Tasks(group, emit), emit, seed)
        try:
            yield conversation
        finally:
            conversation.tasks.close()


class Conversation:
    def __init__(
        self,
        pack: Pack,
        faculties: Faculties,
        ears: Ears | None,
        voice: Hosted[Synthesiser],
        speaker: Speaker,
        tasks: Tasks,
        emit: Emit,
        seed: int,
    ) -> None:
        chance = random.Random(seed)
        self.tasks = tasks
        self.game = Game(pack, emit)
        self._emit, self._ears, self._scheduler = emit, ears, faculties.scheduler
        self._mouth = Mouth(voice, speaker, tasks, self._observe_speech)
        self._mind = Mind(faculties, self.game, chance, tasks, Occasion(self._say), emit)
        self._callouts = Callouts(self.game, chance)
        self._one_at_a_time = asyncio.Lock()
        self._latest = _Turn()
        self._forming = _Turn()  # the spoken turn that is not yet committed
        self._listening: asyncio.Future[None] | None = None
        self._catching_up: asyncio.Future[None] | None = None

    def from_game(self, message: FromGame) -> None:
        if isinstance(message, GameEvent):
            alerts = self._callouts.after_event(message)
        else:
            self.game.apply(message)
            alerts = self._callouts.after_state()
        for alert in alerts:
            callout = Utterance(
                sentences(alert.text), callout=alert.name, urgent=alert.urgent, still_true=alert.still_true
            )
            self._mouth.say(self._mouth.prepare(callout))

    def read(self, words: str) -> None:
        """Take a typed line as a whole turn."""
        self.tasks.start(self._take_turn(words, _Turn(ended_at=now()), spoken=False))

    def hear(self, audio: Audio) -> None:
        """Work starts at each pause, and is dropped if the player goes on."""
        assert self._ears
        for change in self._ears.hear(audio):
            if self._listening:
                self._listening.cancel()
            self._listening = self.tasks.start(self._listen() if change == "speech" else self._answer_speech())

    async def _listen(self) -> None:
        self._mouth.hold(True)
        with self._scheduler.claimed():
            cost = 0.0
            while True:
                # Whisper can't be interrupted, so on a slow machine partials must leave it free for the final one.
                await asyncio.sleep(max(_PARTIAL_SECONDS, 2 * cost))
                began = now()
                words = await self._transcribe()
                cost = now() - began
                if words:
                    await self._mind.anticipate(words, self._forming.usage)

    async def _answer_speech(self) -> None:
        turn = self._forming
        turn.ended_at = now() - PAUSE_SECONDS
        try:
            with self._scheduler.claimed():
                words = await self._transcribe()
            if words:
                await self._take_turn(words, turn, spoken=True)
        finally:
            if self._listening is asyncio.current_task():  # a cough or a fault, and the player has not gone on
                self._stop_listening()

    async def _transcribe(self) -> str:
        assert self._ears
        words = await self._ears.transcribe()
        self._emit(Partial(words))
        if words:
            self._give_way()
        return words

    def _stop_listening(self) -> None:
        assert self._ears
        self._listening, self._forming = None, _Turn()
        self._ears.end_turn()
        self._mouth.hold(False)

    def _give_way(self) -> None:
        """The player has said something. News that they have not heard yet is kept for afterwards."""
        if self._catching_up:
            self._catching_up.cancel()
        self._mouth.drop(
            lambda utterance: utterance.generated or (utterance.began is not None and not utterance.urgent)
        )

    async def _take_turn(self, words: str, turn: _Turn, spoken: bool) -> None:
        async with self._one_at_a_time:
            with self._scheduler.claimed():
                self._give_way()
                turn.evaluated_by_then = turn.usage.evaluated
                thought = await self._mind.consider(words, turn.usage)
                draft = self._mouth.prepare(Utterance(thought.reply, generated=True)) if thought.reply else None
                if spoken:
                    await self._await_end_of_turn(turn, thought, draft)
                await self._commit(turn, thought, draft)
        await self._finish(turn, thought)

    async def _await_end_of_turn(self, turn: _Turn, thought: Thought, draft: Utterance | None) -> None:
        if thought.reading.unfinished > 0.5:
            silence = _AFTER_FRAGMENT_SECONDS
        else:
            silence = _AFTER_TALK_SECONDS if isinstance(thought.decision, Talk) else _AFTER_ORDER_SECONDS
        try:
            await sleep_until(turn.ended_at + silence)
        except asyncio.CancelledError:
            if draft:
                draft.rendering.cancel()
            raise
        self._stop_listening()

    async def _commit(self, turn: _Turn, thought: Thought, draft: Utterance | None) -> None:
        """Nothing is said, sent or stored before this."""
        turn.number = self._latest.number + 1
        self._latest = turn
        self._emit(Heard(turn.number, thought.words))
        if isinstance(thought.decision, Stop):
            self._mouth.drop(lambda utterance: not utterance.urgent)
        if draft:
            draft.turn = turn.number
            turn.replies.append(draft)
            self._mouth.say(draft)
        await self._mind.act(
            thought, turn.number, Occasion(lambda text: self._say(text, turn), turn.number, turn.usage)
        )

    async def _finish(self, turn: _Turn, thought: Thought) -> None:
        """Bring the cache up to date while the reply plays, and report."""
        for reply in turn.replies:
            await asyncio.wait([reply.rendering])
        if turn is self._latest and not self._one_at_a_time.locked():
            still_to_say = " ".join(reply.text for reply in turn.replies if not reply.over.is_set())
            self._catching_up = self.tasks.start(self._mind.chat.catch_up(still_to_say, turn.usage))
            await asyncio.wait([self._catching_up])
        for reply in turn.replies:
            await reply.over.wait()
        intent, usage = str(next(iter(thought.reading.chances))), turn.usage
        self._emit(TurnOver(turn.number, intent, usage.prompt, usage.reused, turn.tokens_before_sound, turn.latency_ms))

    def _say(self, text: str, turn: _Turn | None = None) -> None:
        utterance = self._mouth.prepare(Utterance(sentences(text), turn.number if turn else None))
        if turn:
            turn.replies.append(utterance)
        self._mouth.say(utterance)

    def _observe_speech(self, event: Event) -> None:
        turn = self._latest
        if isinstance(event, Speaking) and event.turn == turn.number and turn.latency_ms is None:
            turn.latency_ms = round((now() - turn.ended_at) * 1000)
            turn.tokens_before_sound = turn.usage.evaluated - turn.evaluated_by_then
        if isinstance(event, Said) and not event.callout:  # a callout is game state, which history does not keep
            self._mind.chat.record(Message("assistant", event.text))
        self._emit(event)
