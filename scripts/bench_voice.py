"""Voice to voice through real sound devices, measured from outside by a probe that plays clips and records replies.

The companion runs with its defaults and a live game whose state changes every second.
"""

import argparse
import json
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import soundfile
from measuring import COMPANION, MATCH, changing_state, labelled_lines, percentiles
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from companion.engines.catalog import locate
from companion.engines.piper import Piper
from companion.engines.protocols import VOICE_RATE

_VOICES = ("en_US-john-medium", "en_GB-cori-high")
_FLOOD_RATE, _FLOOD_BYTES = 60, 60_000


def make_clips(folder: Path, each: int, kinds: list[str]) -> list[Path]:
    held_out = labelled_lines()[200:]
    groups = {
        "order": [line for line in held_out if len(line.get("calls", ())) == 1],
        "question": [line for line in held_out if "fact" in line],
        "talk": [line for line in held_out if line.get("calls") == []],
    }
    voices, clips = [Piper(locate("voice", name), speed=1, threads=2, seed=0) for name in _VOICES], []
    for number in range(each):
        for kind in kinds:
            clips.append(folder / f"{kind}-{number}.wav")
            soundfile.write(clips[-1], voices[number % len(voices)].synthesise(groups[kind][number]["say"]), VOICE_RATE)
    return clips


def _units(moved: int) -> dict[str, Any]:
    """A fifth of them differ from one message to the next."""
    return {f"unit{n}": {"x": n * 1.5, "y": -n - (n % 10 == moved), "name": "creep"} for n in range(_FLOOD_BYTES // 53)}


def play_game(port: int, flood: bool) -> None:
    """Send states and accept every action, until the companion goes."""
    while True:
        with suppress(OSError):
            game = connect(f"ws://127.0.0.1:{port}/game?token=bench", proxy=None, compression=None)
            break
        time.sleep(0.5)
    # Written once, as making it for each message would take more of the cores than the companion's reading does.
    bulks = [f', "minimap": {json.dumps(_units(moved))}' if flood else "" for moved in range(10)]
    rate, began = _FLOOD_RATE if flood else 1, time.monotonic()
    with suppress(ConnectionClosed), game:
        game.send(json.dumps({"state": MATCH}))
        for step in count(1):
            game.send(f'{{"state": {json.dumps(changing_state(step // rate))[:-1]}{bulks[step % len(bulks)]}}}}}')
            with suppress(TimeoutError):
                while True:
                    message = json.loads(game.recv(max(0, began + step / rate - time.monotonic())))
                    if message["type"] == "action":
                        game.send(json.dumps({"result": {"id": message["id"], "status": "accepted"}}))


def probe(script: Path, clips: list[Path], agent: list[Any]) -> dict[str, Any]:
    command: list[Any] = [sys.executable, script, *clips, "--patience=15", "--", *agent]
    *rows, summary = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    gaps: dict[str, list[int]] = {}
    for kind, gap in re.findall(r"^(\w+)-.*'gap_ms': (\d+)", "\n".join(rows), re.MULTILINE):
        gaps.setdefault(kind, []).append(int(gap))
    return {**json.loads(summary), **{kind: percentiles(values) for kind, values in gaps.items()}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("probe", type=Path)
    parser.add_argument("--clips", type=int, default=6, help="of each kind")
    parser.add_argument("--kinds", nargs="+", default=["order", "question", "talk"])
    parser.add_argument("--flood", action="store_true", help="again with 60 states a second, of 60 KB each")
    parser.add_argument("--peer", nargs=2, metavar=("PYTHON", "SCRIPT"), help="Pipecat's, to run on the same models")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        clips = make_clips(Path(folder), args.clips, args.kinds)
        for flood in [False, True][: 1 + args.flood]:
            with socket.create_server(("127.0.0.1", 0)) as spare:
                port = spare.getsockname()[1]
            threading.Thread(target=play_game, args=(port, flood), daemon=True).start()
            talk = [*COMPANION, "talk", f"--memory={folder}/{port}", f"--port={port}", "--token=bench"]
            print(json.dumps({"flooded" if flood else "companion": probe(args.probe, clips, talk)}), flush=True)
        if args.peer:
            models = [locate("llm", "llm"), locate("stt", "whisper-base"), locate("voice", "voice")]
            print(json.dumps({"peer": probe(args.probe, clips, [*args.peer, *models, "--tuned"])}))


if __name__ == "__main__":
    main()
