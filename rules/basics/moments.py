"""When something happens. The text of each is stored: it starts every dice key, and stands in records and buttons."""

from typing import Literal

import msgspec

from rules.basics.windows import WINDOWS, Window, second_half

Cause = Literal["victory", "points", "agreed", "closed"]
"""Why a battle ended: the others are beaten, the turn limit, a draw by agreement, or called off."""


class Moment(msgspec.Struct, frozen=True, omit_defaults=True):
    """One window of one battle: `3.fire1`, or `deploy.red`."""

    turn: int
    window: Window
    deploying: str | None = None

    def __str__(self) -> str:
        return f"deploy.{self.deploying}" if self.window == "deploy" else f"{self.turn}.{self.window}"

    @property
    def half_turn(self) -> int:
        """Counted from 1 over the whole battle."""
        return 2 * self.turn - 1 + second_half(self.window)

    def sequence(self) -> tuple[int, int]:
        """Sorts moments in time."""
        return self.turn, WINDOWS.index(self.window)


class Opening(msgspec.Struct, frozen=True):
    def __str__(self) -> str:
        return "setup"


class Concession(msgspec.Struct, frozen=True):
    side: str

    def __str__(self) -> str:
        return f"concede.{self.side}"


class Stoppage(msgspec.Struct, frozen=True):
    cause: Cause

    def __str__(self) -> str:
        return f"stop.{self.cause}"


Occasion = Opening | Moment | Concession | Stoppage
"""Whatever a resolution resolves."""


def read_moment(key: str) -> Moment:
    """The reverse of `str`. Raises ValueError for any other text."""
    head, _, tail = key.partition(".")
    if head == "deploy":
        return Moment(1, "deploy", tail)
    return msgspec.convert({"turn": int(head), "window": tail}, Moment)


def read_occasion(key: str) -> Occasion:
    match key.split(".", 1):
        case ["setup"]:
            return Opening()
        case ["concede", side]:
            return Concession(side)
        case ["stop", cause]:
            return msgspec.convert({"cause": cause}, Stoppage)
    return read_moment(key)
