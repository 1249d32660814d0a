"""The server's side of the Neuro game API, so that mods written for it connect as they are."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field
from starlette.routing import BaseRoute

from companion.events import (
    Action,
    Connection,
    Demand,
    Emit,
    Event,
    Fault,
    GameAnswer,
    LiveTool,
    LiveTools,
    News,
    Receive,
    Restart,
)
from companion.games.adapters.base import Access, Adapter
from companion.games.schemas import arguments_rule
from companion.games.sockets import Post, socket_route

_MAX_TOOLS = 100


class _Command(BaseModel):
    command: str
    game: str = ""
    data: dict[str, Any] | None = None


class _Context(BaseModel):
    message: str


class _Action(BaseModel):
    name: str = Field(min_length=1, max_length=100)
    description: str = ""
    arguments: Annotated[dict[str, Any] | None, BeforeValidator(lambda schema: schema or None)] = Field(
        default=None,
        alias="schema",  # Lua writes an empty one as []
    )


class _Register(BaseModel):
    actions: list[_Action]


class _Unregister(BaseModel):
    action_names: list[str]


class _Force(_Unregister):
    query: str
    state: str | None = None
    ephemeral_context: bool | None = False


class _Result(BaseModel):
    id: str
    success: bool
    message: str | None = None


class Neuro(Adapter):
    recordable = False

    def __init__(self) -> None:
        self._mod: _Mod | None = None

    def directions(self, access: Access) -> str:
        return f"Start the game with NEURO_SDK_WS_URL={access.socket_address('/neuro')}"

    def routes(self, access: Access, receive: Receive, emit: Emit) -> list[BaseRoute]:
        def arrive(post: Post) -> _Mod:
            if self._mod:
                self._mod.leave()  # a game that restarts may be back before its old connection is found dead
            self._mod = _Mod(post, receive, emit)
            return self._mod

        return [socket_route("/neuro", access.token, arrive, emit)]

    def observe(self, event: Event) -> None:
        if isinstance(event, Action) and self._mod:
            self._mod.act(event)


class _Mod:
    def __init__(self, post: Post, receive: Receive, emit: Emit) -> None:
        self._post, self._receive, self._emit = post, receive, emit
        self._tools: dict[str, LiveTool] = {}
        self._kept_for_later: str | None = None
        self._present = True
        receive(Connection(open=True))

    def act(self, action: Action) -> None:
        if tool := self._tools.get(action.name):
            data = {"data": json.dumps(action.args)} if tool.schema else {}
            self._post(json.dumps({"command": "action", "data": {"id": action.id, "name": action.name, **data}}))

    def take(self, message: str | bytes) -> None:
        if not self._present:
            raise ValueError("another game has connected since")
        command = _Command.model_validate_json(message)
        match command.command:
            case "startup":
                self._offer({})
                self._receive(Restart())
                self._receive(News(f"A game of {command.game} begins."))
            case "context":
                self._receive(News(_Context.model_validate(command.data).message))
            case "actions/register":
                self._register(_Register.model_validate(command.data))
            case "actions/unregister":
                gone = _Unregister.model_validate(command.data).action_names
                self._offer({name: tool for name, tool in self._tools.items() if name not in gone})
            case "actions/force":
                self._force(_Force.model_validate(command.data))
            case "action/result":
                self._result(_Result.model_validate(command.data))
            case unknown:
                raise ValueError(f"the command {unknown[:40]!r} is not supported")

    def complain(self, cause: str) -> None:
        self._emit(Fault(f"A message from the game was refused: {cause}"))  # the API has no way to tell the game

    def leave(self) -> None:
        if self._present:
            self._present = False
            self._offer({})
            self._receive(Connection(open=False))

    def _register(self, request: _Register) -> None:
        tools = dict(self._tools)
        for action in request.actions:
            try:
                arguments_rule(action.arguments)
                if len(tools) >= _MAX_TOOLS:
                    raise ValueError(f"the limit is {_MAX_TOOLS} actions")
            except ValueError as error:
                self.complain(f"the action {action.name}: {error}")
            else:
                tools.setdefault(action.name, LiveTool(action.description, action.arguments))
        self._offer(tools)

    def _force(self, force: _Force) -> None:
        if not self._tools.keys() & set(force.action_names):
            raise ValueError("a force names no registered action")
        self._kept_for_later = None if force.ephemeral_context else force.state
        self._receive(Demand(force.state or "", force.query, force.action_names))

    def _result(self, result: _Result) -> None:
        self._receive(GameAnswer(result.id, "accepted" if result.success else "refused", result.message))
        if result.success:
            for text in filter(None, [self._kept_for_later, result.message]):
                self._receive(News(text))
            self._kept_for_later = None

    def _offer(self, tools: dict[str, LiveTool]) -> None:
        self._tools = tools
        self._receive(LiveTools(tools))
