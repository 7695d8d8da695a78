from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.basics.reasons import Reason
from rules.features import declared
from rules.orders.listing import Order
from rules.pieces.ship import Ship
from rules.views.listing import Fact


class AdviceHooks(NamedTuple):
    """What a feature's `advice.py` declares."""

    silence: Callable[[Ship, Sequence[Order]], Reason | None] = lambda *_: None
    """Why that ship's guns will not fire, where there is more to say than what hinders them."""
    throws_away: Callable[[Fact], str | None] = lambda _: None
    """The ship that this forecast fact shows may be lost by its own orders."""


def advice_hooks() -> tuple[AdviceHooks, ...]:
    return declared("advice", AdviceHooks)
