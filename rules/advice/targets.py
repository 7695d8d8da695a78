"""Which contact a ship's doctrine prefers."""

from collections.abc import Iterable, Sequence

from rules.basics.geometry import Point, distance
from rules.mechanics.sensors import LARGEST, SIZES
from rules.orders.families import Order
from rules.orders.families.doctrine import truces_after
from rules.views.view import Contact, View


def apparent_mass(contact: Contact) -> int:
    if contact.known:
        return contact.known.design.mass
    return (SIZES | {LARGEST: 220}).get(contact.size or "", 50)


def toughness(contact: Contact) -> float:
    return contact.known.hull + sum(contact.known.armour) if contact.known else apparent_mass(contact) * 0.6


Rank = tuple[float, ...]
"""The least is preferred."""


def rank(contact: Contact, preferences: Sequence[str], seen_from: Point) -> Rank:
    measures = {
        "weakest": toughness(contact),
        "nearest": distance(seen_from, contact.at),
        "largest": -apparent_mass(contact),
    }
    return tuple(measures.get(wanted, float(wanted != contact.id)) for wanted in preferences)


def favourite(contacts: Iterable[Contact], preferences: Sequence[str], seen_from: Point) -> list[Contact]:
    """In the order preferred, and then the nearest first."""
    return sorted(contacts, key=lambda contact: rank(contact, (*preferences, "nearest"), seen_from))


def enemies_of(view: View, orders: Sequence[Order] = ()) -> list[Contact]:
    truces = truces_after(view.truces, orders)
    return [contact for contact in view.contacts.values() if contact.may_be_live and contact.side not in truces]
