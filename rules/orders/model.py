"""Every order, as data. `unit` is the ship, decoy or group that takes it."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from rules.basics.geometry import Point
from rules.basics.windows import FIRING, MOVING, WINDOWS, Window
from rules.mechanics.ordnance import OrdnanceKind
from rules.pieces.fighter_group import Mission
from rules.pieces.ship import Manoeuvre


class _Order(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    unit: str


class Deploy(_Order, frozen=True):
    at: Point | None = None
    heading: int | None = None
    velocity: int | None = None
    cloaked: int = 0
    decoy: str = ""
    """The decoy system that is placed, where it is not the ship itself."""


class Tune(_Order, frozen=True):
    system: str
    setting: str


class Move(_Order, frozen=True):
    course: Manoeuvre
    start: int | None = None
    """The book's notation gives the velocities before and after."""
    end: int | None = None


class Next(_Order, frozen=True):
    course: Manoeuvre


class Cloak(_Order, frozen=True):
    turns: int


class Shroud(_Order, frozen=True):
    pass


class ReleaseDecoy(_Order, frozen=True):
    system: str
    course: Manoeuvre


class Place(_Order, frozen=True):
    """Launch a salvo, missile or bolt, at a point or a contact."""

    kind: OrdnanceKind
    launcher: str = ""
    at: Point | None = None
    target: str = ""
    system: str | None = None


class Launch(_Order, frozen=True):
    bays: tuple[str, ...] = ()


class Fly(_Order, frozen=True):
    mission: Mission


class Break(_Order, frozen=True):
    pass


class Fire(_Order, frozen=True):
    target: str
    weapons: tuple[str, ...] = ()
    system: str | None = None


class Hold(_Order, frozen=True):
    pass


class Defend(_Order, frozen=True):
    threat: str
    weapons: tuple[str, ...] = ()


class Sweep(_Order, frozen=True):
    fire_controls: int = 0


class Repair(_Order, frozen=True):
    system: str
    parties: int | None = None


class Dump(_Order, frozen=True):
    pass


class Emergency(_Order, frozen=True):
    crew: int
    systems: tuple[str, ...] = ()


class AutoDump(_Order, frozen=True):
    on: bool


class AutoFire(_Order, frozen=True):
    on: bool


class Truce(_Order, frozen=True):
    """Its `unit` is the other side."""

    on: bool


class Clear(_Order, frozen=True):
    pass


Order = (
    Deploy | Tune | Move | Next | Cloak | Shroud | ReleaseDecoy | Place | Launch | Fly | Break
    | Fire | Hold | Defend | Sweep | Repair | Dump | Emergency | AutoDump | AutoFire | Truce | Clear
)  # fmt: skip

STANDING = (Emergency, AutoDump, AutoFire, Truce)

OrderT = TypeVar("OrderT", bound=_Order)


def of_type(orders: Iterable[Order], kind: type[OrderT], unit: str | None = None) -> list[OrderT]:
    return [order for order in orders if isinstance(order, kind) and unit in (None, order.unit)]


def windows_for(order: Order) -> tuple[Window, ...]:
    match order:
        case Deploy() | Tune():
            return ("deploy",)
        case Next() | Cloak() | Shroud() | ReleaseDecoy():
            return ("plot",)
        case Fly(mission=Mission(task="attack")):
            return (*MOVING, *FIRING)
        case Move() | Place() | Launch() | Fly() | Break():
            return MOVING
        case Fire() | Hold() | Defend() | Sweep():
            return FIRING
        case Repair() | Dump():
            return ("repair",)
        case _:
            return WINDOWS
