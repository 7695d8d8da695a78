"""Releasing decoys, and flying a decoy or a weasel no better than the ship that it passes for."""

from msgspec.structs import replace

from rules.captain.draft import OrderDraft
from rules.orders.families.ordnance import ReleaseDecoy
from rules.pieces.motion import Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

_DECOY_RANGE = (38, 80)


def in_character(view: View, ship: Ship) -> Ship:
    """The ship, with no more thrust than the side's true ships of the size that it shows."""
    look = view.looks[ship.id]
    pretending = ship.decoy or (ship.working("weasel") and len(look.identified_by) < len(view.sides) - 1)
    honest = [other for other in view.fleet if not other.decoy and not other.working("weasel") and other.thrust]
    twins = [other for other in honest if view.looks[other.id].size == look.size]
    if not (pretending and honest):
        return ship
    thrust = min(ship.thrust, max(model.thrust for model in twins or honest))
    return replace(
        ship,
        design=replace(ship.design, thrust=thrust, advanced=False),
        down=[name for name in ship.down if name != "drive"],
        stores=replace(ship.stores, decoy_cef=None),
    )


def release_decoys(draft: OrderDraft, ship: Ship, plot: Manoeuvre) -> None:
    """Each with a move that the ship itself might have made."""
    if not (ship.ready("decoy") and _DECOY_RANGE[0] < draft.gap(ship) < _DECOY_RANGE[1]):
        return
    legal = draft.view.movement.plots(ship, ship.motion)
    plots = [one for one in legal if one != plot and abs(one.accel - plot.accel) <= 1]
    for decoy in ship.ready("decoy") if plots else ():
        drawn = int(len(plots) * draft.draw(ship.id, decoy.id))
        draft.attempt(ReleaseDecoy(ship.id, decoy.id, plots[drawn]))
