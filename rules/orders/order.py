"""What every order must say about itself, and what its check has to hand. Each kind is in its family's module."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar, Self, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Reason
from rules.basics.windows import WINDOWS, Window
from rules.designs.system import System
from rules.mechanics.weapons import Lock
from rules.orders.faults import BadDoctrine, BadTarget, BadWords, Unable, expect, require
from rules.pieces.abilities import Act, Hindrance
from rules.pieces.battlefield import Battlefield
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship, Standing
from rules.views.view import Contact, View


class BaseOrder(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """Its class name and field names are stored."""

    unit: str
    """The ship, decoy or group that takes it."""

    layout: ClassVar[str] = "{unit} {words}"
    is_standing: ClassVar[bool] = False
    """It lasts until it is changed, so `clear` leaves it."""
    is_echoed: ClassVar[bool] = False
    """A forecast does not show it, so it is said back even where a forecast is given."""
    adds_up: ClassVar[bool] = False
    """Written twice, it is carried out twice."""
    cannot_fail: ClassVar[bool] = False
    """So it replaces others at once, even when it is written early."""
    is_drastic: ClassVar[bool] = False
    """It may throw the ship away, so it is never offered as a guess or an example."""
    reveals: ClassVar[bool] = False
    """S5: it is written with the move, and every side identifies the ship that carries it out."""
    once_a_sentence: ClassVar[bool] = False
    """A second for its unit in the same sentence would be meant to add to it, and could only replace it."""
    cancels_others: ClassVar[bool] = False
    """Its ship carries out nothing else in that window."""
    takes_any_words: ClassVar[bool] = False
    """It ends in free text, such as a name, so it stops where another order could start."""
    opens_fire: ClassVar[bool] = False
    """It ends a hold."""
    fires_alone: ClassVar[bool] = False
    """It is a fire order that leaves room for no other."""

    @property
    @abstractmethod
    def windows(self) -> tuple[Window, ...]:
        """Those that it can be written for."""

    @abstractmethod
    def words(self) -> tuple[object, ...]:
        """What follows the unit, as the grammar reads it back. Empty ones are left out."""

    @abstractmethod
    def checked(self, context: "OrderContext") -> Self:
        """With its blanks filled in. Raises IllegalOrder."""

    def not_in_play(self, field: Battlefield) -> Reason | None:
        """Why the battle's rules have no such order, if they have none."""
        return None

    def take_effect(self, ship: Ship, turn: int) -> None:
        """Changes what its ship may do: the true one for the referee, and a copy for a check."""

    def as_typed(self, typed: str) -> Self:
        """With whatever it takes from the statement as it was before its case and accents were dropped."""
        return self

    def completed_from(self, earlier: Iterable["BaseOrder"]) -> Self:
        """With whatever it keeps of an order that it is about to replace."""
        return self

    def launches(self, group: FighterGroup) -> bool:
        return False

    @property
    def slot(self) -> Hashable | None:
        """A unit's orders with the same slot replace each other whole."""
        return type(self)

    def left_after(self, new: "BaseOrder", same_message: bool) -> Self | None:
        """What is left of it once its unit accepts an order for another slot."""
        return self

    def distance_from(self, other: "BaseOrder") -> tuple[int, ...] | None:
        """How far it is from an order that was refused; None if it would be no example of what that meant."""
        return None

    def instead(self, view: View) -> Iterable["BaseOrder"]:
        """What to offer if it is refused, the nearest first. The first that would be accepted is shown."""
        return ()

    def locks(self, ship: Ship) -> Iterable[Lock]:
        """The jobs that it gives to fire controls."""
        return ()

    @property
    def controls_diverted(self) -> int:
        """The fire controls that it takes away from directing fire."""
        return 0

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return standing


OrderT = TypeVar("OrderT", bound=BaseOrder)


def of_type(orders: Iterable[BaseOrder], kind: type[OrderT], unit: str | None = None) -> list[OrderT]:
    return [order for order in orders if (unit is None or order.unit == unit) and isinstance(order, kind)]


def by_unit(orders: Iterable[OrderT]) -> defaultdict[str, list[OrderT]]:
    """So that a pass over a fleet does not search the whole sheet for each ship."""
    own: defaultdict[str, list[OrderT]] = defaultdict(list)
    for order in orders:
        own[order.unit].append(order)
    return own


def in_force(orders: Sequence[OrderT]) -> list[OrderT]:
    """Without those that another of their ship's cancels."""
    cancelled = {order.unit for order in orders if order.cancels_others}
    return [order for order in orders if order.cancels_others or order.unit not in cancelled]


def launching(group: FighterGroup, orders: Iterable[BaseOrder]) -> bool:
    """Whether these orders take it out of its bay."""
    return group.fighters > 0 and not group.flying and any(order.launches(group) for order in orders)


def spell_words(order: BaseOrder) -> str:
    """The order without its unit."""
    return " ".join(str(word) for word in order.words() if word)


def spell(order: BaseOrder) -> str:
    return order.layout.format(unit=order.unit, words=spell_words(order)).rstrip()


