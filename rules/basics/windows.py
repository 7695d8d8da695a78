"""T1: the windows in which players decide, which of them wait, and the moments that they make."""

from typing import Literal, get_args

import msgspec

Window = Literal["deploy", "plot", "fire1", "adjust", "fire2", "fire", "repair"]

WINDOWS: tuple[Window, ...] = get_args(Window)
"""Those of every rule set. A battle has only its own set's."""
MOVING: tuple[Window, ...] = ("plot", "adjust")
MID_TURN: tuple[Window, ...] = ("fire1", "adjust")
"""Those that are open between the two half-moves."""
LAST_FIRE: tuple[Window, ...] = ("fire2", "fire")
"""Those that open once the turn's move is over."""
FIRING: tuple[Window, ...] = ("fire1", *LAST_FIRE)


def second_half(window: Window) -> bool:
    return window in ("adjust", "fire2", "repair")


Pace = Literal["half", "turn", "full"]
"""Every move of a turn; only its plot; or every window in which there may be something to decide."""

WAITING: dict[Pace, tuple[Window, ...]] = {"half": MOVING, "turn": ("plot",), "full": WINDOWS}

Cause = Literal["victory", "points", "agreed", "closed"]
"""Why a battle ended: the others are beaten, the turn limit, a draw by agreement, or called off."""


class Moment(msgspec.Struct, frozen=True, omit_defaults=True):
    """One window of one battle: `3.fire1`, or `deploy.red`."""

    turn: int
    window: Window
    deploying: str | None = None

    def __str__(self) -> str:
        return f"deploy.{self.deploying}" if self.window == "deploy" else f"{self.turn}.{self.window}"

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
"""Whatever a resolution resolves. The text of each is stored: it starts every dice key, and stands in buttons."""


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
