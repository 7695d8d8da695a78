"""The computer's players, loaded on first use: they bring NumPy, which only a worker should pay for."""

from rules.captain.skill import Difficulty
from rules.views.view import View


def advise(view: View, secret: bytes) -> tuple[str, str]:
    """The orders, and the reason for them."""
    from rules.captain import commanders

    return commanders.advise(view, secret)


def captain(view: View, secret: bytes, difficulty: Difficulty) -> str:
    from rules.captain import commanders

    return commanders.captain(view, secret, difficulty)


def drifter(view: View, secret: bytes) -> str:
    from rules.captain import commanders

    return commanders.drifter(view, secret)
