"""The ships that the captain thinks about: its own, and a plausible one for each contact, with its habits."""

from functools import cache
from itertools import pairwise, takewhile
from typing import Literal

from msgspec.structs import replace

from rules.basics.geometry import ARCS, distance, heading_towards, near, turn_between
from rules.captain.firepower import PLAIN_TARGET, STEP, STEPS, armament_of, firepower, protection_of
from rules.captain.poses import Floats
from rules.designs.design import Design
from rules.designs.pricing import points
from rules.designs.system import System
from rules.doctrine.targets import enemies_of
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.setup import new_ship
from rules.pieces.ship import Ship
from rules.views.stand_ins import stand_in
from rules.views.view import Contact, View

Habit = Literal["adrift", "dug in", "steering"]
"""It takes no notice of the viewer's ships; it stays put, and pivots to face them; or it manoeuvres."""

_ON_LINE = 0.01
_ALL_BUT_STOPPED, _ABEAM = 2, 3
"""A ship that is not coming this way has all but stopped at twice the speed."""
_TOO_SOON_TO_TELL = 4
"""Legs."""
_MASS_FOR_A_BEAM = 16
_NEAREST = 4
_TURNS_OF_FIRE = 2
"""What putting a ship out of action saves."""
_BEYOND_THE_MUZZLE = 6
"""Some weapons do nothing nearer."""
_FORWARD = ("FP", "F", "FS")


def _halves_straight(ship: Ship) -> int:
    """How long it has held its course without speeding up."""
    halves = 0
    for later, earlier in pairwise((ship.at, *reversed(ship.trail))):
        length = distance(earlier, later)
        on_line = distance(replace(ship.motion, at=earlier).ahead(length), later) < _ON_LINE
        if not on_line or 2 * length < ship.velocity - 1:
            break
        halves += 1
    return halves


def points_off_bow(view: View, ship: Ship) -> int:
    """The least of any of the viewer's ships."""
    seen = (one.at for one in view.fleet if one.visible)
    return min((abs(turn_between(ship.heading, heading_towards(ship.at, at))) for at in seen), default=0)


def _habit_of(view: View, ship: Ship) -> Habit:
    if not ship.in_control or not ship.thrust:
        return "adrift"
    off_bow = points_off_bow(view, ship)
    if ship.trail and 0 < ship.velocity <= _ALL_BUT_STOPPED * (2 if off_bow >= _ABEAM else 1):
        return "dug in"
    at_rest = list(takewhile(lambda at: near(at, ship.at, 0), reversed(ship.trail)))
    if at_rest and not ship.velocity:
        return "dug in" if off_bow <= 2 or len(at_rest) < _TOO_SOON_TO_TELL else "adrift"
    straight = _halves_straight(ship)
    unproven = 0 < straight == len(ship.trail) and ship.velocity == view.field.start_velocity
    slowing = ship.velocity < (view.field.start_velocity or 0)
    return "adrift" if not slowing and (unproven or (straight >= _TOO_SOON_TO_TELL and off_bow)) else "steering"


def likely_plots(view: View, ship: Ship) -> list[Manoeuvre]:
    """At mid-turn: those that fit the first pivot which its trail shows, the gentlest first."""
    if view.field.is_vector:
        return [STEADY]
    turns = sorted({plot.turn for plot in view.movement.plots(ship, ship.motion)}, key=abs)
    if len(ship.trail) > 1 and ship.trail[-2] != ship.trail[-1]:
        pivot = turn_between(heading_towards(*ship.trail[-2:]), ship.heading)
        turns = [turn for turn in turns if int(turn / 2) == pivot] or [pivot * 2]
    return [Manoeuvre(turn) for turn in turns]


class Actor:
    def __init__(self, ship: Ship, habit: Habit = "steering") -> None:
        self.id, self.habit = ship.id, habit
        self.ship = ship
        """As it flies: a decoy as what it passes for, and a contact as it is imagined."""
        self.worth = 1.0
        """Of one point of damage to it, where its side's average is 1."""
        self.tables: dict[str, Floats] = {}
        """What one phase of its fire and sensors is worth against each enemy, as the searches come to ask."""
        self.protection = protection_of(ship)
        self.toughness = ship.hull + sum(ship.armour)
        feared = replace(ship, design=warship_of(ship.design.mass), decoy=False) if ship.decoy else ship
        self.points_a_box = points(feared.design) / feared.design.boxes
        self.armament = armament_of(feared)
        self.may_fire = feared.may(Act.ATTACK)
        """In this turn."""
        self._by_range: list[float] = firepower(self.armament, PLAIN_TARGET).reshape(-1, STEPS).max(axis=0).tolist()
        """At each step, through its best arc, against a plain target."""
        self.best_damage = max(self.damage_at(0), self.damage_at(_BEYOND_THE_MUZZLE))
        self.reach = STEP * max((step for step, damage in enumerate(self._by_range, 1) if damage), default=0)

    def damage_at(self, length: float) -> float:
        return self._by_range[min(STEPS - 1, int(length // STEP))]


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
    volleys = _TURNS_OF_FIRE * view.field.rules.moves_a_turn
    for actor in actors:
        left = max(3, actor.toughness)
        prize = sum(one.objective.points_for(actor.ship.design) for one in stakes if actor.id in one.tracks)
        actor.worth = (actor.points_a_box + prize / left) / usual + actor.best_damage * volleys / left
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
    return _weighed(view, [Actor(ship, _habit_of(view, ship)) for ship in ships])
