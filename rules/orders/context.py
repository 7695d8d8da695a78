"""What every check has to hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Why
from rules.designs.system import System
from rules.orders.faults import BadTarget, Unable
from rules.orders.order import BaseOrder, OrderT, launching, of_type
from rules.pieces.abilities import Act, Hindrance
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


def require(condition: object, fault: Why, /, **details: object) -> None:
    """The reason is made only if it is needed, since menus and the captain check thousands of orders."""
    if not condition:
        raise IllegalOrder(fault(**details))


def require_working(ship: Ship, kind: str) -> None:
    require(ship.working(kind), Unable.NONE_WORKING, ship=ship.id, kind=kind)


def as_ordered(view: View, ship: Ship, orders: Iterable[BaseOrder]) -> Ship:
    """The ship once its orders among these have taken effect. The view's own is left as it is."""
    own = [one for one in orders if one.unit == ship.id and type(one).take_effect is not BaseOrder.take_effect]
    changed = ship.copy() if own else ship
    for order in own:
        order.take_effect(changed, view.turn)
    return changed


@dataclass(frozen=True)
class OrderContext:
    view: View
    others: Sequence[BaseOrder]
    """The rest of the sheet for the open window."""
    place: int | None = None
    """Where the order in hand stands among them, if not last."""

    def written(self, kind: type[OrderT], unit: str) -> list[OrderT]:
        return of_type(self.others, kind, unit)

    def able(self, unit: str, act: Act = Act.TAKE_ORDERS) -> Ship:
        """The ship, unless something stops it from doing that: its other orders included."""
        ship = self.view.ships[unit]
        if hindrance := as_ordered(self.view, ship, self.others).hindrance(act):
            raise IllegalOrder(Unable.HINDERED(ship=unit, act=act, why=hindrance()))
        return ship

    def able_to_take_stance(self, unit: str, kind: str) -> Ship:
        """With a system of that kind. Having none is the first thing to say."""
        require_working(self.able(unit, Act.OBEY), kind)
        return self.able(unit, Act.TAKE_STANCE)

    def not_a_decoy(self, unit: str) -> Ship:
        ship = self.able(unit)
        require(not ship.decoy, Unable.DECOY, ship=unit)
        return ship

    def system(self, ship: Ship, act: Act, name: str, *kinds: str) -> System:
        """One of these kinds that an able ship can use for that."""
        system = ship.design.by_id.get(name)
        if not system or system.kind not in kinds:
            raise IllegalOrder(Unable.WRONG_SYSTEM(system=name))
        require_usable(ship, act, system)
        return system

    def contact(self, target: str) -> Contact:
        require(target not in self.view.flights, BadTarget.A_GROUP, target=target)
        require(target not in self.view.markers, BadTarget.ORDNANCE, target=target)
        require(target in self.view.contacts, BadTarget.UNKNOWN, name=target.lower())
        require(self.view.contacts[target].targetable, BadTarget.CLOAKED, target=target)
        return self.view.contacts[target]

    def live_contact(self, target: str) -> Contact:
        contact = self.contact(target)
        require(not contact.known or contact.known.status != "hulk", BadTarget.HULK, target=target)
        return contact

    def airborne(self, unit: str) -> FighterGroup:
        """A group that is in flight, or whose launch is already written."""
        group = self.view.groups[unit]
        require(group.fighters, Unable.GROUP_GONE, group=unit)
        require(group.flying or launching(group, self.others), Unable.GROUP_ABOARD, group=unit)
        return group

    def busy_weapons(self, ship: Ship) -> set[str]:
        return {name for order in self.others if order.unit == ship.id for name in order.weapons_used}


def require_usable(ship: Ship, act: Act, system: System) -> None:
    hindrance = ship.hindrance(act, using=system)
    require(hindrance is not Hindrance.NO_FIRE_CONTROL, Unable.NONE_WORKING, ship=ship.id, kind="fc")
    require(hindrance is not Hindrance.SYSTEM_DOWN, Unable.SYSTEM_DOWN, system=system.id)
    require(not hindrance, Unable.SYSTEM_SPENT, system=system.id)
