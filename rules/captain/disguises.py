"""Cloaks, decoys and shrouds; and flying a decoy or a weasel no better than the ship that it passes for."""

from msgspec.structs import replace

from rules.captain.draft import OrderDraft
from rules.features.cloaks.orders import Cloak
from rules.features.shroud.orders import Shroud
from rules.orders.families.decoys import ReleaseDecoy
from rules.pieces.motion import Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

_CLOAK_RANGE = (26, 70)
_DECOY_RANGE = (38, 80)


def in_character(view: View, ship: Ship) -> Ship:
    """The ship, with no more thrust than the side's true ships of the size that it shows."""
    look = view.looks[ship.id]
    pretending = ship.decoy or (ship.working("weasel") and len(look.identified_by) < len(view.sides) - 1)
    honest = [other for other in view.fleet if not other.decoy and not other.working("weasel") and other.thrust]
    twins = [other for other in honest if view.looks[other.id].size == look.size]
    if not pretending or not (models := twins or honest):
        return ship
    thrust = min(ship.thrust, max(model.thrust for model in models))
    return replace(
        ship,
        design=replace(ship.design, thrust=thrust, advanced=False),
        down=[name for name in ship.down if name != "drive"],
        stores=replace(ship.stores, decoy_cef=None),
    )


def disguise(draft: OrderDraft, ship: Ship, gap: float, plot: Manoeuvre) -> None:
    view = draft.view
    late = view.field.turns is not None and view.turn >= view.field.turns - 2
    if _CLOAK_RANGE[0] < gap < _CLOAK_RANGE[1] and not late and not view.looks[ship.id].identified_by:
        draft.attempt(Cloak(ship.id, 2 if gap > 45 else 1))
    if _DECOY_RANGE[0] < gap < _DECOY_RANGE[1]:
        # Moves that the ship itself might have made.
        plots = [
            one for one in view.movement.plots(ship, ship.motion) if one != plot and abs(one.accel - plot.accel) <= 1
        ]
        for decoy in ship.ready("decoy") if plots else ():
            draft.attempt(ReleaseDecoy(ship.id, decoy.id, plots[int(len(plots) * draft.draw(ship.id, decoy.id))]))
    if gap < 30 and not ship.working("fc") and not ship.ready("plasma"):
        draft.attempt(Shroud(ship.id))
