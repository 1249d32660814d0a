"""What the WebSocket protocols share: the token, the size limit and a queue of messages going out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Protocol

from pydantic import ValidationError
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.documents import explain
from companion.events import Emit, Fault
from companion.server import MAX_MESSAGE_BYTES, is_token

Post = Callable[[str], None]
_BACKLOG = 1000


class Peer(Protocol):
    """One connection."""

    def take(self, message: str | bytes) -> None:
        """Raise ValueError if it is malformed, having changed nothing."""

    def complain(self, cause: str) -> None: ...

    def leave(self) -> None: ...


def socket_route(path: str, token: str, arrive: Callable[[Post], Peer], emit: Emit) -> WebSocketRoute:
    warn_once = cache(lambda: emit(Fault(f"A game was refused at {path}, as its token is wrong.")))

    async def endpoint(socket: WebSocket) -> None:
        if not is_token(socket.query_params.get("token"), token):
            warn_once()
            await socket.close()
            return
        await socket.accept()
        outbox = asyncio.Queue[str](_BACKLOG)

        def post(text: str) -> None:
            with suppress(asyncio.QueueFull):  # this game only ever sends
                outbox.put_nowait(text)

        sending, peer = asyncio.create_task(_send_all(socket, outbox)), arrive(post)
        try:
            while (frame := await socket.receive())["type"] == "websocket.receive":
                _deliver(peer, frame.get("text") or frame.get("bytes") or "")
                await asyncio.sleep(0)  # a flood must not starve the microphone
        finally:
            sending.cancel()
            peer.leave()

    return WebSocketRoute(path, endpoint)


def _deliver(peer: Peer, message: str | bytes) -> None:
    try:
        if len(message) > MAX_MESSAGE_BYTES:
            raise ValueError(f"the message is larger than the limit of {MAX_MESSAGE_BYTES} bytes")
        peer.take(message)
    except ValueError as error:
        peer.complain(explain(error) if isinstance(error, ValidationError) else str(error))


async def _send_all(socket: WebSocket, outbox: asyncio.Queue[str]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await outbox.get())
