"""What a ship may be asked to do, and what can stop it. `Ship.hindrance` gives the one answer."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rules.basics.reasons import Why
from rules.features import declared

if TYPE_CHECKING:
    from rules.designs.wear import Wear
    from rules.pieces.condition import Condition
    from rules.pieces.fighter_group import FighterGroup
    from rules.pieces.ship import Ship

ShipT = TypeVar("ShipT")
T = TypeVar("T")


class Act(Enum):
    TAKE_ORDERS = auto()
    """Such as standing orders and repairs, which need nobody on the bridge."""
    OBEY = auto()
    """Whatever needs only that the ship is under control."""
    THRUST = auto()
    CHANGE_COURSE = auto()
    """At mid-turn."""
    TAKE_STANCE = auto()
    """Stances exclude one another, so each bars this."""
    ATTACK = auto()
    """Another ship, in any way."""
    DEFEND = auto()
    LAUNCH = auto()
    RELEASE_DECOY = auto()
    SWEEP = auto()
    RAISE_SCREENS = auto()
    USE_FTL = auto()


FIGHTING = (Act.ATTACK, Act.DEFEND, Act.LAUNCH)
MANOEUVRING = (Act.THRUST, Act.CHANGE_COURSE)


class Hindrance(Why):
    """Those of any ship. Features have their own."""

    NOT_ARRIVED = auto()
    HULK = auto()
    GONE = auto()
    OUT_OF_CONTROL = auto()
    DECOY = auto()
    COMPUTER_DOWN = auto()
    SYSTEM_DOWN = auto()
    SYSTEM_SPENT = auto()
    NO_FIRE_CONTROL = auto()


class Bar(NamedTuple):
    why: Why
    acts: Collection[Act]
    applies: Callable[["Ship"], object]
    for_weapon: str = ""
    """The kind that the ship gives all this up to fire."""


Overrule = Callable[[ShipT, T], T]
"""Is given what the usual rule says, and gives what holds."""


class Model(NamedTuple):
    """What a feature's `model.py` declares."""

    bars: tuple[Bar, ...] = ()
    thrust: tuple[Overrule["Condition", int], ...] = ()
    """With all that it has."""
    thrust_now: tuple[Overrule["Ship", int], ...] = ()
    """With what it has set aside for this turn."""
    screen: tuple[Overrule["Condition", int], ...] = ()
    afflictions: tuple[Overrule["Condition", list[str]], ...] = ()
    """Urgent jobs for damage control that are not failed systems."""
    jobs_paid: tuple[Overrule["Ship", list[str]], ...] = ()
    """Of the jobs on a ship with no crew, those that are worked on."""
    wear: tuple[Callable[["Ship", list["FighterGroup"], "Wear"], "Wear"], ...] = ()
    """Adds to what a ship, with its own groups, takes home from a battle."""


_BY_A_CREW = [act for act in Act if act not in (Act.RAISE_SCREENS, Act.USE_FTL)]
_UNDER_CONTROL = [act for act in _BY_A_CREW if act is not Act.TAKE_ORDERS]
_BARS = (
    Bar(Hindrance.NOT_ARRIVED, _BY_A_CREW, lambda ship: ship.status == "due"),
    Bar(Hindrance.HULK, _BY_A_CREW, lambda ship: ship.status == "hulk"),
    Bar(Hindrance.GONE, _BY_A_CREW, lambda ship: ship.status in ("departed", "destroyed")),
    Bar(Hindrance.OUT_OF_CONTROL, _UNDER_CONTROL, lambda ship: not ship.in_control),
    Bar(Hindrance.DECOY, (*FIGHTING, Act.SWEEP), lambda ship: ship.decoy),
    Bar(Hindrance.COMPUTER_DOWN, (Act.CHANGE_COURSE,), lambda ship: "computer" in ship.down),
)


@cache
def hooks() -> Model:
    """Of all the features together."""
    return Model._make(sum(parts, ()) for parts in zip(Model(_BARS), *declared("model", Model), strict=True))


@cache
def bars_on(act: Act) -> tuple[Bar, ...]:
    return tuple(bar for bar in hooks().bars if act in bar.acts)


def overruled(rules: tuple[Overrule[ShipT, T], ...], ship: ShipT, usual: T) -> T:
    for rule in rules:
        usual = rule(ship, usual)
    return usual
