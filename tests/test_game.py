"""State, expressions and the life cycle of an action."""

import asyncio

import pytest
from conftest import TINY_PACK, virtually

from companion.events import GameAnswer
from companion.games.expressions import Expression, Sentence
from companion.games.game import Call, Game
from companion.games.pack import load_pack
from companion.games.state import merge_patch
from companion.mind.mentions import mentioned

STATE = {
    "me": {"health": 20, "bag": {"rope": 2, "map": 1, "key": 0}},
    "foes": [{"far": 9}, {"far": 4.0}],
    "name": "{x}",
}


def test_a_patch_merges_objects_replaces_lists_and_deletes_nulls():
    before = {"a": {"b": 1, "c": 2}, "list": [1, 2], "word": "x"}
    after = merge_patch(before, {"a": {"b": None, "d": {"e": None}}, "list": [3], "word": {"y": 1}})
    assert after == {"a": {"c": 2, "d": {}}, "list": [3], "word": {"y": 1}}
    assert before == {"a": {"b": 1, "c": 2}, "list": [1, 2], "word": "x"}


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("me.health / 100", 0.2),
        ("0 < me.health < 30", True),
        ("least(foes, 'far').far", 4),
        ("you.health < 30", None),
        ("you.health != 30", None),
        ("not you.down", True),
        ("known(you)", False),
        ("name > 3", None),
        ("foes[5].far", None),
        ("me.health / 0", None),
        ("me.__class__", None),
        ("name * 999999999", None),
    ],
)
def test_expressions(source, value):
    assert Expression(source).value(STATE) == value


@pytest.mark.parametrize("source", ["me.clear()", "__import__('os')", "[x for x in foes]", "(a := 1)", "9 ** 9", "a ="])
def test_an_expression_can_run_no_code(source):
    with pytest.raises(ValueError, match="`"):
        Expression(source)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{count(foes[1].far, 'metre')} off", "4 metres off"),
        ("{listing(me.bag)}", "2 ropes and 1 map"),
        ("{count(me.bag.key, 'key')}", "no keys"),
        ("Hi {name}", "Hi {x}"),
        ("{you.health} left", None),
        ("{me}", None),
    ],
)
def test_sentences(source, text):
    assert Sentence(source).fill(STATE) == text


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("go to the Bridge!", ["bridge"]),
        ("the ridge, no, the north bridge", ["ridge", "North Bridge"]),
        ("get to the wear house", ["warehouse"]),
        ("my pings", ["marker"]),
        ("go to the farmhouse", []),
        ("go to the fridge", []),
    ],
)
def test_mentions(words, values):
    assert (
        mentioned({"bridge": [], "ridge": [], "North Bridge": [], "warehouse": [], "marker": ["ping"]}, words) == values
    )


@pytest.mark.parametrize(
    ("answers", "statuses"),
    [
        ([], ["failed"]),
        (["accepted", "accepted", "done", "failed"], ["accepted", "done"]),
        (["refused", "accepted"], ["refused"]),
        (["done"], ["done"]),
    ],
)
def test_an_action_ends_once_and_silence_is_a_failure(answers, statuses):
    events = []

    async def scene():
        game = Game(load_pack(str(TINY_PACK)), events.append)
        attempt = game.send(Call("follow"), 1)
        for status in answers:
            game.apply(GameAnswer(attempt.id, status))
        await asyncio.sleep(60)

    virtually(scene())
    assert [event.status for event in events[1:]] == statuses
