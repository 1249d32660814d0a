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
    refused: Wordings = [Sentence("I can't: {reason}.")]
    failed: Wordings = [Sentence("That didn't work: {reason}.")]
    gave_up: Wordings = [Sentence("I couldn't {deed}: {reason}.")]
    stopped: Wordings = [Sentence("Okay, forget it.")]
    confirm: Wordings = [Sentence("Want me to {deed}?")]
    chose: Wordings = [Sentence("Going with {deed}.")]
    unable: Wordings = [Sentence("I can't do that right now.")]
    stuck: Wordings = [Sentence("I can't find a move that the game will take.")]
    unknown: Wordings = [Sentence("I don't know right now.")]
    unsure: Wordings = [Sentence("I can't tell if that's possible right now.")]
    no_game: Wordings = [Sentence("I can't, there's no game connected.")]
    you_said: Wordings = [Sentence("You told me: {memory}.")]
    i_remember: Wordings = [Sentence("I remember this: {memory}.")]
    forgot: Wordings = [Sentence("I don't remember that.")]
    lost: Wordings = [Sentence("Sorry, say that again?")]

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        for name, wordings in self:
            blanks = Lines.model_fields[name].default[0].blanks()
            if not wordings or not all(wording.fill(dict.fromkeys(blanks, "?")) for wording in wordings):
                raise mistake(f"needs wordings whose blanks are among: {', '.join(blanks) or 'none'}", name)
        return self


class Persona(Document):
    name: str = Field(pattern=r"\w", max_length=40)
    backstory: str = ""
    manner: str = ""
    examples: list[Exchange] = []
    voice: str = "en_US-ljspeech-medium"
    speed: float = Field(default=1.1, ge=0.5, le=2)
    lines: Lines = Lines()


def line(wordings: list[Sentence], chance: random.Random, **blanks: str) -> str:
    """Word one of `Lines`, which can always be filled."""
    text = word(wordings, blanks, chance)
    assert text
    return text


def load_persona(name_or_path: str) -> Persona:
    return read_yaml(find_yaml(name_or_path, Path(__file__).with_name("shipped")), Persona)
