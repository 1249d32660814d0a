"""Writing what a game sends as a feed."""

import json
from typing import Any, TextIO

from companion.events import FromGame, GameEvent, Snapshot, StatePatch
from companion.games.state import State, merge_patch, patch_between


class Recorder:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._state: State = {}
        self._time = 0.0

    def write(self, time: float, message: FromGame) -> None:
        self._time = max(self._time, round(time, 3))  # a game's clock can step back, and a feed's may not
        match message:
            case StatePatch(patch):
                self._change(merge_patch(self._state, patch))
            case Snapshot(state):
                self._change(merge_patch({}, state))
            case GameEvent(name, data):
                self._line(event=name, data=data)

    def _change(self, state: State) -> None:
        if patch := patch_between(self._state, state):
            self._line(state=patch)
        self._state = state

    def _line(self, **fields: Any) -> None:
        print(json.dumps({"t": self._time, **fields}), file=self._file, flush=True)
