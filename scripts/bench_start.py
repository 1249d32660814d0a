"""From launching `talk` to its first answer, and the memory of all its processes. Arguments go to `talk`.

Needs a microphone and a speaker, and a run before it to fetch and fit.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from measuring import COMPANION, MATCH, write_feed

_LINES = ("Follow me.", "My sister keeps bees.", "What does my sister keep?")  # the last two bring in the memory


def measure(folder: Path) -> dict[str, float]:
    feed = write_feed(folder / "feed.jsonl", [{"t": 0, "state": MATCH}])
    command = [*COMPANION, "talk", f"--feed={feed}", f"--memory={folder}", *sys.argv[1:]]
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as talk:
        assert talk.stdin and talk.stdout
        print(*_LINES, sep="\n", file=talk.stdin, flush=True)
        # A row is printed once its speech has ended, so this is later than the first sound.
        next(row for row in talk.stdout if "> follow" in row)
        acted = time.perf_counter() - began
        next(talk.stdout)
        answered = time.perf_counter() - began
        next(row for row in talk.stdout if f"(turn {len(_LINES)}" in row)
        processes = [process := psutil.Process(talk.pid), *process.children(recursive=True)]
        resident = sum(each.memory_info().rss for each in processes)
        talk.terminate()
    return {
        "acted_s": round(acted, 1),
        "finished_answering_s": round(answered, 1),
        "memory_gb": round(resident / 1e9, 2),
    }


if __name__ == "__main__":
    for _ in range(3):
        with tempfile.TemporaryDirectory() as scratch:
            print(json.dumps(measure(Path(scratch))), flush=True)
