"""The one local server. It binds loopback only, and a web page can neither drive nor overhear it."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Router
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from companion.errors import CompanionError
from companion.files import staged
from companion.home import home

HOST = "127.0.0.1"
MAX_MESSAGE_BYTES = 2**20


def stored_token() -> str:
    """The same from run to run, as games keep it in their configs."""
    file = home() / "token"
    if not file.exists():
        with staged(file) as unfinished:
            unfinished.touch(mode=0o600)
            unfinished.write_text(secrets.token_urlsafe(24))
    return file.read_text().strip()


def is_token(offered: object, token: str) -> bool:
    return isinstance(offered, str) and secrets.compare_digest(offered.encode(errors="replace"), token.encode())


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise CompanionError(
            f"Can't listen on port {port} ({error.strerror}). If another companion is running, stop it; "
            "otherwise choose another port with --port."
        ) from error


@asynccontextmanager
async def serve(listener: socket.socket, routes: Sequence[BaseRoute]) -> AsyncIterator[None]:
    config = uvicorn.Config(
        _local_only(Router(routes)),
        lifespan="off",
        log_level="error",  # its access log would print the token
        proxy_headers=False,
        ws="websockets-sansio",
        ws_max_size=16 * MAX_MESSAGE_BYTES,  # past this the connection is closed, with no answer
        ws_per_message_deflate=False,
        ws_ping_interval=None,  # a game that is loading a level answers no pings
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C belongs to the whole program


def _local_only(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # A foreign Host is a page that has pointed its own name at loopback.
        if host.partition(":")[0] in (HOST, "localhost") and headers.get("origin") in (None, f"http://{host}"):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("foreign Host or Origin", 403)(scope, receive, send)

    return guarded
