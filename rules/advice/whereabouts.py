"""Everywhere that a contact could be after the next half-move, from what the viewer knows of it."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from rules.basics.geometry import Point
from rules.basics.windows import MID_TURN
from rules.designs.catalogue import CATALOGUE
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Motion
from rules.pieces.setup import decoy_design
from rules.pieces.ship import DECOY_CEF, Ship, Stores
from rules.views.view import Contact, View

ASSUMED_THRUST = 8
"""For an unidentified contact, with an advanced drive. Of the stock designs, only bioships can have more."""
_BEFORE_REPAIRS = ("fire2", "repair")


class Whereabouts(NamedTuple):
    places: tuple[Point, ...]
    thrust: int
    """0 for a ship that cannot be steered."""
    if_repaired: bool
    """Whether that counts on what the end of the turn might restore."""


def stand_in(contact: Contact) -> Ship | None:
    """An identified ship as far as it is known. Its stores are secret, so none is spent."""
    if not contact.known or not contact.motion:
        return None
    shots = {system.id: 1 for system in contact.known.design.systems if CATALOGUE[system.kind].shots}
    known = asdict(contact.known.copy())
    return Ship(**known, id=contact.id, side=contact.side, motion=contact.motion, stores=Stores(shots))


def _nimblest(view: View, contact: Contact, motion: Motion) -> Ship:
    """The most agile thing that a decoy or an unidentified contact is taken to be."""
    ship = Ship(design=decoy_design(1), armour=[], crew=[1], id=contact.id, side=contact.side, motion=motion)
    if "decoy_endurance" in view.field.options:
        ship.stores.decoy_cef = DECOY_CEF
    if contact.kind != "decoy":
        ship.design = replace(ship.design, thrust=ASSUMED_THRUST, advanced=True)
    return ship


def _repaired(ship: Ship) -> Ship:
    return replace(ship, down=list(ship.wrecked), crew=ship.crew or [ship.design.boxes])


def _usable_thrust(ship: Ship) -> int:
    return ship.thrust if ship.in_control else 0


def whereabouts(view: View, contact: Contact) -> Whereabouts | None:
    """None for a cloaked ship, whose course is not known."""
    if not contact.motion:
        return None
    now = stand_in(contact) or _nimblest(view, contact, contact.motion)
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
