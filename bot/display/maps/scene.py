"""What a map shows, in mu, gathered from a view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.display.maps.style import drawable
from bot.display.message import MapPicture
from bot.display.text.words import ago
from rules.advice.forecast import as_deployed, path, plotted
from rules.basics.geometry import Box, Point, advance, arcs_clockwise
from rules.basics.windows import FIRING, MID_TURN, MOVING
from rules.mechanics.helm import Pose, leg
from rules.mechanics.sensors import identification_range
from rules.mechanics.weapons import WEAPONS, reach
from rules.orders import model as o
from rules.orders.checks.launchers import aim_point
from rules.orders.sheet import Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.ship import Ship
from rules.views import facts as f
from rules.views.map_marks import blips
from rules.views.view import View

_ARCS_FOR_ALL = 2
"""With more ships than this, arcs are drawn only for the one in focus."""


@dataclass(frozen=True)
class Fan:
    """A ship's reach in each arc, clockwise from the bow."""

    side: str
    pose: Pose
    reaches: tuple[int, ...]
    filled: bool


@dataclass(frozen=True)
class Link:
    side: str
    start: Point
    end: Point
    kind: str
    """`hit`, `miss`, `threat`, `order` or `dogfight`."""


@dataclass
class Scene:
    title: str
    ground: Battlefield
    blips: list[f.MapMark]
    trails: list[tuple[str, list[Point]]] = field(default_factory=list)
    courses: list[tuple[str, Point, list[Pose]]] = field(default_factory=list)
    fans: list[Fan] = field(default_factory=list)
    sensor_rings: list[tuple[str, Point, int]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    zones: list[tuple[str, Box]] = field(default_factory=list)
    key: str = ""

    def points(self) -> list[Point]:
        """What the crop must hold."""
        corners = [corner for _, zone in self.zones for corner in (zone[:2], zone[2:])]
        ends = [pose.at for _, _, poses in self.courses for pose in poses]
        return [*(blip.at for blip in self.blips), *ends, *(link.end for link in self.links), *corners]

    def add_facts(self, facts: Iterable[f.Fact]) -> None:
        """The last fire phase's lines, and its wrecks."""
        scored: dict[tuple[str, Point, Point], int] = {}
        for fact in facts:
            if isinstance(fact, f.Attack):
                line = (fact.side, fact.start, fact.end)
                scored[line] = scored.get(line, 0) + fact.damage
            elif isinstance(fact, f.Destroyed):
                self.blips.append(f.MapMark(fact.ship, fact.side, "wreck", fact.at))
        self.links += [Link(*line, "hit" if damage else "miss") for line, damage in scored.items()]


def scene_of(picture: MapPicture) -> Scene:
    view, sheet = as_deployed(picture.view, picture.sheet), picture.sheet
    scene = Scene(picture.title, view.field, list(blips(view)))
    scene.blips += [
        f.MapMark(last.id, last.side, "last", last.at, last.heading, ago(view, last.half_turn))
        for last in view.last_known
    ]
    if view.window == "deploy":
        scene.zones = [(side.name, side.zone) for side in view.sides if side.zone]
    _add_motion(scene, view, sheet)
    scene.add_facts(picture.facts)
    _add_threats(scene, view)
    if not view.result:
        _add_own(scene, view, sheet, picture.focus)
    parts = ["dashes: course"] * bool(scene.courses) + ["shaded: your guns"] * bool(scene.fans)
    scene.key = " · ".join(parts + ["dots: identification range"] * bool(scene.sensor_rings))
    return scene


def _add_motion(scene: Scene, view: View, sheet: Sheet) -> None:
    for ship in view.ships.values():
        if ship.on_table:
            scene.trails.append((ship.side, [*ship.trail, ship.at]))
            scene.courses.append((ship.side, ship.at, path(view, ship, sheet)))
    mid_turn = view.window in MID_TURN
    for contact in view.contacts.values():
        scene.trails.append((contact.side, [*contact.trail, contact.at]))
        if heading := contact.heading:
            lengths = [leg(contact.velocity, True)] if mid_turn else [leg(contact.velocity, False), contact.velocity]
            poses = [Pose(advance(contact.at, heading, length), heading) for length in lengths]
            scene.courses.append((contact.side, contact.at, poses))
    if view.result:
        scene.courses = []


def _places(scene: Scene) -> dict[str, Point]:
    return {blip.id: blip.at for blip in scene.blips}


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


def _fan(ship: Ship, pose: Pose, rolled: bool, filled: bool) -> Fan:
    weapons = ship.ready(*WEAPONS)
    reaches = [
        max((reach(weapon) for weapon in weapons if arc in weapon.arcs), default=0) for arc in arcs_clockwise(rolled)
    ]
    return Fan(ship.side, pose, tuple(reaches), filled)


def _add_own(scene: Scene, view: View, sheet: Sheet, focus: str) -> None:
    ships = [ship for ship in view.fleet if ship.placed and not ship.decoy]
    scene.sensor_rings = [(ship.side, ship.at, limit) for ship in ships if (limit := identification_range(ship))]
    for ship in ships:
        if ship.id == focus or (not focus and len(ships) <= _ARCS_FOR_ALL):
            poses = path(view, ship, sheet) if view.window in MOVING else [Pose(ship.at, ship.heading)]
            rolled = ship.rolled ^ (view.window == "plot" and plotted(ship, sheet).roll)
            scene.fans += [_fan(ship, pose, rolled, not n) for n, pose in enumerate(poses[: 2 if focus else 1])]
    _add_orders(scene, view, sheet.get(view.window, []))


def _add_orders(scene: Scene, view: View, orders: Sequence[o.Order]) -> None:
    places = _places(scene)
    missions = {key: group.mission for key, group in view.groups.items() if group.flying and group.mission}
    missions |= {order.unit: order.mission for order in o.of_type(orders, o.Fly)}
    ends: list[tuple[str, Point | None]] = [(key, one.at or places.get(one.target)) for key, one in missions.items()]
    for order in orders:
        if isinstance(order, o.Fire) and view.window in FIRING:
            ends.append((order.unit, places.get(order.target)))
        elif isinstance(order, o.Place):
            ends.append((order.unit, aim_point(view, order)))
            if order.kind != "missile":
                scene.blips.append(f.MapMark("aim", view.viewer, order.kind, aim_point(view, order)))
        elif isinstance(order, o.Deploy) and order.decoy and order.at:
            scene.blips.append(f.MapMark(order.decoy, view.viewer, "decoy", order.at, order.heading))
    for unit, end in ends:
        start = places.get(unit) or places.get(view.groups[unit].carrier if unit in view.groups else "")
        if start and end:
            scene.links.append(Link(view.viewer, start, end, "order"))


def caption(blip: f.MapMark, crowded: bool) -> str:
    if blip.kind == "group":
        return f"{blip.id} ×{blip.size}"
    if crowded:
        return blip.id
    name = blip.name if drawable(blip.name) else ""
    words = {
        "signature": f"{blip.size}?",
        "last": f"cloaked, {blip.size}",
        "wreck": "destroyed",
        "ship": name if len(name) <= 18 else name[:17] + "…",
    }
    return f"{blip.id} {words.get(blip.kind, blip.kind)}".strip() if blip.id != "aim" else f"{blip.kind} aim"
