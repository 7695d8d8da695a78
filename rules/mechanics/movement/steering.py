"""The sums of a vector helm: from which way to push and which way to face, to the list that does it, and back."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from rules.basics.geometry import Point, advance, heading_towards, turned
from rules.pieces.motion import ItemKind, Manoeuvre, Motion, PlotItem

THRUSTERS: dict[ItemKind, int] = {"PP": -3, "PS": 3, "PR": 6}
"""Where each pushes, in points from the bow."""


class Intent(NamedTuple):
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
