"""What a map shows, in mu, gathered from a view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.display.maps.style import drawable
from bot.display.message import MapPicture
from bot.display.text.words import ago
from rules.advice.after_moves import after_moves
from rules.advice.doctrine import as_it_will_be
from rules.advice.missions import ordered_mission, quarry
from rules.advice.paths import as_deployed, path, steady_path
from rules.basics.geometry import Box, Point, arcs_clockwise
from rules.basics.windows import FIRING, MOVING
from rules.mechanics.sensors import identification_range
from rules.mechanics.weapons import WEAPONS, reach
from rules.orders.families import Order
from rules.orders.families.deployment import Deploy
from rules.orders.families.gunnery import Fire
from rules.orders.families.ordnance import LaunchOrdnance, aim_point
from rules.orders.sheet import Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views import facts as f
from rules.views.map_marks import map_marks
from rules.views.view import View

_ARCS_FOR_ALL = 2
"""With more ships than this, arcs are drawn only for the one in focus."""


@dataclass(frozen=True)
class Fan:
    """A ship's reach in each arc, clockwise from the bow."""

    side: str
    pose: Motion
    reaches: tuple[int, ...]
    filled: bool


@dataclass(frozen=True)
class Link:
    side: str
    start: Point
    end: Point
    kind: Literal["hit", "miss", "threat", "order", "dogfight"]


