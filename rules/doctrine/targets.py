from collections.abc import Callable, Sequence

from rules.basics.geometry import Point, distance
from rules.orders.families.doctrine import truces_after
from rules.orders.listing import Order
from rules.views.stand_ins import apparent_mass
from rules.views.view import Contact, View

Rank = tuple[float, ...]
"""The least is preferred."""


def toughness(contact: Contact) -> float:
    return contact.known.hull + sum(contact.known.armour) if contact.known else apparent_mass(contact) * 0.6


_MEASURES: dict[str, Callable[[Contact, Point], float]] = {
    "weakest": lambda contact, _: toughness(contact),
    "nearest": lambda contact, seen_from: distance(seen_from, contact.at),
    "largest": lambda contact, _: -apparent_mass(contact),
}


def rank_each(contacts: Sequence[Contact], preferences: Sequence[str], seen_from: Point) -> dict[str, Rank]:
    def rank(contact: Contact, wanted: str) -> float:
        return _MEASURES[wanted](contact, seen_from) if wanted in _MEASURES else contact.id != wanted

    return {contact.id: tuple([rank(contact, wanted) for wanted in preferences]) for contact in contacts}


def favourite(contacts: Sequence[Contact], preferences: Sequence[str], seen_from: Point) -> list[Contact]:
    """In the order preferred, and then the nearest first."""
    ranked = rank_each(contacts, (*preferences, "nearest"), seen_from)
    return sorted(contacts, key=lambda contact: ranked[contact.id])


def enemies_of(view: View, orders: Sequence[Order] = ()) -> list[Contact]:
    truces = truces_after(view.truces, orders)
    return [contact for contact in view.live_contacts if contact.side not in truces]
