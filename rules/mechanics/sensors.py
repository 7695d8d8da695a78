"""The figures of Really Simple Sensors, shared by the referee and the players' pictures."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.basics.geometry import divide_rounded, near
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship

BASIC_RANGE = 36
AREA_ECM = 12
RELAY_REACH = 12
MAX_CLOAK = 3


class Sensor(NamedTuple):
    dice: int
    identifies: int
    assist: int


SENSORS = {"enhanced": Sensor(1, 48, 1), "superior": Sensor(2, 60, 2), "array": Sensor(4, 120, 2)}

SIZES = {
    "scout": 10,
    "corvette": 16,
    "frigate": 26,
    "destroyer": 40,
    "light cruiser": 60,
    "heavy cruiser": 90,
    "battlecruiser": 110,
    "battleship": 140,
    "dreadnought": 180,
}
LARGEST = "superdreadnought"


@lru_cache(maxsize=1024)
def size_class(mass: float) -> str:
    return next((name for name, top in SIZES.items() if mass <= top), LARGEST)


def sensors_of(ship: Condition) -> list[Sensor]:
    return [sensor for kind, sensor in SENSORS.items() for _ in ship.working(kind)]


def pooled_dice(ships: Iterable[Condition], fire_controls: int) -> int:
    """S1 and S10."""
    return sum(sensor.dice for ship in ships for sensor in sensors_of(ship)) + divide_rounded(fire_controls, 10)


def sensor_reach(ship: Condition) -> int:
    return max((sensor.identifies for sensor in sensors_of(ship)), default=BASIC_RANGE if ship.working("fc") else 0)


def identification_range(ship: Ship) -> int:
    return 0 if ship.cloaked or not ship.placed else sensor_reach(ship)


def area_jammers(ships: Iterable[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.working("areaecm") and ship.visible]


def signature(ship: Ship, jammers: Sequence[Ship]) -> str | None:
    """S4: the size that an unidentified ship shows; None for a bogey."""
    if ship.working("ecm") or (jammers and any(j.side == ship.side and near(j.at, ship.at, AREA_ECM) for j in jammers)):
        return None
    if weasels := ship.working("weasel"):
        return size_class(max(weasel.size for weasel in weasels))
    return size_class(ship.design.mass / (1 << ship.stealth))


def stealthy_range(length: float, stealth: int) -> float:
    """S7: how far away a stealthy ship counts as being."""
    return length * (1, 4 / 3, 3 / 2)[max(0, stealth)]
