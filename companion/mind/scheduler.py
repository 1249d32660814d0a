"""The one owner of the language model. Work goes in small chunks, so that it can be cancelled or made to wait."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.engines.protocols import Hosted, LanguageModel, Prompt, Sampling, Vector

_CHUNK_TOKENS = 16
_IDLE_CHUNK_TOKENS = 4  # the most that the player's turn can be kept waiting for


@dataclass
class Usage:
    """Tokens, summed over calls."""

    prompt: int = 0
    reused: int = 0
    written: int = 0

    @property
    def evaluated(self) -> int:
        return self.prompt - self.reused + self.written


class Scheduler:
    def __init__(self, model: Hosted[LanguageModel]) -> None:
        self.model = model
        self._claims = 0
        self._free = asyncio.Event()
        self._free.set()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep idle work off the model, and so off the cores."""
        self._claims += 1
        self._free.clear()
        try:
            yield
        finally:
            self._claims -= 1
            if not self._claims:
                self._free.set()

    async def count(self, prompt: Prompt) -> int:
        return len(await self.model.call(LanguageModel.encode, prompt))

    async def prefill(self, prompt: Prompt, usage: Usage) -> None:
        with self.claimed():
            tokens = await self._read_most(prompt, usage, _IDLE_CHUNK_TOKENS)
            await self.model.call(LanguageModel.evaluate, prompt.lane, tokens)

    async def prefill_when_idle(self, prompt: Prompt, usage: Usage) -> None:
        tokens = await self._read_most(prompt, usage, _IDLE_CHUNK_TOKENS, idly=True)
        await self._wait_until_free()
        await self.model.call(LanguageModel.evaluate, prompt.lane, tokens)

    async def hidden_state(self, prompt: Prompt, usage: Usage) -> Vector:
        with self.claimed():
            tokens = await self._read_most(prompt, usage, _CHUNK_TOKENS, for_output=True)
            return await self.model.call(LanguageModel.hidden_state, tokens)

    async def write(self, prompt: Prompt, sampling: Sampling, usage: Usage) -> AsyncGenerator[str]:
        """Yield the reply piece by piece. The model rests while the reader is busy with one."""
        with self.claimed():
            tokens = await self._read_most(prompt, usage, _CHUNK_TOKENS, for_output=True)
            written: list[int] = []
            text = ""
            while True:
                step = await self.model.call(LanguageModel.extend, prompt.lane, tokens, written, sampling)
                usage.written += len(step.tokens) - len(written)
                yield step.text[len(text) :]
                if step.finished:
                    return
                written, text = step.tokens, step.text

    async def _read_most(
        self, prompt: Prompt, usage: Usage, chunk: int, idly: bool = False, for_output: bool = False
    ) -> list[int]:
        """Evaluate all of the prompt but its last chunk, and return its tokens."""
        if idly:
            await self._wait_until_free()
        tokens = await self.model.call(LanguageModel.encode, prompt)
        reusable = tokens[:-1] if for_output else tokens  # an output comes only from reading the last token
        done = await self.model.call(LanguageModel.align, prompt.lane, reusable)
        if done < len(tokens):  # a call with nothing to read would flatter the share reused
            usage.prompt += done
            usage.reused += done
        while done + chunk < len(tokens):
            if idly:
                await self._wait_until_free()
            done += chunk
            usage.prompt += chunk  # counted as it goes, as the work may be cancelled
            await self.model.call(LanguageModel.evaluate, prompt.lane, tokens[:done])
        usage.prompt += len(tokens) - done
        return tokens

    async def _wait_until_free(self) -> None:
        while self._claims:
            await self._free.wait()
