"""A persona file. docs/personas.md describes the format."""

import random
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from companion.documents import Document, find_yaml, mistake, read_yaml
from companion.games.expressions import Sentence
from companion.games.pack import Phrase, Wordings, word


class Exchange(Document):
    player: Phrase
    reply: Phrase


class Lines(Document):
    """What it says, in any game, when neither the pack nor the model supplies the words."""

    accepted: Wordings = [Sentence("On it.")]
    done: Wordings = [Sentence("Done.")]
    refused: Wordings = [Sentence("I can't: {reason}.")]
    failed: Wordings = [Sentence("That didn't work: {reason}.")]
    stopped: Wordings = [Sentence("Okay, forget it.")]
    confirm: Wordings = [Sentence("Want me to {deed}?")]
    unknown: Wordings = [Sentence("I don't know right now.")]
    unsure: Wordings = [Sentence("I can't tell if that's possible right now.")]
    no_game: Wordings = [Sentence("I can't, there's no game connected.")]
    lost: Wordings = [Sentence("Sorry, say that again?")]

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        for name, wordings in self:
            blank = {"refused": "reason", "failed": "reason", "confirm": "deed"}.get(name)
            if not wordings or not all(wording.fill({blank: "?"} if blank else {}) for wording in wordings):
                raise mistake(f"needs wordings with no blanks{f' but {{{blank}}}' if blank else ''}", name)
        return self


class Persona(Document):
    name: str = Field(pattern=r"\w", max_length=40)
    backstory: str = ""
    manner: str = ""
    examples: list[Exchange] = []
    voice: str = "en_US-ljspeech-medium"
    speed: float = Field(1.1, ge=0.5, le=2)
    lines: Lines = Lines()


def line(wordings: list[Sentence], chance: random.Random, **blanks: str) -> str:
    """Word one of `Lines`, which can always be filled."""
    text = word(wordings, blanks, chance)
    assert text
    return text


def load_persona(name_or_path: str) -> Persona:
    return read_yaml(find_yaml(name_or_path, Path(__file__).with_name("shipped")), Persona)
