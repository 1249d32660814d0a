"""Playing a feed to a conversation: the feed stands in for the game, and for the player too."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Mapping
from functools import cache

import numpy as np
import soxr

from companion.clock import now, sleep_until
from companion.conversation import Conversation
from companion.engines.protocols import HEARING_RATE, VOICE_RATE, Audio
from companion.errors import BadInputError
from companion.events import Action, Connection, Emit, Event, Fault, GameAnswer, GameEvent, Said, StatePatch
from companion.games.feed import Ending, Expectation, Feed, Line
from companion.hearing.activity import WINDOW
from companion.hearing.recording import read_recording
from companion.speech.mouth import Speaker

_TRAILING_SILENCE = HEARING_RATE // 2


def read_recordings(feed: Feed) -> dict[int, Audio]:
    recordings, read = {}, cache(read_recording)
    for number, line in feed.lines.items():
        if line.audio:
            try:
                recordings[number] = read(feed.file.parent / line.audio)
            except BadInputError as error:
                raise BadInputError(f"{feed.place(number)}: audio: {error}") from error
    return recordings


class Rehearsal:
    def __init__(self, feed: Feed, recordings: Mapping[int, Audio], speaker: Speaker, emit: Emit) -> None:
        """A line that has one of `recordings`, by its number, is spoken into the microphone and through `speaker`."""
        self._feed, self._recordings, self._speaker, self._emit = feed, recordings, speaker, emit
        self._refusals: defaultdict[str, deque[str | None]] = defaultdict(deque)
        self._latest_actions: dict[str, str] = {}
        self._since = 0.0
        self._happened: list[Event] = []
        self._microphone = asyncio.Lock()
        self._conversation: Conversation | None = None
        self._playing = False
        self.complaints: list[str] = []

    def observe(self, event: Event) -> None:
        """Pass on the conversation's events, answer its actions, and keep what an `expect` may look at."""
        if self._playing and (isinstance(event, Action) or (isinstance(event, Said) and event.began >= self._since)):
            self._happened.append(event)
        self._emit(event)
        if isinstance(event, Action) and self._conversation:
            self._answer(self._conversation, event)

    async def play(self, conversation: Conversation) -> None:
        """Return once the feed has ended and things have settled. Its game goes on accepting actions."""
        self._conversation = conversation
        conversation.from_game(Connection(open=True))
        began, self._playing = now(), True
        for number, line in self._feed.lines.items():
            if line.t is not None:
                await sleep_until(began + line.t)
            if line.t is None or line.expect:
                await conversation.tasks.settled()
            if line.expect:
                self._check(number, line.expect)
            else:
                self._since, self._happened = now(), []
                self._perform(conversation, number, line)
                if line.say:
                    await asyncio.sleep(0.001)  # or a line with the same time would overtake the turn
        await conversation.tasks.settled()
        self._playing = False

    def _perform(self, conversation: Conversation, number: int, line: Line) -> None:
        if number in self._recordings:
            conversation.tasks.start(self._speak(conversation, self._recordings[number]))
        elif line.say:
            conversation.read(line.say)
        elif line.state is not None:
            conversation.from_game(StatePatch(line.state))
        elif line.event is not None:
            conversation.from_game(GameEvent(line.event, line.data or {}))
        elif line.refuse:
            self._refusals[line.refuse.action].append(line.refuse.reason)
        elif line.result:
            self._end(conversation, number, line.result)

    async def _speak(self, conversation: Conversation, recording: Audio) -> None:
        async with self._microphone:
            conversation.tasks.start(self._speaker.play(soxr.resample(recording, HEARING_RATE, VOICE_RATE)))
            audio, began = np.pad(recording, (0, _TRAILING_SILENCE)), now()
            for start in range(0, len(audio), WINDOW):
                await sleep_until(began + (start + WINDOW) / HEARING_RATE)
                conversation.hear(audio[start : start + WINDOW])

    def _answer(self, conversation: Conversation, action: Action) -> None:
        if refusals := self._refusals[action.name]:
            conversation.from_game(GameAnswer(action.id, "refused", refusals.popleft()))
        else:
            self._latest_actions[action.name] = action.id
            conversation.from_game(GameAnswer(action.id, "accepted"))

    def _end(self, conversation: Conversation, number: int, ending: Ending) -> None:
        if action_id := self._latest_actions.pop(ending.action, None):
            conversation.from_game(GameAnswer(action_id, ending.status, ending.reason))
        else:
            self._emit(Fault(f"{self._feed.place(number)}: no {ending.action} is under way, so this result is unused"))

    def _check(self, number: int, expectation: Expectation) -> None:
        if complaint := expectation.complaint(self._happened):
            self.complaints.append(f"{self._feed.place(number)}: {complaint}")
