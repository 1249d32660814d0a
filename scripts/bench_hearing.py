"""Word errors and time of Whisper models, with the stock 30 s window and with the companion's.

Each FOLDER holds clips and a transcripts.tsv of file name, tab, words.
"""

import argparse
import json
import re
import time
from pathlib import Path

from measuring import percentiles
from num2words import num2words
from rapidfuzz.distance import Levenshtein

from companion.cli.wiring import vocabulary_for
from companion.engines.catalog import locate
from companion.engines.whisper import Whisper
from companion.engines.worker import thread_budget
from companion.games.pack import load_pack
from companion.hearing.recording import read_recording
from companion.mind.prompts import plain
from companion.persona.schema import load_persona


def words(text: str) -> list[str]:
    return plain(re.sub(r"\d+", lambda figure: f" {num2words(figure[0])} ", text).replace("%", " percent")).split()


def measure(whisper: Whisper, vocabulary: list[str], folder: Path) -> tuple[int, int, list[float]]:
    errors = spoken = 0
    times = []
    for line in (folder / "transcripts.tsv").read_text("utf-8").splitlines():
        name, truth = line.split("\t")
        audio, began = read_recording(folder / name), time.perf_counter()
        heard = whisper.transcribe(audio, vocabulary)
        times.append((time.perf_counter() - began) * 1000)
        errors += Levenshtein.distance(words(truth), words(heard))
        spoken += len(words(truth))
    return errors, spoken, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path)
    parser.add_argument("--stt", default="stt")
    parser.add_argument("--window", type=float, help="the window for a short clip, in seconds; stock Whisper has 30")
    parser.add_argument("--game", help="prompt Whisper with this pack's vocabulary, as the companion does")
    args = parser.parse_args()
    whisper = Whisper(locate("stt", args.stt), thread_budget(), *([args.window] if args.window else []))
    vocabulary = vocabulary_for(load_pack(args.game), load_persona("juno")) if args.game else []
    results = {folder.name: measure(whisper, vocabulary, folder) for folder in args.folders}
    report = {name: {"errors": f"{bad}/{total}", "ms": percentiles(ms)} for name, (bad, total, ms) in results.items()}
    rate = sum(result[0] for result in results.values()) / sum(result[1] for result in results.values())
    print(json.dumps({"word_error_rate": round(rate, 3), **report}))


if __name__ == "__main__":
    main()
