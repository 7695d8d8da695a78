"""What every order must say about itself. Each kind is declared in its family's module."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

import msgspec

from rules.basics.windows import Window
from rules.mechanics.aim import Lock
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship, Standing

if TYPE_CHECKING:
    from rules.orders.context import OrderContext


class BaseOrder(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """Its class name and field names are stored."""

    unit: str
    """The ship, decoy or group that takes it."""

    is_standing: ClassVar[bool] = False
    """It lasts until it is changed, so `clear` leaves it."""
    adds_up: ClassVar[bool] = False
    """Written twice, it is carried out twice."""
    cannot_fail: ClassVar[bool] = False
    """So it replaces others at once, even when it is written early."""
    is_drastic: ClassVar[bool] = False
    """It may throw the ship away, so it is never offered as a guess or an example."""
    reveals: ClassVar[bool] = False
    """S5: it is written with the move, and every side identifies the ship that carries it out."""
    cancels_others: ClassVar[bool] = False
    """Its ship carries out nothing else in that window."""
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

    def take_effect(self, ship: Ship, turn: int) -> None:
        """Changes what its ship may do: the true one for the referee, and a copy for a check."""

    def launches(self, group: FighterGroup) -> bool:
        return False

    def text(self) -> str:
        return f"{self.unit} {spell_words(self)}".rstrip()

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

    @property
    def weapons_used(self) -> tuple[str, ...]:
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
    return order.text()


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
