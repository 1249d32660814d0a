"""A game pack: everything that the companion knows about one game, as one YAML file."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from companion.documents import Document, find_yaml, mistake, read_yaml
from companion.games.adapters import ADAPTERS
from companion.games.expressions import Expression, Sentence
from companion.games.state import State

SHIPPED = Path(__file__).with_name("packs")

Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Wordings = Annotated[list[Sentence], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


def word(wordings: Iterable[Sentence], names: State, chance: random.Random) -> str | None:
    """Pick one of the wordings whose values are all known."""
    known = [text for wording in wordings if (text := wording.fill(names))]
    return chance.choice(known) if known else None


class Argument(Document):
    ask: str
    options: dict[Phrase, list[Phrase]] = {}  # each value, with other words for it
    options_from: Expression | None = None

    def choices(self, state: State) -> dict[str, list[str]]:
        live = self.options_from and self.options_from.value(state)
        names = [name for name in live if isinstance(name, str)] if isinstance(live, list) else []
        return {name: [] for name in names} | self.options


class Case(Document):
    when: Expression | None = None
    say: Wordings


class Need(Document):
    that: Expression
    otherwise: Wordings


class Tool(Document):
    does: str
    examples: list[Phrase] = []
    args: list[Name] = []
    needs: list[Need] = []
    confirm: Wordings = []
    accepted: Wordings = []
    done: Wordings = []
    done_when: Expression | None = None
    within: float = Field(default=60, gt=0)
    instead: list[Name] = []
    alongside: bool = False

    @property
    def finite(self) -> bool:
        """Whether the next step of a plan waits for this one to end."""
        return bool(self.done_when or self.done)


class Fact(Document):
    examples: list[Phrase] = Field(min_length=1)
    args: list[Name] = []
    answers: list[Case] = Field(min_length=1)

    def answer(self, names: State, chance: random.Random) -> str | None:
        """Word the first case that holds and whose values are known."""
        holding = (case for case in self.answers if not case.when or case.when.value(names))
        return next(filter(None, (word(case.say, names, chance) for case in holding)), None)


class Callout(Case):
    otherwise: Wordings = []  # for when a value in each of `say` is unknown
    event: str | None = None
    clear_when: Expression | None = None
    priority: Literal["danger", "news"] = "news"
    cooldown: float = Field(default=10, ge=0)

    @model_validator(mode="after")
    def _has_a_trigger(self) -> Self:
        if not self.when and not self.event:
            raise ValueError("needs `when` or `event`")
        return self


class Skill(Document):
    text: str = Field(max_length=250)
    examples: list[Phrase] = Field(min_length=1)


class WorkedExample(Document):
    given: Phrase  # the player's words, or what the game said of the last call
    calls: list[Phrase]


class Pack(Document):
    about: str
    adapter: str | None = None
    vocabulary: list[Phrase] = Field(default=[], max_length=40)
    arguments: dict[Name, Argument] = {}
    tools: dict[Name, Tool] = {}
    stop: Name | None = None
    answers_within: float = Field(default=5, gt=0)
    orders_end_on: list[str] = []
    other_orders: list[Phrase] = []
    worked_examples: list[WorkedExample] = []
    facts: dict[Name, Fact] = {}
    skills: dict[Name, Skill] = {}
    remarks: list[Phrase] = []
    questions: list[Phrase] = []
    recollections: list[Phrase] = []
    callouts: dict[Name, Callout] = {}
    callouts_per_minute: int | None = Field(default=None, ge=2)
    moments: dict[Name, Callout] = {}

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        def check(names: Iterable[str], section: str, *keys: str | int) -> None:
            for name in names:
                if name not in getattr(self, section):
                    raise mistake(f"'{name}' is not under `{section}`", *keys)

        for name, tool in self.tools.items():
            check(tool.args, "arguments", "tools", name, "args")
            check(tool.instead, "tools", "tools", name, "instead")
            if any(set(self.tools[other].args) - set(tool.args) for other in tool.instead):
                raise mistake("these tools may take only arguments that this one has", "tools", name, "instead")
        for name, fact in self.facts.items():
            check(fact.args, "arguments", "facts", name, "args")
        for number, example in enumerate(self.worked_examples):
            check([call.partition("(")[0] for call in example.calls], "tools", "worked_examples", number, "calls")
        check([self.stop] if self.stop else [], "tools", "stop")
        if self.adapter not in (None, *ADAPTERS):
            raise mistake(f"must be one of {', '.join(ADAPTERS)}", "adapter")
        if self.stop and self.tools[self.stop].args:
            raise mistake("must be a tool without arguments", "stop")
        return self


def load_pack(name_or_path: str) -> Pack:
    return read_yaml(find_yaml(name_or_path, SHIPPED), Pack)
