"""F3: where a mission takes a group, by what its side can see."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rules.basics.geometry import Point, divide_up, near, towards
from rules.doctrine.hooks import Steadying
from rules.doctrine.targets import enemies_of, favourite
from rules.features.fighters.orders import Break, Fly
from rules.mechanics.ordnance import in_strike_range
from rules.orders.listing import Order
from rules.orders.order import launching, of_type
from rules.orders.vocabulary import PREFERENCES
from rules.pieces.battlefield import Battlefield
from rules.pieces.fighter_group import SCREEN_REACH, SECONDARY_MOVE, FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

GO_HOME = Mission("land")


class Leg(NamedTuple):
    at: Point
    arrived: bool = False
    riding: str | None = None
    cef_spent: int = 0


def quarry(view: View, group: FighterGroup, mission: Mission | None) -> Contact | None:
    """The ship that the mission attacks, if the group can and its side can still see it."""
    if not mission or mission.task not in ("attack", "maintain") or not group.can_attack:
        return None
    contact = view.contacts.get(mission.target)
    return contact if contact and (contact.may_be_live or contact.kind == "decoy") else None


def ordered_mission(group: FighterGroup, orders: Sequence[Order]) -> Mission | None:
    if written := of_type(orders, Fly, group.id):
        return written[-1].mission
    if group.mission and group.mission.task == "intercept" and of_type(orders, Break, group.id):
        return GO_HOME
    return group.mission


def mission_in_force(view: View, group: FighterGroup, mission: Mission | None, aloft: Container[str]) -> Mission | None:
    """A group that can no longer carry out its mission goes back to land."""
    if not group.cef:
        return GO_HOME
    match mission:
        case None:
            return _next_attack(view, group)
        case Mission(task="attack" | "maintain") if not quarry(view, group, mission):
            return _next_attack(view, group) or GO_HOME
        case Mission(task="intercept") if mission.target not in aloft:
            return GO_HOME
        case Mission(task="screen") if view.ships[mission.target].status != "active":
            return GO_HOME
    return mission


def _next_attack(view: View, group: FighterGroup) -> Mission | None:
    """By its carrier's `target` order. One that lists only contacts sends it against no other."""
    preferences = view.ships[group.carrier].standing.targets
    open_ended = any(wanted in PREFERENCES for wanted in preferences)
    targets = [one for one in enemies_of(view) if open_ended or one.id in preferences]
    return Mission("attack", favourite(targets, preferences, group.at)[0].id) if targets and group.can_attack else None


def _straight(field: Battlefield, start: Point, goal: Point, length: float) -> Leg:
    """It keeps to the table."""
    x, y = towards(start, goal, length)
    at = (min(max(x, 0.0), field.table[0]), min(max(y, 0.0), field.table[1])) if field.table else (x, y)
    return Leg(at, near(at, goal, 0))


def first_leg(view: View, group: FighterGroup, aloft: Mapping[str, FighterGroup]) -> Leg:
    """Before ships move, under a mission that is in force."""
    mission, fly_to = group.mission, partial(_straight, view.field, group.at, length=group.type.move)
    if not mission:
        return Leg(group.at)
    if mission.at:
        return fly_to(mission.at)
    if target := quarry(view, group, mission):
        if mission.task == "maintain" and group.attacked == target.id and group.cef > 1:
            return Leg(group.at, riding=target.id, cef_spent=1)
        return fly_to(view.reckoned(target))
    if mission.task == "intercept":
        return fly_to(aloft[mission.target].at)
    # A group never flies to a cloaked ship: that would show where it is.
    ship = view.ships[mission.target or group.carrier]
    if not ship.visible or ship.status != "active":
        return Leg(group.at)
    leg = fly_to(ship.at)
    return leg._replace(riding=ship.id) if mission.task == "screen" and near(leg.at, ship.at, SCREEN_REACH) else leg


def second_leg(view: View, group: FighterGroup) -> Leg:
    """After ships move: it keeps station on the ship that it rides with, or makes a secondary move to attack."""
    if group.riding:
        own = view.ships.get(group.riding)
        ship = own if own and own.visible else view.contacts.get(group.riding)
        if not ship or not ship.trail:
            return Leg(group.at)
        began = ship.trail[-view.field.rules.legs_a_move :][0]
        x, y = (round(at + now - before, 9) for at, now, before in zip(group.at, ship.at, began, strict=True))
        return _straight(view.field, group.at, (x, y), math.inf)
    target = quarry(view, group, group.mission)
    if target and group.cef > 1:
        closer = towards(group.at, target.at, SECONDARY_MOVE)
        if [in_strike_range(start, target.at, target.stealth) for start in (group.at, closer)] == [False, True]:
            return Leg(closer, cef_spent=1)
    return Leg(group.at)


def bay_to_land_in(group: FighterGroup, carrier: Ship, groups: Iterable[FighterGroup], landed: int) -> str | None:
    """F2: its own if that is free. The carrier must hold its course, and takes half its bays' worth at a time."""
    working = [bay.id for bay in carrier.working("bay")]
    if not carrier.now.holds_course or landed >= divide_up(len(working), 2):
        return None
    full = {other.bay for other in groups if other.carrier == carrier.id and other.fighters and not other.flying}
    return min((bay for bay in working if bay not in full), key=lambda bay: bay != group.bay, default=None)


def _deck_is_needed(view: View, carrier: Ship, orders: Sequence[Order]) -> bool:
    """F2: whether it launches a group, or one that is coming home can reach it, in this turn."""
    own = [group for group in view.groups.values() if group.carrier == carrier.id and group.fighters]
    for group in own if carrier.working("bay") and carrier.visible else ():
        in_reach = group.flying and near(group.at, carrier.at, group.type.move * view.field.rules.moves_a_turn)
        homing = in_reach and mission_in_force(view, group, ordered_mission(group, orders), view.flights) == GO_HOME
        if launching(group, orders) or (homing and (not group.engaged or of_type(orders, Break, group.id))):
            return True
    return False


FEATURE = Steadying(_deck_is_needed)
