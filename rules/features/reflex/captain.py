"""The captain raises a reflex field near the enemy, on a ship that could not fire anyway."""

from rules.basics.geometry import within
from rules.captain.draft import OrderDraft
from rules.captain.hooks import CaptainHooks
from rules.features.reflex.orders import Reflex

_UNDER_FIRE = 30


def _raise_fields(draft: OrderDraft) -> None:
    for ship in draft.view.fleet if draft.view.window == "plot" else ():
        toothless = not ship.working("fc") and not ship.working("wave")
        if ship.working("reflex") and toothless and within(draft.gap(ship), _UNDER_FIRE):
            draft.attempt(Reflex(ship.id))


FEATURE = CaptainHooks(after_moves=_raise_fields)
