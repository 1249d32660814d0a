"""How much of the prompt is reused over 50 turns whose state changes every turn. Arguments go to `replay`."""

import json
import sys
import tempfile
from pathlib import Path

from measuring import MATCH, changing_state, labelled_lines, percentiles, replay, write_feed


def main() -> None:
    lines = labelled_lines()[::-1]
    orders = [line for line in lines if line.get("calls")]
    questions = [line for line in lines if "fact" in line]
    talk = [line for line in lines if line.get("calls") == []]
    turns = [line["say"] for three in zip(talk, orders, questions, strict=False) for line in three][:50]
    feed = [line for step, say in enumerate(turns) for line in ({"state": changing_state(step)}, {"say": say})]
    with tempfile.TemporaryDirectory() as folder:
        trace = replay(write_feed(Path(folder, "feed.jsonl"), [{"state": MATCH}, *feed]), *sys.argv[1:])

    for event in trace:
        if event["type"] in ("heard", "said"):
            print(f"{event['type']:<6}{event['text']}", file=sys.stderr)
    reports = [event for event in trace if event["type"] == "turn"]
    chat = {event["turn"] for event in trace if event.get("generated")}
    reused = sum(report["reused_tokens"] for report in reports) / sum(report["prompt_tokens"] for report in reports)
    result = {
        "turns": len(reports),
        "reused": round(reused, 3),
        "tokens_before_sound": percentiles(report["tokens_before_sound"] for report in reports),
        "in_free_talk": percentiles(report["tokens_before_sound"] for report in reports if report["turn"] in chat),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
