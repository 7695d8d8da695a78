"""A ship to stand for a contact, as far as the viewer knows it."""

from functools import cache

from msgspec.structs import asdict

from rules.designs.design import Design
from rules.designs.notation import read_systems
from rules.features import declared
from rules.mechanics.sensors import LARGEST, SIZES
from rules.pieces.motion import Motion
from rules.pieces.setup import new_decoy
from rules.pieces.ship import Ship, Standing, Stores
from rules.views.map_marks import Facts
from rules.views.view import Contact, View

ASSUMED_THRUST = 8
"""For an unidentified contact, with an advanced drive. No stock machine has more."""


def apparent_mass(contact: Contact) -> int:
    if contact.known:
        return contact.known.design.mass
    return (SIZES | {LARGEST: 220}).get(contact.size or "", 50)


@cache
def _unidentified(mass: int, jammed: bool) -> Design:
    """It shows as the contact does, and has basic sensors."""
    systems = read_systems(["fc", "ftl", "ecm"] if jammed else ["fc", "ftl"])
    return Design("", mass, mass, ASSUMED_THRUST, advanced=True, systems=systems)


def stand_in(view: View, contact: Contact) -> Ship:
    """Its stores are secret, so none is spent; and what is not identified is as agile as it could be."""
    if contact.known:
        stores = Stores(dict.fromkeys(contact.known.design.full_loads, 1))
        ship = Ship(**asdict(contact.known.copy()), id=contact.id, side=contact.side, stores=stores)
    else:
        ship = new_decoy(contact.id, contact.side, 1, view.field)
    if contact.kind not in ("ship", "decoy"):
        ship.design, ship.decoy = _unidentified(apparent_mass(contact), not contact.size), False
        ship.cloak.turns = int(not contact.targetable)
    ship.motion, ship.trail = contact.motion or Motion(contact.at), contact.trail
    ship.standing = Standing(auto_defend=False)
    for feature in declared("facts", Facts):
        feature.stand_in(view, contact, ship)
    return ship
