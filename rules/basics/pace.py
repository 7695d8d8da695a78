"""Which windows wait for people. The others run on the orders written so far, and then on doctrine."""

from typing import Literal

from rules.basics.windows import Window

Pace = Literal["half", "turn", "full"]
"""The two moves of a turn; only its plot; or every window in which there may be something to decide."""


def has_more_windows(window: Window, pace: Pace) -> bool:
    """Whether a player may be asked again before the next turn."""
    return window in {"half": ("plot", "fire1"), "turn": (), "full": ("plot", "fire1", "adjust", "fire2")}[pace]
