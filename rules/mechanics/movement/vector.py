"""V1 to V5: a ship keeps its vector, whichever way it faces."""

import math
from collections.abc import Iterable, Sequence
from itertools import product, starmap
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import (
    TOLERANCE,
    Point,
    advance,
    divide_up,
    heading_towards,
    shifted,
    towards_zero,
    turn_between,
    turned,
)
from rules.basics.reasons import Reason
from rules.mechanics.movement.helm import HelmFault, Movement, uncommitted
from rules.pieces.motion import STEADY, ItemKind, Manoeuvre, Motion, PlotItem
from rules.pieces.ship import DECOY_THRUST, Ship

_CLOCK = range(1, 13)
THRUSTERS: dict[ItemKind, int] = {"PP": -3, "PS": 3, "PR": 6}
"""Where each pushes, in points from the bow."""


class Intent(NamedTuple):
    """Which way to push and which way to face."""

    towards: int = 0
    amount: int = 0
    face: int = 0
    """0 leaves it facing however the push left it."""


def heading_after(heading: int, item: PlotItem) -> int:
    turns = {"TP": turned(heading, -item.amount), "TS": turned(heading, item.amount), "face": item.amount}
    return turns.get(item.kind, heading)


def carried_out(heading: int, items: Iterable[PlotItem]) -> tuple[int, Point]:
    """The final heading, and what is added to the vector."""
    added = (0.0, 0.0)
    for item in items:
        if item.kind == "MD":
            added = advance(added, item.towards or heading, item.amount)
        elif item.kind in THRUSTERS:
            added = advance(added, turned(heading, THRUSTERS[item.kind]), 1)
        heading = heading_after(heading, item)
    return heading, added


def steered(heading: int, advanced: bool, intent: Intent) -> Manoeuvre:
    """The cheapest list for it."""
    towards, amount, face = intent
    towards, items = towards or heading, []
    thruster = next((kind for kind, points in THRUSTERS.items() if turned(heading, points) == towards), None)
    if amount and advanced:
        items = [PlotItem("MD", amount, 0 if towards == heading else towards)]
    elif amount == 1 and thruster:
        items = [PlotItem(thruster)]
    elif amount:
        items = [PlotItem("MD", amount)] if towards == heading else [PlotItem("face", towards), PlotItem("MD", amount)]
        heading = towards
    return Manoeuvre(items=tuple([*items, PlotItem("face", face)] if face not in (0, heading) else items))


def intent_of(heading: int, manoeuvre: Manoeuvre) -> Intent:
    """A list with several pushes is taken as their sum."""
    final, added = carried_out(heading, manoeuvre.items)
    amount = round(math.hypot(*added))
    faces = bool(manoeuvre.items) and manoeuvre.items[-1].kind in ("TP", "TS", "face")
    return Intent(heading_towards((0, 0), added) if amount else 0, amount, final if faces else 0)


def against(motion: Motion) -> int:
    """The clock point to brake towards. One that it already faces is kept if it is near enough, to save the turn."""
    off_astern = abs((motion.heading * 30 - motion.course) % 360 - 180)
    return motion.heading if motion.velocity and off_astern < 25 else turned(motion.clock_course, 6)


def _half_move(motion: Motion, manoeuvre: Manoeuvre) -> Motion:
    heading, added = carried_out(motion.heading, manoeuvre.items)
    vector = shifted(motion.vector, added)
    velocity = math.floor(math.hypot(*vector) + 0.5 + TOLERANCE)
    return Motion(shifted(motion.at, vector, 0.5), heading, velocity, vector)


def _round_about(steady: Motion, radius: float) -> list[Motion]:
    """The corners of a twelve-sided figure that encloses the circle."""
    return [replace(steady, at=advance(steady.at, point, radius / math.cos(math.pi / 12))) for point in _CLOCK]


def _price(manoeuvre: Manoeuvre) -> int:
    return sum(item.cost for item in manoeuvre.items) + manoeuvre.roll


