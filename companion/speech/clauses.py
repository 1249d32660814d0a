"""Cutting text into clauses as it is written, so that the first can sound before the last exists."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

Texts = AsyncGenerator[str]

# A mark at the very end counts at once, which saves waiting for a token, unless a number may go on after it.
_BOUNDARY = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bSt)(?<!\b[A-HJ-Z])(?:[.!?,;]+\s|(?<!\d)[.!?,;]+$)")


async def clauses(pieces: Texts) -> Texts:
    pending = ""
    async with aclosing(pieces):
        async for piece in pieces:
            pending += piece
            while boundary := _BOUNDARY.search(pending):
                clause, pending = pending[: boundary.end()].strip(), pending[boundary.end() :]
                yield clause
    if pending.strip():
        yield pending.strip()


async def sentences(text: str) -> Texts:
    """Cut a finished line. A whole sentence sounds more natural than its clauses one by one."""
    for sentence in re.split(r"(?<=[a-z]{3}[.!?])\s+", text):
        yield sentence