@dataclass
class Scene:
    title: str
    ground: Battlefield
    marks: list[f.MapMark]
    trails: list[tuple[str, list[Point]]] = field(default_factory=list)
    courses: list[tuple[str, Point, list[Motion]]] = field(default_factory=list)
    fans: list[Fan] = field(default_factory=list)
    sensor_rings: list[tuple[str, Point, int]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    zones: list[tuple[str, Box]] = field(default_factory=list)
    key: str = ""

    def points(self) -> list[Point]:
        """What the crop must hold."""
        corners = [corner for _, zone in self.zones for corner in (zone[:2], zone[2:])]
        ends = [pose.at for _, _, poses in self.courses for pose in poses]
        return [*(mark.at for mark in self.marks), *ends, *(link.end for link in self.links), *corners]

    def add_facts(self, facts: Iterable[f.Fact]) -> None:
        """The last fire phase's lines, and its wrecks."""
        scored: dict[tuple[str, Point, Point], int] = {}
        for fact in facts:
            if isinstance(fact, f.Attack):
                line = (fact.side, fact.start, fact.end)
                scored[line] = scored.get(line, 0) + fact.damage
            elif isinstance(fact, f.Destroyed):
                self.marks.append(f.MapMark(fact.ship, fact.side, "wreck", fact.at))
        self.links += [Link(*line, "hit" if damage else "miss") for line, damage in scored.items()]


def scene_of(picture: MapPicture) -> Scene:
    view, sheet = as_deployed(picture.view, picture.sheet), as_it_will_be(picture.view, picture.sheet)
    scene = Scene(picture.title, view.field, list(map_marks(view)))
    scene.marks += [
        f.MapMark(
            last.id, last.side, "last", last.at, last.motion.heading if last.motion else None, ago(view, last.half_turn)
        )
        for last in view.last_known
    ]
    if view.window == "deploy":
        scene.zones = [(side.name, side.zone) for side in view.sides if side.zone]
    _add_motion(scene, view, sheet)
    scene.add_facts(picture.facts)
    _add_threats(scene, view)
    if not view.result:
        _add_own(scene, view, sheet, picture.focus)
    key = {
        "dashes: course": scene.courses,
        "shaded: your guns": scene.fans,
        "dots: identification range": scene.sensor_rings,
    }
    scene.key = " · ".join(words for words, drawn in key.items() if drawn)
    return scene


def _add_motion(scene: Scene, view: View, sheet: Sheet) -> None:
    for ship in view.ships.values():
        if ship.on_table:
            scene.trails.append((ship.side, [*ship.trail, ship.at]))
            scene.courses.append((ship.side, ship.at, path(view, ship, sheet)))
    for contact in view.contacts.values():
        scene.trails.append((contact.side, [*contact.trail, contact.at]))
        if contact.motion:
            scene.courses.append((contact.side, contact.at, steady_path(view, contact.motion)))
    if view.result:
        scene.courses = []


def _places(scene: Scene) -> dict[str, Point]:
    return {mark.id: mark.at for mark in scene.marks}


def _add_threats(scene: Scene, view: View) -> None:
    places = _places(scene)
    for marker in view.markers.values():
        scene.links += [
            Link(marker.side, marker.at, places[key], "threat") for key in marker.attacking if key in places
        ]
    for ship in view.fleet:
        groups = [threat for threat in view.incoming(ship) if threat.id in view.flights]
        scene.links += [Link(group.side, group.at, ship.at, "threat") for group in groups]
    for flight in view.flights.values():
        scene.links += [
            Link(flight.side, flight.at, places[key], "dogfight") for key in flight.engaged if key > flight.id
        ]


def ship_fan(ship: Ship, pose: Motion, rolled: bool, filled: bool) -> Fan:
    weapons = ship.ready(*WEAPONS)
    reaches = [
        max((reach(weapon) for weapon in weapons if arc in weapon.arcs), default=0) for arc in arcs_clockwise(rolled)
    ]
    return Fan(ship.side, pose, tuple(reaches), filled)


def _add_own(scene: Scene, view: View, sheet: Sheet, focus: str) -> None:
    ships = [ship for ship in view.fleet if ship.placed and not ship.decoy]
    scene.sensor_rings = [(ship.side, ship.at, limit) for ship in ships if (limit := identification_range(ship))]
    later = after_moves(view, sheet)
    for ship in (ship for ship in ships if later.ships[ship.id].can_fight):
        if ship.id == focus or (not focus and len(ships) <= _ARCS_FOR_ALL):
            poses = path(view, ship, sheet) if view.window in MOVING else [ship.motion]
            rolled = later.ships[ship.id].rolled
            scene.fans += [ship_fan(ship, pose, rolled, not n) for n, pose in enumerate(poses[: 2 if focus else 1])]
    _add_orders(scene, view, later, sheet.get(view.window, []))


def _add_orders(scene: Scene, view: View, later: View, orders: Sequence[Order]) -> None:
    places = _places(scene)
    ends: list[tuple[str, Point | None]] = []
    for group in later.groups.values():
        if group.flying and view.window in MOVING:
            ends.append((group.id, group.at))
        elif group.flying and (target := quarry(view, group, ordered_mission(group, orders))):
            ends.append((group.id, target.at))
    for order in orders:
        if isinstance(order, Fire) and view.window in FIRING:
            ends.append((order.unit, places.get(order.target)))
        elif isinstance(order, LaunchOrdnance):
            ends.append((order.unit, aim_point(view, order)))
            if order.kind != "missile":
                scene.marks.append(f.MapMark("aim", view.viewer, order.kind, aim_point(view, order)))
        elif isinstance(order, Deploy) and order.decoy and order.at:
            scene.marks.append(f.MapMark(order.decoy, view.viewer, "decoy", order.at, order.heading))
    for unit, end in ends:
        start = places.get(unit) or places.get(view.groups[unit].carrier if unit in view.groups else "")
        if start and end:
            scene.links.append(Link(view.viewer, start, end, "order"))


def caption(mark: f.MapMark, crowded: bool) -> str:
    if mark.kind == "group":
        return f"{mark.id} ×{mark.size}"
    if crowded:
        return mark.id
    name = mark.name if drawable(mark.name) else ""
    words = {
        "signature": f"{mark.size}?",
        "last": f"cloaked, {mark.size}",
        "wreck": "destroyed",
        "ship": name if len(name) <= 18 else name[:17] + "…",
    }
    return f"{mark.id} {words.get(mark.kind, mark.kind)}".strip() if mark.id != "aim" else f"{mark.kind} aim"
