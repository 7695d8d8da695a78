"""The figures of salvos, missiles and plasma (O1, O2, O5, O6), shared by checking and resolving."""

from collections.abc import Iterable, Mapping
from typing import Literal

from rules.basics.geometry import Point, Pose, advance, arcs_to, closest_on_leg, distance, near, turned, within
from rules.designs.catalogue import CATALOGUE
from rules.designs.system import System
from rules.mechanics.sensors import stealthy_range
from rules.pieces.ship import Ship

OrdnanceKind = Literal["salvo", "missile", "plasma"]

STRIKE_RADIUS = 6
LONGEST_THROW = 36
MISSILE_MOVE = 18
NEEDLE_MISSILE_WRECKS_ON = 4
MISSILE_FLIGHTS = 3
LAUNCHERS: dict[OrdnanceKind, tuple[str, ...]] = {
    "salvo": ("sml", "smr"),
    "missile": ("missile",),
    "plasma": ("plasma",),
}


def in_strike_range(start: Point, target: Point, stealth: int, radius: int = STRIKE_RADIUS) -> bool:
    return within(stealthy_range(distance(start, target), stealth), radius)


def load_reach(ship: Ship, load: System) -> float:
    """How far a salvo from this magazine or rack, or this launcher's bolt, can be placed."""
    full = 30 if load.kind == "plasma" else LONGEST_THROW if load.variant == "er" else 24
    return full / 2 if "sensors" in ship.down else full


def loads(ship: Ship, launcher: System, drawn: Iterable[str] = ()) -> list[System]:
    """What the launcher can draw on, in order, once the `drawn` salvos have gone."""
    store = CATALOGUE[launcher.kind].fed_by
    if not store:
        return [launcher]
    gone = list(drawn)
    return [magazine for magazine in ship.ready(store) if ship.stores.shots[magazine.id] > gone.count(magazine.id)]


def load_for(ship: Ship, launcher: System, aim: Point, drawn: Iterable[str] = ()) -> System | None:
    return next((load for load in loads(ship, launcher, drawn) if near(ship.at, aim, load_reach(ship, load))), None)


def missile_flight(start: Pose, aim: Point | None) -> Pose:
    """O5: one flight, with one pivot half-way, stopping at the closest approach if that is within 6."""
    middle = advance(start.at, start.heading, MISSILE_MOVE / 2)
    headings = [turned(start.heading, pivot) for pivot in (0, -1, 1, -2, 2)]
    ends = [Pose(advance(middle, heading, MISSILE_MOVE / 2), heading) for heading in headings]
    if aim is None:
        return ends[0]

    def miss(pose: Pose) -> float:
        return round(distance(pose.at, aim), 6)

    passes = [Pose(closest_on_leg(middle, end.at, aim), end.heading) for end in ends]
    closest = min([Pose(closest_on_leg(start.at, middle, aim), start.heading), *passes], key=miss)
    return closest if near(closest.at, aim, STRIKE_RADIUS) else min(ends, key=miss)


def missile_catches(missile: Pose, target: Point, stealth: int) -> bool:
    return in_strike_range(missile.at, target, stealth) and arcs_to(missile.at, missile.heading, target) != ("A",)


def nearest_to_salvo(salvo: Point, ships: Mapping[str, tuple[Point, int]], radius: int) -> list[str]:
    """O2: of those in its reach, given by place and stealth. There are several only if they tie."""
    in_reach = {key: at for key, (at, stealth) in ships.items() if in_strike_range(salvo, at, stealth, radius)}
    gaps = {key: distance(salvo, at) for key, at in in_reach.items()}
    return [key for key, gap in gaps.items() if within(gap, min(gaps.values()))]


def plasma_burn(die: int, screen: int) -> int:
    return die if die <= 6 - screen else 0


def emp_fails_on(die: int, screen: int) -> int | None:
    """The least on which each system then fails, if the pulse gets through."""
    power = die - screen
    return None if power < 3 else 5 if power < 5 else 4
