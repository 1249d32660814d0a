"""Prompts to tokens through the model's own chat template, with what people say kept as plain text."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from companion.engines.protocols import Message, Prompt

_SLOT = "\ue000"


class _Formatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        return ""  # a date in the prefix would invalidate everything cached, every day


class ChatTemplate:
    """Renders the template around empty slots, and tokenizes the messages apart from it."""

    def __init__(
        self, source: str, bos: str, eos: str, markers: Iterable[str], tokenize: Callable[[str, bool], list[int]]
    ) -> None:
        """`markers` are tokens such as <think>, which llama.cpp finds even in plain text."""
        self._formatter = _Formatter(source, eos_token=eos, bos_token=bos)
        self._tokenize = lru_cache(1024)(tokenize)
        self._frame = lru_cache(256)(self._render_frame)
        insides = [f"(?<={re.escape(marker[0])})(?={re.escape(marker[1:])})" for marker in markers]
        self._inside_marker = re.compile("|".join(insides) or "(?!)")
        self._frame(("user", "assistant", "user"))
        try:
            self._frame(("system", "user"))
            self._has_system_role = True
        except (TemplateError, ValueError):
            self._has_system_role = False

    def encode(self, prompt: Prompt) -> list[int]:
        messages = list(prompt.messages)
        if messages[0].role == "system" and not self._has_system_role:
            messages[:2] = [Message("user", "\n\n".join(message.text for message in messages[:2]))]
        roles = tuple(message.role for message in messages)
        frame = self._frame(roles if roles[-1] == "user" else (*roles, "user"))  # some templates insist on one
        tokens = []
        for markup, message in zip(frame, messages, strict=False):
            tokens += self._tokenize(markup, True)
            for piece in self._inside_marker.split(message.text):
                tokens += self._tokenize(piece, False)
        return tokens + self._tokenize(frame[-1], True) if prompt.wants_reply else tokens

    def _render_frame(self, roles: tuple[str, ...]) -> list[str]:
        """Return the markup before each message and after the last."""
        slots: Any = [{"role": role, "content": _SLOT} for role in roles]
        frame = self._formatter(messages=slots, enable_thinking=False).prompt.split(_SLOT)
        if len(frame) != len(roles) + 1:
            raise ValueError("it does not show each message exactly once")
        return frame
