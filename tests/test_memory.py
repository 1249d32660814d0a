import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import companion
from fakes import FakeEmbedder

from companion.errors import CompanionError
from companion.memory.index import Chroma
from companion.memory.store import Memory, Store

embed = FakeEmbedder().embed
TEXTS = ["my dog is Biscuit", "I live in Oslo", "I play chess"]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.add([Memory(id=text, text=text) for text in TEXTS], embed(TEXTS))
        yield store


def nearest(index, store, text):
    numbers = index.nearest(embed([text])[0], 1)
    return store.fetch(numbers)[numbers[0]][0].text


def test_the_index_follows_what_another_process_adds_and_forgets(store):
    with closing(Chroma(store)) as index, closing(Store(store.folder)) as other:
        assert nearest(index, store, "dog") == TEXTS[0]
        other.add([Memory(text="dog dog")], embed(["dog dog"]))
        assert nearest(index, store, "dog") == "dog dog"
        other.forget([TEXTS[2]])
        assert len(index.nearest(embed(["chess"])[0], 10)) == 3


@pytest.mark.parametrize("damage", ["delete", "truncate"])
def test_a_damaged_index_is_rebuilt(store, damage):
    with closing(Chroma(store)) as index:
        nearest(index, store, "dog")
    if damage == "delete":
        shutil.rmtree(store.folder / "index")
    for file in store.folder.glob("index/**/*.*"):
        file.write_bytes(file.read_bytes()[:100])
    with closing(Chroma(store)) as index:
        assert nearest(index, store, "Oslo") == TEXTS[1]


def test_a_query_is_only_words(store):
    assert list(store.matching('chess" OR * NEAR( -', 5)) == [3]
    assert store.matching("?!", 5) == {}


def test_a_newer_format_is_refused_untouched(store):
    file = store.folder / "memory.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(CompanionError, match="newer companion"):
        Store(store.folder)
    assert file.read_bytes() == before


def test_the_commands_add_find_and_erase(tmp_path):
    def memory(*arguments):
        result = companion("memory", *arguments, "--memory", tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout

    memory("add", "I keep a tortoise named Quixote.")
    memory("add", "I work nights at a bakery.")
    assert "tortoise" in json.loads(memory("search", "what pet do I have", "--json"))[0]["text"]
    memory("forget", "--matching", "TORTOISE", "--yes")
    assert [row.split("  ")[-1] for row in memory("list").splitlines()] == ["I work nights at a bakery."]
    assert not any(b"quixot" in file.read_bytes().lower() for file in tmp_path.rglob("*") if file.is_file())
