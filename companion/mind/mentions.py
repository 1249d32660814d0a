"""Finding an argument's values in the player's words, even where Whisper has split or misspelt them."""

from collections.abc import Mapping

from rapidfuzz import fuzz

from companion.games.game import Game
from companion.mind.prompts import plain

_LONGEST_NAME_WORDS = 4
_CLOSE_ENOUGH = 82  # "wear house" is the warehouse, and "farmhouse" is not


def mentioned_values(game: Game, argument: str, words: str) -> list[str]:
    return mentioned(game.pack.arguments[argument].choices(game.state), words)


def mentioned(choices: Mapping[str, list[str]], words: str) -> list[str]:
    """Return the values that are named, by their own names or their other words, in the order spoken."""
    spellings = {_squeezed(name): value for value, others in choices.items() for name in (*others, value)}
    spoken = plain(words).split()
    found: list[str] = []
    runs: list[str] = []
    start = 0
    while start < len(spoken):
        for end in range(min(start + _LONGEST_NAME_WORDS, len(spoken)), start, -1):  # "north bridge" before "bridge"
            runs.append(run := _squeezed("".join(spoken[start:end])))
            if run in spellings:
                found.append(spellings[run])
                break
        start = end
    if not found:
        likeness = [(fuzz.ratio(run, _squeezed(value)), value) for run in runs for value in choices]
        score, value = max(likeness, default=(0, ""))
        return [value] if score >= _CLOSE_ENOUGH else []
    return list(dict.fromkeys(found))


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")
