"""Each changes a match, and notes which writer is to say so. None holds a word of wording."""

from collections.abc import Callable
from typing import Protocol

from bot.matches.model.change import Change

Action = Callable[[Change], None]


class UserAction(Protocol):
    def __call__(self, change: Change, /, user: int) -> None: ...
