"""Ships that act together: one follows another, and several go by one name."""

import re
from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.orders import naming
from rules.orders.context import OrderContext, require
from rules.orders.family import Family, group_synonyms, ship_synonyms
from rules.orders.faults import BadSquadron
from rules.orders.layout import plain_words
from rules.orders.standing_orders import StandingOrder, standing_after
from rules.orders.vocabulary import RESERVED
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


class Follow(StandingOrder, frozen=True):
    leader: str

    def words(self) -> tuple[object, ...]:
        return "follow", self.leader or "off"

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        require(self.leader != self.unit, BadSquadron.FOLLOWS_ITSELF)
        ahead = self.leader and context.able(self.leader).id
        for _ in context.view.ships:
            ahead = ahead and standing_after(context.view.ships[ahead], context.others).leader
            require(ahead != self.unit, BadSquadron.RING, ship=self.unit, leader=self.leader)
        return self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, leader=self.leader)


class Enlist(StandingOrder, frozen=True):
    """A ship is in one squadron at most."""

    squadron: str

    def words(self) -> tuple[object, ...]:
        return "squadron", self.squadron or "off"

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        return self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, squadron=self.squadron)


SquadronOrder = Follow | Enlist
_OFF = ("off", "none", "nobody")
SUGGESTED_NAMES = ("van", "main", "rear")


def _name(view: View, text: str) -> str:
    if not re.fullmatch(r"[^\W0-9_]{2,16}[0-9]?", text):
        raise MalformedOrder(BadSquadron.NOT_A_NAME())
    ships = (plain_words(ship.name) for ship in view.ships.values())
    if text in (*RESERVED, *ship_synonyms(), *group_synonyms(), *ships):
        raise MalformedOrder(BadSquadron.NAME_TAKEN(name=text))
    return text


def forming(view: View, name: str, members: Sequence[str]) -> list[Enlist]:
    """Those ships, and no others."""
    leavers = [Enlist(unit, "") for unit in naming.squadron(view, _name(view, name)) if unit not in members]
    return [*leavers, *(Enlist(unit, name) for unit in members)]


def _choices(view: View, ship: Ship) -> Iterator[SquadronOrder]:
    yield from (Follow(ship.id, other.id) for other in view.fleet if other.id != ship.id)
    yield from (Enlist(ship.id, name) for name in SUGGESTED_NAMES)


FAMILY = Family(
    SquadronOrder,
    ship_verbs={
        "follow": lambda view, ship, text: Follow(ship.id, "" if text in _OFF else naming.own_ship(view, text)),
        "squadron": lambda view, ship, text: Enlist(ship.id, "" if text in _OFF else _name(view, text)),
    },
    ship_choices=_choices,
)
