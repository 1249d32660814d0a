"""How often typed lines lead to the right calls or the right answer, with the real model and the squad pack."""

import argparse
import asyncio
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from measuring import MATCH, labelled_lines

from companion.cli.wiring import fetch, load
from companion.games.game import Game
from companion.games.pack import load_pack
from companion.mind.decision import Decider, Decision, Order, Query, Stop
from companion.mind.planner import Planner, written
from companion.mind.scheduler import Usage
from companion.persona.schema import load_persona


def outcome(decision: Decision, decider: Decider) -> dict[str, Any]:
    match decision:
        case Order() if decision.sure and not decider.missing_argument(decision):
            return {"calls": [written(call) for call in decision.calls]}
        case Order():
            return {"calls": [], "asks_back": True}
        case Stop():
            return {"calls": ["hold()"]}
        case Query(fact, args):
            return {"calls": [], "fact": fact, "args": args[0]}
    return {"calls": []}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--offtopic", type=Path, help="instead: a file of sentences, none of which is an order")
    args = parser.parse_args()
    lines = labelled_lines()[:200] if args.half == "tuning" else labelled_lines()[200:]
    if args.offtopic:
        lines = [{"say": say, "calls": []} for say in args.offtopic.read_text("utf-8").splitlines()]

    pack, tally = load_pack("squad"), Counter[str]()
    async with load(fetch(pack, load_persona("juno"), "llm", None, aloud=False, memory=None, seed=0)) as companion:
        game, mind = Game(pack, print), companion.faculties
        game.state = MATCH
        planner = Planner(mind.prompts, mind.scheduler)
        decider = Decider(game, mind.knowledge, mind.prompts, mind.scheduler, mind.embedder, planner)
        for line in lines:
            reading = await decider.read(say := line.pop("say"), Usage())
            got = outcome(await decider.decide(say, reading, None, None, Usage()), decider)
            kind = "questions" if "fact" in line else "orders" if line["calls"] else "talk"
            right = line.items() <= got.items()
            tally.update({kind: 1, f"{kind} right": right, f"{kind} asked back": "asks_back" in got})
            if not right:
                chances = {str(intent): round(chance, 2) for intent, chance in list(reading.chances.items())[:2]}
                print(say, line, got, chances, sep=" | ", file=sys.stderr, flush=True)
    print(json.dumps(dict(sorted(tally.items()))))


if __name__ == "__main__":
    asyncio.run(main())
