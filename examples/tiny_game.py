"""The smallest game that the companion can play in, on the squad pack.

Start `companion talk`, then run this with the address that it prints:

    python examples/tiny_game.py "ws://127.0.0.1:47800/game?token=..."

Say "go to the bridge", "give me a bandage" or "where are you?".
"""

import json
import sys
import time
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

with suppress(ConnectionClosed), connect(sys.argv[1], proxy=None) as companion:

    def send(**message: Any) -> None:
        companion.send(json.dumps(message))

    bandages = 2
    ally = {"health": 100, "place": "church", "inventory": {"bandage": bandages}}
    send(state={"places": ["bridge", "church"], "player": {"health": 60}, "ally": ally})
    send(event="match_start")

    for text in companion:
        message = json.loads(text)
        if message["type"] in ("heard", "said", "error"):
            print(f"{message['type']}: {message['text']}", flush=True)
        elif message["type"] != "action":
            continue
        elif message["name"] == "move_to":
            send(result={"id": message["id"], "status": "accepted"})
            time.sleep(2)  # the walk; the companion sees in the state that it has arrived
            send(state={"ally": {"place": message["args"]["place"]}})
        elif message["name"] == "give":
            bandages -= 1
            send(result={"id": message["id"], "status": "done"})
            send(state={"ally": {"inventory": {"bandage": bandages}}})
        else:
            send(result={"id": message["id"], "status": "refused", "reason": "this game is too small for that"})