def survivor(old: OrderT, new: BaseOrder, same_message: bool) -> OrderT | None:
    """What is left of `old` once `new` is accepted."""
    if old.unit != new.unit:
        return old
    if new.slot is not None and new.slot == old.slot:
        return None
    return old.left_after(new, same_message)


def early_survivor(old: OrderT, new: BaseOrder, same_message: bool) -> OrderT | None:
    """Leaves whatever `survivor` will settle by itself when the window opens and the sheet is read as one message."""
    if old == new and not new.adds_up:
        return None
    if new.cannot_fail:
        return survivor(old, new, same_message)
    return old if same_message or survivor(old, new, True) is None else survivor(old, new, False)


def standing_after(ship: Ship, orders: Iterable[BaseOrder]) -> Standing:
    standing = ship.standing
    for order in orders:
        if order.unit == ship.id:
            standing = order.standing_after(ship, standing)
    return standing


def with_standing(view: View, orders: Sequence[BaseOrder]) -> View:
    """The view as it is once the standing orders among these are in."""
    changed = {order.unit for order in orders if order.is_standing} & view.ships.keys()
    ships = {key: replace(view.ships[key], standing=standing_after(view.ships[key], orders)) for key in changed}
    renamed = (ship for key, ship in ships.items() if ship.standing.name != view.ships[key].standing.name)
    names = {ship.id: ship.standing.name or ship.name for ship in renamed}
    return replace(view, ships=view.ships | ships, names=view.names | names) if ships else view


def as_ordered(view: View, ship: Ship, orders: Iterable[BaseOrder]) -> Ship:
    """The ship once its orders among these have taken effect. The view's own is left as it is."""
    changed = ship
    for order in orders:
        if order.unit == ship.id and type(order).take_effect is not BaseOrder.take_effect:
            changed = changed.copy()
            order.take_effect(changed, view.turn)
    return changed


def require_working(ship: Ship, kind: str) -> None:
    require(ship.working(kind), Unable.NONE_WORKING, ship=ship.id, kind=kind)


def require_usable(ship: Ship, act: Act, system: System) -> None:
    hindrance = ship.hindrance(act, using=system)
    require(hindrance is not Hindrance.NO_FIRE_CONTROL, Unable.NONE_WORKING, ship=ship.id, kind="fc")
    require(hindrance is not Hindrance.SYSTEM_DOWN, Unable.SYSTEM_DOWN, system=system.id)
    require(not hindrance, Unable.SYSTEM_SPENT, system=system.id)


class OrderContext(msgspec.Struct, frozen=True):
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
            barred = act if ship.may(Act.OBEY) else Act.OBEY
            raise IllegalOrder(Unable.HINDERED(ship=unit, act=barred, why=hindrance()))
        return ship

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

    def require_ship(self, target: str) -> None:
        require(target not in self.view.flights, BadTarget.A_GROUP, target=target)
        require(target not in self.view.markers, BadTarget.ORDNANCE, target=target)

    def contact(self, target: str) -> Contact:
        self.require_ship(target)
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


def require_no_ring(context: OrderContext, unit: str, guide: str) -> None:
    """A ship cannot steer by one that steers by it."""
    ahead = guide
    for _ in context.view.ships:
        ahead = ahead and standing_after(context.view.ships[ahead], context.others).guide
        require(ahead != unit, BadDoctrine.RING, ship=unit, leader=guide)


def nothing_more(text: str, order: OrderT) -> OrderT:
    expect(not text, BadWords.LEFT_OVER, text=text)
    return order


class PlainOrder(BaseOrder, frozen=True):
    """It is written as its verb, and then any fields that it has."""

    verb: ClassVar[str]

    def words(self) -> tuple[object, ...]:
        return self.verb, *astuple(self)[1:]

    @classmethod
    def read_bare(cls, _: View, unit: Ship | str, text: str) -> Self:
        return nothing_more(text, cls(unit if isinstance(unit, str) else unit.id))


class StandingOrder(BaseOrder, frozen=True):
    """For a ship, in any window."""

    setting: ClassVar[str]
    """The field of `Standing` that its first field sets."""
    windows = WINDOWS
    is_standing = True

    @property
    def takes_the_helm(self) -> bool:
        """Whether it moves the ship in every turn, as only one order can."""
        return False

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if self.takes_the_helm and isinstance(new, StandingOrder) and new.takes_the_helm else self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, **{self.setting: astuple(self)[1]})

    def checked(self, context: OrderContext) -> Self:
        context.not_a_decoy(self.unit)
        return self


class Switch(StandingOrder, frozen=True):
    on: bool

    written: ClassVar[tuple[str, str]]
    """When it is on, and off."""

    def words(self) -> tuple[object, ...]:
        return (self.written[0] if self.on else self.written[1],)

    @classmethod
    def read(cls, _: View, ship: Ship, text: str) -> Self:
        expect(text in ("", "on", "off"), BadWords.NOT_A_SWITCH)
        return cls(ship.id, text != "off")
