"""`companion memory`. These commands touch only SQLite, so they are safe while `talk` runs."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli import options

if TYPE_CHECKING:
    from companion.engines.protocols import Embedder
    from companion.memory.store import Memory, Store

app = typer.Typer(help="See, add to and erase what the companion remembers.", no_args_is_help=True)


def _open(persona: str, memory: Path | None) -> "closing[Store]":
    from companion.home import home
    from companion.memory.store import Store, folder_for
    from companion.persona.schema import load_persona

    return closing(Store(folder_for(memory or home() / "memory", load_persona(persona).name)))


def _embedder() -> "Embedder":
    from companion.engines.catalog import locate
    from companion.engines.minilm import MiniLM

    return MiniLM(locate("embedder", "embedder"))


def _row(memory: "Memory") -> str:
    return f"{memory.id}  {memory.time:%Y-%m-%d}  {' '.join(memory.text.split())}"


@app.command("list")
def list_memories(
    persona: options.PersonaOption = options.DEFAULT_PERSONA, memory: options.MemoryOption = None
) -> None:
    """Print every memory, oldest first."""
    with _open(persona, memory) as store:
        for each in store.everything():
            print(_row(each))


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="With -, one query per line of standard input.")],
    limit: Annotated[int, typer.Option(min=1, max=1000)] = 10,
    as_json: options.JsonOption = False,
    persona: options.PersonaOption = options.DEFAULT_PERSONA,
    memory: options.MemoryOption = None,
) -> None:
    """Rank memories as a turn would, without its cut-off."""
    from companion.memory.index import Scan
    from companion.memory.recall import rank

    embedder = _embedder()
    with _open(persona, memory) as store:
        index = Scan(store)
        for text in sys.stdin if query == "-" else [query]:
            found = rank(store, index, text, embedder.embed([text])[0], limit)
            if as_json:
                rows = [{"id": each.memory.id, "text": each.memory.text, "score": each.score} for each in found]
                print(json.dumps(rows), flush=True)
            else:
                for each in found:
                    print(f"{each.score:.2f}  {_row(each.memory)}")


@app.command()
def add(
    text: Annotated[str, typer.Argument(help='As you would say it: "My dog is called Biscuit."')],
    persona: options.PersonaOption = options.DEFAULT_PERSONA,
    memory: options.MemoryOption = None,
) -> None:
    """Tell it something, and print the new memory's id."""
    from companion.errors import BadInputError
    from companion.limits import checked_words
    from companion.memory.store import PLAYER, Memory

    try:
        new = Memory(text=checked_words(text), speaker=PLAYER)
    except ValueError as error:
        raise BadInputError(f"TEXT: {error}") from error
    with _open(persona, memory) as store:
        store.add([new], _embedder().embed([new.text]))
    print(new.id)


@app.command()
def forget(
    matching: Annotated[str, typer.Option(metavar="TEXT", help="Erase the memories that hold this text, in any case.")],
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    persona: options.PersonaOption = options.DEFAULT_PERSONA,
    memory: options.MemoryOption = None,
) -> None:
    """Erase memories for good."""
    from companion.errors import BadInputError
    from companion.memory.index import discard_index

    if not matching.strip():
        raise BadInputError("--matching: give some text, as none would match every memory")
    with _open(persona, memory) as store:
        doomed = [each for each in store.everything() if matching.casefold() in each.text.casefold()]
        for each in doomed:
            print(_row(each))
        if doomed:
            if not yes:
                typer.confirm(f"Forget these {len(doomed)}?", abort=True, err=True)
            store.forget([each.id for each in doomed])
            discard_index(store)
    print(f"Forgot {len(doomed)}.", file=sys.stderr)