def _fault(ship: Ship, manoeuvre: Manoeuvre, earlier: Manoeuvre) -> Reason | None:
    if manoeuvre.turn or manoeuvre.accel:
        return HelmFault.NOT_CINEMATIC()
    if any(item.towards for item in manoeuvre.items) and not ship.design.advanced:
        return HelmFault.NO_ADVANCED_DRIVE()
    pushes = [item.kind for item in (*earlier.items, *manoeuvre.items) if item.kind in THRUSTERS]
    return HelmFault.THRUSTER_TWICE() if len(set(pushes)) < len(pushes) else None


def _choices(ship: Ship, heading: int, thrust: int) -> list[Manoeuvre]:
    """Turning to any point; and pushing each way, gently or hard, to end on every other point."""
    intents = [Intent(face=face) for face in (0, *_CLOCK)]
    for towards in _CLOCK:
        for face in (0, *(turned(towards, points) for points in range(2, 12, 2))):
            hardest = thrust - _price(steered(heading, ship.design.advanced, Intent(towards, 2, face))) + 2
            intents += [Intent(towards, amount, face) for amount in {1, hardest // 2, hardest} if amount > 0]
    manoeuvres = (steered(heading, ship.design.advanced, intent) for intent in intents)
    return [manoeuvre for manoeuvre in dict.fromkeys(manoeuvres) if _price(manoeuvre) <= thrust]


class Vector(Movement):
    salvo_radius = 3

    def whole_move(self, motion: Motion, plot: Manoeuvre) -> tuple[Motion, Motion]:
        middle = _half_move(motion, plot)
        return middle, self.second_half(middle, plot, STEADY)

    def second_half(self, motion: Motion, plot: Manoeuvre, change: Manoeuvre) -> Motion:
        """V3: at the end of the turn the velocity is whole, and the course is kept."""
        end = _half_move(motion, change)
        return replace(end, drift=replace(end, at=(0, 0)).ahead(end.velocity))

    def reckoned(self, motion: Motion, second_half: bool) -> Motion:
        return replace(motion, at=motion.ahead(motion.velocity / 2))

    def cost(self, ship: Ship, plot: Manoeuvre) -> int:
        return _price(plot)

    def plot_fault(self, ship: Ship, motion: Motion, plot: Manoeuvre) -> Reason | None:
        needed = _price(plot)
        too_dear = HelmFault.TOO_LITTLE_THRUST(thrust=ship.thrust, needed=needed) if needed > ship.thrust else None
        return _fault(ship, plot, STEADY) or too_dear

    def change_fault(self, ship: Ship, change: Manoeuvre) -> Reason | None:
        if change.roll:
            return HelmFault.LATE_ROLL()
        if _price(change) > uncommitted(ship):
            return HelmFault.TOO_LITTLE_LEFT(thrust=uncommitted(ship), needed=_price(change))
        return _fault(ship, change, ship.now.plot)

    def plots(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        return _choices(ship, motion.heading, ship.thrust)

    def changes(self, ship: Ship) -> list[Manoeuvre]:
        return [one for one in _choices(ship, ship.heading, uncommitted(ship)) if not self.change_fault(ship, one)]

    def bold_plots(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        heading, advanced, most = motion.heading, ship.design.advanced, ship.thrust - 1
        intents = [Intent(face=face) for face in (0, *range(2, 13, 2))]
        for towards in range(2, 13, 2) if most > 0 else ():
            intents += [Intent(towards, most), *(Intent(towards, most - 1, turned(towards, way)) for way in (-4, 4))]
        plots = (steered(heading, advanced, intent) for intent in intents)
        return [plot for plot in plots if _price(plot) <= ship.thrust]

    def plots_towards(self, ship: Ship, vectors: Sequence[Point], faces: Sequence[int]) -> list[Manoeuvre]:
        now = ship.motion.vector
        intents = [Intent(face=face) for face in (0, *faces)]
        intents += [Intent(turned(ship.heading, off), 1, face) for off in THRUSTERS.values() for face in (0, *faces)]
        for wanted in vectors:
            way, needed = heading_towards(now, wanted), round(math.dist(now, wanted))
            # To push the way that it faces, or means to, saves a turn.
            ways = (way, *(one for one in (ship.heading, *faces) if abs(turn_between(way, one)) <= 2))
            most = min(needed + 1, ship.thrust)
            intents += starmap(Intent, product(ways, range(max(1, most - 2), most + 1), (0, *faces)))
            intents.append(Intent(face=way))
        plots = (steered(ship.heading, ship.design.advanced, intent) for intent in dict.fromkeys(intents))
        return [plot for plot in dict.fromkeys(plots) if _price(plot) <= ship.thrust]

    def bow_towards(self, motion: Motion, wanted: Point) -> Point:
        return shifted(wanted, motion.vector, -1)

    def _hardest(self, ship: Ship, heading: int, towards: int, most: int) -> Manoeuvre:
        pushes = (steered(heading, ship.design.advanced, Intent(towards, amount)) for amount in range(most, 0, -1))
        turn_only = steered(heading, False, Intent(face=towards)) if ship.thrust and most else STEADY
        return next((push for push in pushes if _price(push) <= ship.thrust), turn_only)

    def escapes(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        return [self._hardest(ship, motion.heading, turned(against(motion), off), ship.thrust) for off in (0, -2, 2)]

    def braking(self, ship: Ship, amount: int) -> Manoeuvre:
        return self._hardest(ship, ship.heading, against(ship.motion), min(amount, ship.velocity))

    def stopping_point(self, ship: Ship, motion: Motion) -> Point | None:
        if not ship.thrust:
            return None if motion.velocity else motion.at
        # It may spend a point of each turn's thrust on facing the right way.
        brake = max(1, ship.thrust - 1)
        turning_first = motion.velocity if ship.thrust == 1 else 0
        return motion.ahead(turning_first + sum(range(motion.velocity - brake, 0, -brake)))

    def cut_to_fit(self, ship: Ship, plot: Manoeuvre) -> Manoeuvre:
        items, excess = list(plot.items), _price(plot) - ship.thrust
        for place in reversed(range(len(items))):
            if items[place].kind == "MD" and excess > 0:
                cut = min(excess, items[place].amount - 1)
                items[place], excess = replace(items[place], amount=items[place].amount - cut), excess - cut
        roll = plot.roll and excess <= 0
        while _price(Manoeuvre(items=tuple(items))) > ship.thrust:
            items.pop()
        return Manoeuvre(roll=roll, items=tuple(items))

    def restates(self, plot: Manoeuvre, fixed: Manoeuvre) -> bool:
        def shape(manoeuvre: Manoeuvre) -> list[PlotItem]:
            return [replace(item, amount=1) if item.kind == "MD" else item for item in manoeuvre.items]

        return (shape(plot), plot.roll) == (shape(fixed), fixed.roll)

    def copies(self, ship: Ship, leader: Ship, wanted: Manoeuvre) -> list[Manoeuvre]:
        """It pushes the same way and ends facing the same way, however it faces now."""
        towards, amount, _ = intent_of(leader.heading, wanted)
        face = carried_out(leader.heading, wanted.items)[0]
        intents = (Intent(towards, less, face) for less in towards_zero(amount))
        alike = [steered(ship.heading, ship.design.advanced, intent) for intent in intents]
        return [wanted, *alike] if ship.heading == leader.heading else alike

    def possible_moves(self, ship: Ship, legs: int) -> list[Motion]:
        return _round_about(self.whole_move(ship.motion, STEADY)[legs - 1], legs * ship.thrust / 2)

    def possible_second_halves(self, plotter: Ship, changer: Ship | None) -> list[Motion]:
        return _round_about(_half_move(plotter.motion, STEADY), changer.thrust / 2 if changer else 0)

    def decoy_fuel(self, plot: Manoeuvre, change: Manoeuvre) -> int:
        return divide_up(_price(plot) + _price(change), DECOY_THRUST)
