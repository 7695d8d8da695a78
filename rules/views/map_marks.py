"""Everything in a view, flattened into the marks that a map draws."""

from collections.abc import Callable, Iterable
from types import UnionType
from typing import NamedTuple

from msgspec.structs import replace

from rules.designs.design import Design
from rules.features import declared
from rules.pieces.ship import Ship
from rules.views.fact import BaseFact
from rules.views.facts import MapMark, MarkKind
from rules.views.view import Contact, View


class Facts(NamedTuple):
    """What a feature's `facts.py` declares."""

    kinds: UnionType | type[BaseFact]
    marks: Callable[[View], Iterable[MapMark]] = lambda _: ()
    """For the pieces that it has on the table."""
    traps: Callable[[View], Iterable[MapMark]] = lambda _: ()
    """Those of them that attack an enemy which comes near."""
    has_a_shot_in_flight: Callable[[View], bool] = lambda _: False
    stand_in: Callable[[View, Contact, Ship], None] = lambda *_: None
    """Gives the ship that stands for a contact whatever the contact shows of it."""


def traps_for(view: View, side: str) -> list[MapMark]:
    return [mark for feature in declared("facts", Facts) for mark in feature.traps(view) if mark.side != side]


def has_a_shot_in_flight(view: View) -> bool:
    return any(feature.has_a_shot_in_flight(view) for feature in declared("facts", Facts))


def hull_share(hull: int, design: Design) -> float:
    """As records hold it."""
    return round(hull / design.boxes, 2)


def _own_kind(ship: Ship) -> MarkKind:
    if ship.cloaked:
        return "cloaked"
    if ship.decoy:
        return "decoy"
    return "hulk" if ship.status == "hulk" else "ship"


def map_marks(view: View) -> list[MapMark]:
    """A ship's `size` is its class; a group's is its strength."""
    marks = []
    for ship in view.ships.values():
        if ship.on_table:
            health = None if ship.decoy else hull_share(ship.hull, ship.design)
            name = view.names.get(ship.id, ship.name)
            marks.append(MapMark(ship.id, ship.side, _own_kind(ship), ship.at, ship.heading, None, name, health))
    for contact in view.contacts.values():
        known = contact.known
        kind: MarkKind = "hulk" if known and known.status == "hulk" else contact.kind
        name, health = view.names.get(contact.id, ""), hull_share(known.hull, known.design) if known else None
        marks.append(MapMark(contact.id, contact.side, kind, contact.at, contact.heading, contact.size, name, health))
    for flight in view.flights.values():
        marks.append(MapMark(flight.id, flight.side, "group", flight.at, None, str(flight.fighters), flight.kind))
    marks += [MapMark(one.id, one.side, one.kind, one.at, one.heading) for one in view.markers.values()]
    marks += [mark for feature in declared("facts", Facts) for mark in feature.marks(view)]
    return [replace(mark, at=(round(mark.at[0], 2), round(mark.at[1], 2))) for mark in marks]
