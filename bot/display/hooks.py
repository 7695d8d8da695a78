"""What a feature can add to the display. Its file gives one `Feature`, and the rest asks `features()`."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.display.text.templates import Sentences


@dataclass(frozen=True)
class Feature:
    sentences: "Sentences" = field(default_factory=dict)


@cache
def features() -> tuple[Feature, ...]:
    """Loaded on first use, since they are written with the words and menus that ask for them."""
    from bot.display.features import FEATURES

    return FEATURES
