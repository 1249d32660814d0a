"""Starting the engines and joining the parts into a conversation."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.cli.options import Choices
from companion.conversation import Conversation, converse
from companion.engines.catalog import locate
from companion.engines.inline import Inline
from companion.engines.mute import MuteVoice
from companion.engines.protocols import Embedder, Hosted, LanguageModel, Synthesiser, Transcriber
from companion.engines.worker import Worker, thread_budget
from companion.events import Emit
from companion.games.pack import Pack
from companion.hearing.activity import VoiceActivity
from companion.hearing.ears import Ears
from companion.home import home
from companion.memory.recall import Memories
from companion.memory.store import folder_for
from companion.mind.mind import Faculties
from companion.mind.preparation import prepare
from companion.mind.prompts import Prompts
from companion.mind.scheduler import Scheduler
from companion.persona.schema import Persona
from companion.speech.mouth import Speaker


@dataclass(frozen=True)
class Companion:
    """Loaded and ready for any number of conversations, one after another."""

    pack: Pack
    faculties: Faculties
    transcriber: Hosted[Transcriber] | None
    voice: Hosted[Synthesiser]
    seed: int

    def converse(self, speaker: Speaker, emit: Emit) -> AbstractAsyncContextManager[Conversation]:
        ears = Ears(VoiceActivity().is_speech, self.transcriber, self.pack.vocabulary) if self.transcriber else None
        return converse(self.pack, self.faculties, ears, self.voice, speaker, emit, self.seed)


def voice_worker(file: Path, speed: float, seed: int) -> Worker[Synthesiser]:
    return Worker("companion.engines.piper:Piper", file, speed, thread_budget(), seed)


def embedder_worker() -> Worker[Embedder]:
    return Worker("companion.engines.minilm:MiniLM", locate("embedder", "embedder"))


@asynccontextmanager
async def load(pack: Pack, persona: Persona, choices: Choices) -> AsyncIterator[Companion]:
    with ExitStack() as stack:
        workers: list[Worker[Any]] = []

        def started(worker: Worker[Any]) -> Worker[Any]:
            workers.append(stack.enter_context(worker))
            return worker

        memory_root = choices.memory or Path(
            stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        model: Hosted[LanguageModel] = started(
            Worker("companion.engines.llama:Llama", locate("llm", choices.model), thread_budget(), gpu=True)
        )
        transcriber = None
        if choices.stt:
            transcriber = started(
                Worker("companion.engines.whisper:Whisper", locate("stt", choices.stt), thread_budget(), gpu=True)
            )
        voice: Hosted[Synthesiser] = Inline(MuteVoice())
        if choices.aloud:
            voice = started(voice_worker(locate("voice", persona.voice), persona.speed, choices.seed))
        embedder = started(embedder_worker())
        memories: Hosted[Memories] = started(
            Worker("companion.memory.recall:Memories", folder_for(memory_root, persona.name))
        )
        await asyncio.gather(*(worker.ready() for worker in workers))

        prompts, scheduler = Prompts(pack, persona), Scheduler(model)
        knowledge = await prepare(pack, prompts, scheduler, embedder, home() / "models" / "cache")
        faculties = Faculties(persona, prompts, knowledge, scheduler, embedder, memories)
        yield Companion(pack, faculties, transcriber, voice, choices.seed)
