"""Everywhere that a contact could be after the next half-move, from what the viewer knows of it."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import Point
from rules.basics.windows import MID_TURN
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.stand_ins import stand_in
from rules.views.view import Contact, View

_BEFORE_REPAIRS = ("fire2", "repair")


class Whereabouts(NamedTuple):
    places: tuple[Point, ...]
    thrust: int
    """0 for a ship that cannot be steered."""
    if_repaired: bool
    """Whether that counts on what the end of the turn might restore."""


def _repaired(ship: Ship) -> Ship:
    return replace(ship, down=list(ship.wrecked), crew=ship.crew or [ship.design.boxes])


def _usable_thrust(ship: Ship) -> int:
    return ship.thrust if ship.in_control else 0


def whereabouts(view: View, contact: Contact) -> Whereabouts | None:
    """None for a cloaked ship, whose course is not known."""
    if not contact.motion:
        return None
    now = stand_in(view, contact)
    ship = _repaired(now) if view.window in _BEFORE_REPAIRS else now
    movement, thrust = view.movement, _usable_thrust(ship)
    if view.window in MID_TURN:
        # Its plot is secret, was made before any damage in this turn, and is flown whatever has happened since.
        steers = ship.may(Act.CHANGE_COURSE)
        ends = movement.possible_second_halves(replace(ship, down=list[str]()), ship if steers else None)
        places = [end.at for end in ends]
    elif ship.in_control:
        places = movement.possible_first_halves(ship)
    else:
        places = [movement.whole_move(ship.motion, STEADY)[0].at]
    return Whereabouts(tuple(sorted(set(places))), thrust, thrust > _usable_thrust(now))
