"""The labelled phrases that the head is fitted on: the pack's, those of any game, and some made from both."""

import random
from pathlib import Path
from typing import NamedTuple

from companion.documents import Document, read_yaml
from companion.games.pack import Pack
from companion.mind.prompts import plain

_PLANS = 48
_FRAGMENTS = 48


class Intent(NamedTuple):
    kind: str  # tool, fact, or one of the intents below
    name: str = ""

    def __str__(self) -> str:
        return ":".join(filter(None, self))


STOP, AGAIN, AGREE, DECLINE = Intent("stop"), Intent("again"), Intent("agree"), Intent("decline")
REMARK, QUESTION = Intent("remark"), Intent("question")
PLAN = Intent("plan")  # more than one order
UNFINISHED = Intent("unfinished")


class _Phrases(Document):
    stop: list[str]
    again: list[str]
    agree: list[str]
    decline: list[str]
    remark: list[str]
    question: list[str]
    dangling: list[str]
    joins: list[str]


def labelled_phrases(pack: Pack) -> dict[str, Intent]:
    general = read_yaml(Path(__file__).with_name("phrases.yaml"), _Phrases)
    groups = {
        STOP: general.stop,
        AGAIN: general.again,
        AGREE: general.agree,
        DECLINE: general.decline,
        REMARK: general.remark + pack.remarks,
        QUESTION: general.question + pack.questions,
        **{Intent("fact", name): fact.examples for name, fact in pack.facts.items()},
        **{Intent("tool", name): tool.examples for name, tool in pack.tools.items()},
    }
    whole = {plain(phrase): intent for intent, phrases in groups.items() for phrase in phrases}
    plans = _plans([tool.examples for tool in pack.tools.values() if tool.examples], general.joins)
    fragments = _fragments(list(whole), general.dangling)
    return dict.fromkeys(fragments, UNFINISHED) | dict.fromkeys(plans, PLAN) | whole


def _plans(orders_by_tool: list[list[str]], joins: list[str]) -> list[str]:
    if len(orders_by_tool) < 2:
        return []
    chance = random.Random(0)
    pairs = [[chance.choice(orders) for orders in chance.sample(orders_by_tool, 2)] for _ in range(_PLANS)]
    return [plain(chance.choice(joins).join(pair)) for pair in pairs]


def _fragments(phrases: list[str], dangling: list[str]) -> list[str]:
    lines = [phrase.split() for phrase in phrases]
    cuts = sorted({" ".join(line[:end]) for line in lines for end in range(2, len(line)) if line[end - 1] in dangling})
    cuts = random.Random(0).sample(cuts, min(_FRAGMENTS, len(cuts)))
    return [
        *cuts,
        *(f"{phrase} and" for phrase in phrases[::40]),
        *(f"{phrase} and then" for phrase in phrases[20::80]),
    ]
