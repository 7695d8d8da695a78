"""The ships that the captain thinks about: its own, and a plausible one for each contact."""

from dataclasses import dataclass
from functools import cache, cached_property

from msgspec.structs import asdict, replace

from rules.basics.geometry import ARCS, distance
from rules.captain.firepower import STEP, STEPS, Armament, Protection, armament_of, fire_at, protection_of
from rules.captain.habits import Habit, habit_of
from rules.designs.design import Design
from rules.designs.pricing import points
from rules.designs.system import System
from rules.doctrine.targets import enemies_of
from rules.pieces.abilities import Act
from rules.pieces.motion import Motion
from rules.pieces.setup import new_ship
from rules.pieces.ship import Ship, Stores
from rules.views.stand_ins import apparent_mass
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
    def best_damage(self) -> float:
        """Its average damage where it does best."""
        return max(fire_at(self.armament, length) for length in (0, _BEYOND_THE_MUZZLE))

    @cached_property
    def reach(self) -> int:
        lengths = range(0, STEP * STEPS, STEP)
        return max((length + STEP for length in lengths if fire_at(self.armament, length)), default=0)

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


def imagined(view: View, contact: Contact) -> Ship:
    motion = contact.motion or Motion(contact.at)
    if not contact.known:
        ship = new_ship(contact.id, contact.side, warship_of(apparent_mass(contact)), view.field)
        return replace(ship, motion=motion, trail=contact.trail)
    stores = Stores(dict(contact.known.design.full_loads))
    known = asdict(contact.known)
    return Ship(**known, id=contact.id, side=contact.side, motion=motion, trail=contact.trail, stores=stores)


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
    ships = [imagined(view, contact) for contact in enemies_of(view)]
    return _weighed(view, [Actor(ship, habit=habit_of(view, ship)) for ship in ships])
