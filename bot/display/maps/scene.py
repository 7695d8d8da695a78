"""What a map shows, in mu, gathered from a view."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.hooks import Intent, Swathe, added, features
from bot.display.message import Layer, MapPicture
from bot.display.text.credit import attack_words, with_origins
from bot.display.text.legend import LinkKind
from bot.display.text.words import ago, condition_of, lit_pips
from rules.advice.forecast import after_moves
from rules.basics.geometry import Box, Point, arcs_clockwise, distance
from rules.basics.windows import FIRING, MOVING, Moment
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.doctrine.goals import goal_of
from rules.doctrine.paths import as_deployed, next_stop, path, steady_path
from rules.doctrine.unasked import as_it_will_be
from rules.mechanics.sensors import identification_range, size_class
from rules.mechanics.weapons import band_step, reach
from rules.orders.families.deployment import Deploy
from rules.orders.families.gunnery import Fire
from rules.orders.families.ordnance import LaunchOrdnance, aim_point
from rules.orders.listing import Order
from rules.orders.order import with_standing
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.battlefield import SIDES, Battlefield
from rules.pieces.condition import Condition
from rules.pieces.motion import Motion
from rules.pieces.objective import Objective
from rules.pieces.ship import Ship
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.map_marks import map_marks
from rules.views.objectives import known_roles
from rules.views.view import View

_SIDE_OF = {side[0].upper(): side for side in SIDES}
_COURSES_TO_ONE_GOAL = 4
_ARCS_FOR_ALL = 2
"""With more ships than this, arcs are drawn only for the one in focus."""


class Fan(NamedTuple):
    side: str
    pose: Motion
    rings: tuple[tuple[int, ...], ...]
    """For each arc, clockwise from the bow: where each band of its longest gun ends."""

    @property
    def reaches(self) -> list[int]:
        return [max(rings, default=0) for rings in self.rings]


class Link(NamedTuple):
    side: str
    start: Point
    end: Point
    kind: LinkKind
    source: str = ""
    target: str = ""
    damage: int = 0
    spent: f.MarkKind | None = None
    """What struck, for ordnance and fighters, which may have no mark left."""


class Course(NamedTuple):
    id: str
    side: str
    start: Point
    poses: list[Motion]
    bent: bool = False
    """Whether orders have changed it."""

    @property
    def points(self) -> list[Point]:
        return [self.start, *(pose.at for pose in self.poses)]


@dataclass
class Scene:
    title: str
    ground: Battlefield
    marks: list[f.MapMark]
    trails: list[tuple[str, list[Point]]] = field(default_factory=list)
    trail_legs: int = 0
    """How many of the trails' last legs the reader has not seen flown."""
    courses: list[Course] = field(default_factory=list)
    fans: list[Fan] = field(default_factory=list)
    sensor_rings: list[tuple[str, Point, int]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    zones: list[tuple[str, Box]] = field(default_factory=list)
    debris: list[tuple[str, Point]] = field(default_factory=list)
    damage: Counter[str] = field(default_factory=Counter)
    viewer: str = ""
    focus: str = ""
    footer: str = ""
    over: bool = False
    due: list[Motion] = field(default_factory=list)
    """Where the viewer's ships that are still to arrive will be."""
    ranges_kept: list[tuple[Point, int]] = field(default_factory=list)
    """Round the marks of the viewer's standing courses."""
    swathes: list[Swathe] = field(default_factory=list)
    objectives: Sequence[Objective] = ()
    flagged: Collection[str] = ()
    """The ships that are known to have a role."""
    whereabouts: Sequence[Point] = ()
    """Everywhere that a contact could go."""
    rows: Mapping[str, int] = field(default_factory=dict)
    """The hull rows of each ship that is known."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Of each ship that is known, the lost ones included. A fighter group has its carrier's."""
    may_be_cut: bool = True
    """Into panels, where the fleets are far apart."""
    with_ids: bool = False
    """Whether names come with ids, where there is room: for someone who may type orders."""
    height: int = 0
    """In pixels, if it is not to be square."""

    def vanished(self) -> list[f.MapMark]:
        """What fired or was fired at, and has no mark left: spent ordnance, lost fighters, a ship that has gone."""
        present, gone = {mark.id for mark in self.marks}, {}
        for link in (link for link in self.links if link.kind in ("hit", "miss")):
            if link.source not in present:
                gone[link.source] = f.MapMark(link.source, link.side, link.spent or "last", link.start)
            if link.target not in present:
                gone[link.target] = f.MapMark(link.target, _SIDE_OF.get(link.target[0], ""), "last", link.end)
        return [replace(mark, name=self.names.get(key, "")) for key, mark in gone.items()]

    def extent(self) -> list[Point]:
        """The table's corners, and everything on it or off it."""
        table = [(0.0, 0.0), self.ground.table] if self.ground.table else []
        corners = [corner for _, zone in self.zones for corner in (zone[:2], zone[2:])]
        return [*table, *corners, *(mark.at for mark in self.marks)] or [(0, 0), (72, 48)]

    def unseen_trails(self) -> list[tuple[str, list[Point]]]:
        return [(side, trail[-1 - self.trail_legs :]) for side, trail in self.trails if self.trail_legs]

    def add_facts(self, facts: Iterable[Fact]) -> None:
        """The last fire phase's arrows and damage, and its wrecks."""
        scored: Counter[Link] = Counter()
        for fact in facts:
            if isinstance(fact, f.Attack):
                spent = attack_words(fact.weapon).mark
                scored[Link(fact.side, fact.start, fact.end, "miss", fact.source, fact.target, 0, spent)] += fact.damage
                self.damage[fact.target] += fact.damage
            elif isinstance(fact, f.Destroyed):
                self.marks.append(f.MapMark(fact.ship, fact.side, "wreck", fact.at, name=self.names.get(fact.ship, "")))
            else:
                self.swathes += [swathe for feature in features() for swathe in feature.traces(self.ground, fact)]
        self.links += [link._replace(kind="hit", damage=damage) if damage else link for link, damage in scored.items()]


def hull_left(ship: Condition) -> float:
    """The share of its pips that are lit."""
    return lit_pips(ship) / len(ship.design.rows)


def hull_rows(view: View) -> dict[str, int]:
    known = {key: condition_of(view, key) for key in (*view.ships, *view.contacts)}
    return {key: len(ship.design.rows) for key, ship in known.items() if ship}


def marks_of(view: View) -> list[f.MapMark]:
    """With what the referee's frames leave out: own ships' classes, whole hull rows, and last known places."""
    marks = []
    for mark in map_marks(view):
        ship = condition_of(view, mark.id)
        if ship and mark.health is not None:
            mark = replace(mark, size=size_class(ship.design.mass), health=hull_left(ship))
        marks.append(mark)
    for last in view.last_known:
        heading = last.motion.heading if last.motion else None
        when, name = ago(view, last.move_number), view.names.get(last.id, "")
        marks.append(f.MapMark(last.id, last.side, "last", last.at, heading, when, name))
    return marks


def scene_as_it_stands(view: View, facts: Sequence[Fact]) -> Scene:
    """What is there and what has just happened, with nothing of what is planned or expected."""
    scene = Scene("", view.field, marks_of(view), viewer=view.viewer)
    scene.rows, scene.names = hull_rows(view), _names(view, facts)
    scene.objectives = [one.objective for one in view.objectives]
    scene.flagged = known_roles(view)
    scene.add_facts(facts)
    _add_threats(scene, view)
    return scene


def scene_of(picture: MapPicture) -> Scene:
    view, sheet = as_deployed(picture.view, picture.sheet), as_it_will_be(picture.view, picture.sheet)
    scene = scene_as_it_stands(view, () if "fire" in picture.without else picture.facts)
    scene.title, scene.focus = picture.title, picture.focus
    scene.with_ids, scene.height = bool(view.ships) and not view.result, picture.height
    if view.window == "deploy":
        scene.zones = [(side.name, side.zone) for side in view.sides if side.zone]
        for left, bottom, right, top in (zone for side, zone in scene.zones if side == view.viewer):
            scene.footer = f"Your zone: x {left:.4g} to {right:.4g}, y {bottom:.4g} to {top:.4g}"
    scene.due = [ship.motion for ship in view.ships.values() if ship.arrival]
    present = [ship for ship in view.ships.values() if ship.on_table]
    scene.trails = [(ship.side, [*ship.trail, ship.at]) for ship in present]
    scene.trails += [(contact.side, [*contact.trail, contact.at]) for contact in view.contacts.values()]
    if picture.trail_from:
        scene.trail_legs = _legs_flown(view, picture.trail_from)
    if not view.result:
        for ship in present:
            poses = path(view, ship, sheet)
            scene.courses.append(Course(ship.id, ship.side, ship.at, poses, poses != path(view, ship, {})))
        for contact in view.contacts.values():
            if contact.motion:
                scene.courses.append(Course(contact.id, contact.side, contact.at, steady_path(view, contact.motion)))
        _add_own(scene, view, sheet)
        _add_standing_courses(scene, view, sheet.get(view.window, []))
    _leave_out(scene, picture.without)
    return scene


def _leave_out(scene: Scene, layers: Collection[Layer]) -> None:
    if "fan" in layers:
        scene.fans = []
    if "sensor ring" in layers:
        scene.sensor_rings = []
    if "gap" in layers:
        scene.may_be_cut = False
    if "ids" in layers:
        scene.with_ids = False
    if "ahead" in layers:
        scene.courses = [course for course in scene.courses if course.id == scene.focus]


def _names(view: View, facts: Sequence[Fact]) -> dict[str, str]:
    origins = with_origins(view, facts).origins
    return {piece: view.names.get(origin.ship, origin.ship) for piece, origin in origins.items()} | view.names


def _legs_flown(view: View, since: Moment) -> int:
    rules = view.field.rules
    moves_to_come = (since.window in MOVING) - (view.window in MOVING)
    return (view.move_number - rules.move_number(since) + moves_to_come) * rules.legs_a_move


def _add_threats(scene: Scene, view: View) -> None:
    places = {mark.id: mark.at for mark in scene.marks}
    for marker in view.markers.values():
        targets = [key for key in marker.attacking if key in places]
        scene.links += [Link(marker.side, marker.at, places[key], "threat", marker.id, key) for key in targets]
    for ship in view.fleet:
        groups = [threat for threat in view.incoming(ship) if threat.id in view.flights]
        scene.links += [Link(group.side, group.at, ship.at, "threat", group.id, ship.id) for group in groups]
    for flight in view.flights.values():
        enemies = [key for key in flight.engaged if key > flight.id]
        scene.links += [Link(flight.side, flight.at, places[key], "dogfight", flight.id, key) for key in enemies]


def _rings(guns: Sequence[System]) -> tuple[int, ...]:
    """Of two that reach as far, the one with fewer bands keeps the map clear."""
    if not guns:
        return ()
    furthest, band = max((reach(gun), band_step([gun])) for gun in guns)
    return tuple(range(band, furthest + 1, band))


def ship_fan(ship: Ship, pose: Motion, rolled: bool) -> Fan:
    weapons = ship.ready(*WEAPONS)
    by_arc = ([weapon for weapon in weapons if arc in weapon.arcs] for arc in arcs_clockwise(rolled))
    return Fan(ship.side, pose, tuple(map(_rings, by_arc)))


def _add_own(scene: Scene, view: View, sheet: Sheet) -> None:
    ships = [ship for ship in view.fleet if ship.placed and not ship.decoy]
    if any(contact.kind in ("signature", "bogey") for contact in view.contacts.values()):
        rings = ((ship.side, ship.at, identification_range(ship)) for ship in ships)
        scene.sensor_rings = [(side, at, radius) for side, at, radius in rings if radius]
    later = after_moves(view, sheet)
    launched = (ship for ship in later.fleet if ship.decoy and ship.id not in view.ships)
    scene.marks += [f.MapMark("new", view.viewer, "decoy", ship.at, ship.heading) for ship in launched]
    for ship in (ship for ship in ships if later.ships[ship.id].may(Act.ATTACK)):
        if ship.id == scene.focus or (not scene.focus and len(ships) <= _ARCS_FOR_ALL and view.window != "deploy"):
            pose = next_stop(view, path(view, ship, sheet)) if view.window in MOVING else ship.motion
            scene.fans.append(ship_fan(ship, pose, later.ships[ship.id].rolled))
    plans = [*added(lambda feature: feature.plans(view, sheet)), *_plans(view, sheet.get(view.window, []))]
    places = {mark.id: mark.at for mark in scene.marks}
    for unit, towards in (plan for plan in plans if isinstance(plan, Intent)):
        start = places.get(unit) or places.get(view.groups[unit].carrier if unit in view.groups else "")
        end = places.get(towards) if isinstance(towards, str) else towards
        if start and end:
            target = next((key for key, at in places.items() if at == end), "")
            scene.links.append(Link(view.viewer, start, end, "order", unit, target))
    scene.marks += [plan for plan in plans if isinstance(plan, f.MapMark)]
    scene.swathes += [plan for plan in plans if isinstance(plan, Swathe)]


def _add_standing_courses(scene: Scene, view: View, orders: Sequence[Order]) -> None:
    """Of the ships that steer for one thing, only the nearest few are drawn, and the one in focus."""
    view, drawn = with_standing(view, orders), Counter[Point]()
    goals = [(ship, goal) for ship in view.fleet if ship.placed and (goal := goal_of(view, ship, orders))]
    for ship, goal in sorted(goals, key=lambda pair: distance(pair[0].at, pair[1].motion.at)):
        at, course = goal.motion.at, goal.course
        drawn[at] += 1
        if ship.id == scene.focus or (drawn[at] <= _COURSES_TO_ONE_GOAL and not scene.focus):
            scene.links.append(Link(ship.side, ship.at, at, "course", ship.id, course.mark))
            if course.mu and (at, course.mu) not in scene.ranges_kept:
                scene.ranges_kept.append((at, course.mu))


def _plans(view: View, orders: Sequence[Order]) -> Iterator[Intent | f.MapMark]:
    for order in orders:
        if isinstance(order, Fire) and view.window in FIRING:
            yield Intent(order.unit, order.target)
        elif isinstance(order, LaunchOrdnance):
            yield Intent(order.unit, aim_point(view, order))
            if order.kind != "missile":
                yield f.MapMark("aim", view.viewer, order.kind, aim_point(view, order))
        elif isinstance(order, Deploy) and order.decoy and order.at:
            yield f.MapMark(order.decoy, view.viewer, "decoy", order.at, order.heading)
