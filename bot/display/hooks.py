"""What a feature can add to the display. Its file gives one `Feature`, and the rest asks `features()`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rules.designs.design import Design

if TYPE_CHECKING:
    from bot.display.text.templates import Sentences


class SystemWords(NamedTuple):
    blurb: str
    size: str = "class"
    """What its number counts."""
    variants: Mapping[str, str] = {}
    """Those that are not shown as they are written."""


class ShelfWords(NamedTuple):
    title: str
    about: str


@dataclass(frozen=True)
class Feature:
    sentences: "Sentences" = field(default_factory=dict)

    # The designer
    systems: Mapping[str, SystemWords] = field(default_factory=dict)
    shelves: Mapping[str, ShelfWords] = field(default_factory=dict)
    shortcomings: Callable[[Design, bool, bool], list[str] | None] = lambda *_: None
    """In place of the usual advice on a design, given whether it is unarmed and whether it cannot aim."""


@cache
def features() -> tuple[Feature, ...]:
    """Loaded on first use, since they are written with the words and menus that ask for them."""
    from bot.display.features import FEATURES

    return FEATURES
