"""Flying a decoy or a weasel no better than the ship that it passes for."""

from msgspec.structs import replace

from rules.pieces.ship import Ship
from rules.views.view import View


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
