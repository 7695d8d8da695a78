"""The captain raises a reflex field near the enemy, on a ship that could not fire anyway."""

from rules.basics.geometry import within
from rules.captain.draft import OrderDraft
from rules.captain.firepower import armament_of
from rules.captain.hooks import CaptainHooks
from rules.features.reflex.orders import Reflex

_UNDER_FIRE = 30


def _raise_fields(draft: OrderDraft) -> None:
    for ship in draft.view.fleet if draft.view.window == "plot" else ():
        cannot_aim = ship.working("reflex") and not ship.working("fc")
        if cannot_aim and not armament_of(ship).mounts and within(draft.gap(ship), _UNDER_FIRE):
            draft.attempt(Reflex(ship.id))


FEATURE = CaptainHooks(after_moves=_raise_fields)
