"""The `game` commands."""

import json
import re
import signal
import subprocess

from conftest import TINY_PACK, TOKEN, command, companion, write_feed
from websockets.sync.client import connect

from companion.games.feed import read_feed
from companion.games.pack import SHIPPED, load_pack


def test_every_shipped_pack_loads_and_is_listed():
    listed = [row.split()[0] for row in companion("game", "list").stdout.splitlines()]
    assert listed == sorted(file.stem for file in SHIPPED.iterdir())


def test_a_new_pack_works_and_overwrites_nothing(tmp_path, fitted, stage):
    pack = tmp_path / "dungeon.yaml"
    assert companion("game", "new", tmp_path / "dungeon").stdout == f"{pack}\n"
    assert companion("game", "new", pack).returncode == 2
    stage.pack, _, stage.knowledge = fitted(str(pack))
    state = {"state": {"rooms": ["cellar"], "ally": {"potions": 2}}}
    stage.play(state, {"say": "go to the cellar"}, {"say": "any potions left"}, {"state": {"monsters": 1}})
    assert stage.said == ["Off to the cellar.", "I have 2 potions.", "Look out, 1 monster!"]


def test_check_names_a_phrase_that_is_under_the_wrong_tool(tmp_path):
    pack = tmp_path / "pack.yaml"
    pack.write_text(TINY_PACK.read_text().replace("[follow me,", "[dig a deep tunnel, follow me,"))
    result = companion("game", "check", pack, "--model", "smollm2-135m")
    assert '"dig a deep tunnel" is tool:follow, and was taken for tool:dig' in result.stdout, result.stderr
    assert 50 < int(re.search(r"accuracy: (\d+)%", result.stdout)[1]) < 100


def test_a_recording_is_a_feed_and_holds_no_token(tmp_path):
    feed = tmp_path / "feed.jsonl"
    start = command("game", "record", feed, "--port", 0, "--token", TOKEN)
    with subprocess.Popen(start, stderr=subprocess.PIPE, text=True) as recorder:
        with connect(recorder.stderr.readline().split()[-1], proxy=None) as game:
            for message in (
                {"state": {"a": 1, "b": {"c": 2}}},
                {"state": {"b": {"c": None}}},
                {"event": "won"},
                "sync",
            ):
                game.send(json.dumps(message))
            game.recv()
        recorder.send_signal(signal.SIGINT)
    assert recorder.returncode == 0
    lines = list(read_feed(feed, load_pack("squad")).lines.values())
    assert [line.state or line.event for line in lines[:3]] == [{"a": 1, "b": {"c": 2}}, {"b": {"c": None}}, "won"]
    assert TOKEN not in feed.read_text()


def test_convert_prints_a_feed_or_names_the_bad_line(tmp_path):
    game = {"name": "de_nuke", "phase": "warmup"}
    posts = [{"t": 1.5, "body": {"map": game, "auth": {"token": TOKEN}}}, {"t": 2, "body": {"map": 7}}]
    result = companion("game", "convert", "cs2", write_feed(tmp_path / "posts.jsonl", posts[0]))
    assert (json.loads(result.stdout)["t"], json.loads(result.stdout)["state"]["match"]["map"]) == (1.5, "Nuke")
    assert TOKEN not in result.stdout
    result = companion("game", "convert", "cs2", write_feed(tmp_path / "posts.jsonl", *posts))
    assert (result.returncode, result.stdout, "line 2: map" in result.stderr) == (2, "", True)
