"""The lessons and the words that they explain, read from the files beside this one."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from bot.display.message import Layer
from bot.display.taps import Section
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import RuleChoice

Cue = Literal[
    "sensors", "deploy", "plot", "adjust", "over", "won", "several ships", "has groups",
    "unknown contact", "cloak", "enemy left", "found decoy", "found ship", "own decoy", "has a shot",
    "should turn", "steered", "changed", "change failed", "fired", "did damage", "was hit", "lost a row", "groups out",
    "salvo arrived", "salvo struck", "obeyed", "can steer", "moving",
]  # fmt: skip


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One idea. A word that its text explains is in bold, and what is in braces is filled in by `Situation`."""

    name: str
    text: str
    when: tuple[Cue, ...] = ()
    unless: tuple[Cue, ...] = ()
    turn: int | None = None
    after: str = ""
    """A step that was due in the window before."""
    order: str = ""
    """What its taps come to. It is due only if the learner can give that."""
    before_news: bool = False
    """It introduces something that the news will speak of."""
    again: bool = False
    """Otherwise it is shown once."""
    shows: tuple[Layer, ...] = ()
    has_inset: bool = False
    """Other pages have no room for the strip above the map, whose title only repeats their heading."""
    section: Section = ""
    """The page of the panel that has its control."""
    taps: tuple[str, ...] | None = None
    """What it asks to be tapped before Ready, which may be nothing. A window has only the first step that asks."""


class Syllabus(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    steps: tuple[Step, ...] = msgspec.field(name="step")
    button: str = ""
    needs_sensors: bool = False
    hides: tuple[Layer, ...] = ()
    """Until a step shows them."""
    never_shows: tuple[Layer, ...] = ("ids", "gap")
    """A gap would hide the ring or the fan that a step speaks of."""
    script: dict[str, str] = {}
    """The enemy's orders, by window. In any other it flies straight on."""

    def suits(self, rules: RuleChoice) -> bool:
        return rules.sensors or not self.needs_sensors


class Word(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    means: str
    written: str = ""
    """A pattern, where the word and its plural are not enough."""


def _text(name: str) -> str:
    return files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")


@cache
def syllabus(name: Lesson | Literal["practice"]) -> Syllabus:
    return msgspec.toml.decode(_text(name), type=Syllabus)


@cache
def glossary() -> dict[str, Word]:
    return msgspec.toml.decode(_text("words"), type=dict[str, Word])


def words_in(text: str) -> list[str]:
    """Those of the glossary."""
    patterns = {word: about.written or f"{word}s?" for word, about in glossary().items()}
    return [word for word, pattern in patterns.items() if re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE)]
