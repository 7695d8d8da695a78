"""The captain raises a shroud near the enemy, on a ship that could not fire anyway."""

from rules.captain.draft import OrderDraft
from rules.captain.hooks import CaptainHooks
from rules.features.shroud.orders import Shroud
from rules.pieces.ship import Ship

_UNDER_FIRE = 30


def _raise_shroud(draft: OrderDraft, ship: Ship) -> None:
    if draft.gap(ship) < _UNDER_FIRE and not ship.working("fc") and not ship.ready("plasma"):
        draft.attempt(Shroud(ship.id))


FEATURE = CaptainHooks(with_its_plot=_raise_shroud)
