"""The ships that the captain thinks about: its own, and a plausible one for each contact."""

from dataclasses import dataclass, field
from functools import cache, cached_property

from msgspec.structs import replace

from rules.basics.geometry import ARCS, distance
from rules.captain.firepower import STEP, STEPS, Armament, Protection, armament_of, by_range, protection_of
from rules.captain.habits import Habit, habit_of
from rules.captain.poses import Floats
from rules.designs.design import Design
from rules.designs.pricing import points
from rules.designs.system import System
from rules.doctrine.targets import enemies_of
from rules.pieces.abilities import Act
from rules.pieces.setup import new_ship
from rules.pieces.ship import Ship
from rules.views.stand_ins import stand_in
from rules.views.view import Contact, View

_MASS_FOR_A_BEAM = 16
_NEAREST = 4
_HALVES_OF_FIRE = 4
"""What putting a ship out of action saves."""
_BEYOND_THE_MUZZLE = 6
"""Some weapons do nothing nearer."""
_FORWARD = ("FP", "F", "FS")


@dataclass(eq=False)
class Actor:
    ship: Ship
    """As it flies: a decoy as what it passes for, and a contact as it is imagined."""
    worth: float = 1
    """Of one point of damage to it, where its side's average is 1."""
    habit: Habit = "steering"
    tables: dict[str, Floats] = field(default_factory=dict)
    """What a half-turn of its fire and sensors is worth against each enemy, as the searches come to ask."""

    @property
    def id(self) -> str:
        return self.ship.id

    @cached_property
    def _as_feared(self) -> Ship:
        ship = self.ship
        return replace(ship, design=warship_of(ship.design.mass), decoy=False) if ship.decoy else ship

    @cached_property
    def armament(self) -> Armament:
        return armament_of(self._as_feared)

    @cached_property
    def may_fire(self) -> bool:
        """In this turn."""
        return self._as_feared.may(Act.ATTACK)

    @cached_property
    def protection(self) -> Protection:
        return protection_of(self.ship)

    @cached_property
    def _by_range(self) -> tuple[float, ...]:
        return by_range(self.armament)

    def damage_at(self, length: float) -> float:
        return self._by_range[min(STEPS - 1, int(length // STEP))]

    @cached_property
    def best_damage(self) -> float:
        return max(self.damage_at(0), self.damage_at(_BEYOND_THE_MUZZLE))

    @cached_property
    def reach(self) -> int:
        return STEP * max((step for step, damage in enumerate(self._by_range, 1) if damage), default=0)

    @cached_property
    def toughness(self) -> int:
        return self.ship.hull + sum(self.ship.armour)

    @cached_property
    def points_a_box(self) -> float:
        design = self._as_feared.design
        return points(design) / design.boxes


@cache
def warship_of(mass: int) -> Design:
    """What an unidentified contact is taken for."""
    beams = range(max(1, mass // _MASS_FOR_A_BEAM))
    systems = [System(f"beam{n}", "beam", 3 if n % 3 == 2 else 2, "", _FORWARD) for n in beams]
    systems += [System("beam", "beam", 1, "", ARCS)]
    systems += [System(f"{kind}{n}", kind) for kind in ("fc", "pds") for n in (1, 2)]
    return Design("", mass, max(1, mass * 3 // 10), 4, systems=tuple(systems))


def _imagined(view: View, contact: Contact) -> Ship:
    ship = stand_in(view, contact)
    if contact.known:
        return ship
    warship = new_ship(ship.id, ship.side, warship_of(ship.design.mass), view.field)
    return replace(warship, motion=ship.motion, trail=ship.trail, stance=ship.stance)


def _weighed(view: View, actors: list[Actor]) -> list[Actor]:
    """Damage scores, silences guns, and may meet an objective. It does more to a ship near its end."""
    if not actors:
        return actors
    usual = sum(one.points_a_box for one in actors) / len(actors)
    stakes = [one for one in view.objectives if one.objective.kind in ("exit", "destroy", "survive")]
    for actor in actors:
        left = max(3, actor.toughness)
        prize = sum(one.objective.points for one in stakes if actor.id in one.tracks)
        actor.worth = (actor.points_a_box + prize / left) / usual + actor.best_damage * _HALVES_OF_FIRE / left
    average = sum(one.worth * one.toughness for one in actors) / sum(one.toughness for one in actors)
    for actor in actors:
        actor.worth /= average
    return actors


def nearest(ship: Ship, others: list[Actor]) -> list[Actor]:
    """Those that it reckons with, the nearest first."""
    return sorted(others, key=lambda other: distance(other.ship.at, ship.at))[:_NEAREST]


def own_actors(view: View, ships: list[Ship]) -> list[Actor]:
    actors = [Actor(ship) for ship in ships]
    _weighed(view, [actor for actor in actors if not actor.ship.decoy])
    return actors


def enemy_actors(view: View) -> list[Actor]:
    ships = [_imagined(view, contact) for contact in enemies_of(view)]
    return _weighed(view, [Actor(ship, habit=habit_of(view, ship)) for ship in ships])
