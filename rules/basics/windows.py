"""T1: the windows in which players decide."""

from typing import Literal

Window = Literal["deploy", "plot", "fire1", "adjust", "fire2", "repair"]

TURN: tuple[Window, ...] = ("plot", "fire1", "adjust", "fire2", "repair")
WINDOWS: tuple[Window, ...] = ("deploy", *TURN)
MOVING: tuple[Window, ...] = ("plot", "adjust")
MID_TURN: tuple[Window, ...] = ("fire1", "adjust")
"""Those that are open between the two half-moves."""
FIRING: tuple[Window, ...] = ("fire1", "fire2")


def second_half(window: Window) -> bool:
    return window in ("adjust", "fire2", "repair")


def next_fire(window: Window) -> Window:
    """The fire window of this half-turn."""
    return "fire2" if second_half(window) else "fire1"
