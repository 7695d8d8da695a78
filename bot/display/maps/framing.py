"""What a map is zoomed to, and where each mark then goes: clear of the others, stacked, or as an arrow at the edge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from msgspec.structs import replace

from bot.display.maps.canvas import Pixel, Rect, around, direction
from bot.display.maps.marks import is_small, radius_of
from bot.display.maps.scene import Scene
from bot.display.maps.style import WIDTH
from bot.display.message import Zoom
from rules.basics.geometry import Box, Point, distance
from rules.views.facts import MapMark

FRAME: Rect = (0, 116, WIDTH, WIDTH)
"""The part of the square below the header."""
MIDDLE: Pixel = (WIDTH / 2, (FRAME[1] + FRAME[3]) / 2)
_ROOM = (WIDTH - 2 * 135, FRAME[3] - FRAME[1] - 2 * 115)
"""What is left inside a margin for labels and edge arrows."""
_GRID_STEPS: list[int] = [step * 10**power for power in range(8) for step in (1, 2, 5)]
_CLOSE, _FIGHT, _HELM = 16, 22, 34
"""The least width of each view, in mu."""
_KNOT, _GUN_RANGE = 8, 36
_GIVE = 0.78
"""A view shrinks to this share of its scale, at most, to take in more."""
_EDGE_TO_EDGE = (FRAME[2] - 130, FRAME[3] - FRAME[1] - 180)
CROWD = 12
_STACK, _SAME_WAY, _RIM = 70, 150, 24
"""In pixels."""
_STEPS_ASIDE = [(0.0, 0.0), *(around((0, 0), step, turn) for step in range(14, 150, 14) for turn in range(30, 390, 40))]


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True)
class Camera:
    centre: Point
    scale: float
    """Pixels to the mu."""

    @classmethod
    def holding(cls, points: Sequence[Point], least: float, room: tuple[float, float] = _ROOM) -> Self:
        """The closest view of all the points that is `least` mu across or more."""
        left, bottom, right, top = bounds(points)
        scale = min(room[0] / max(right - left, 1), room[1] / max(top - bottom, 1), WIDTH / least)
        return cls(((left + right) / 2, (bottom + top) / 2), scale)

    def pixel(self, at: Point) -> Pixel:
        return MIDDLE[0] + (at[0] - self.centre[0]) * self.scale, MIDDLE[1] - (at[1] - self.centre[1]) * self.scale

    def shows(self, at: Point, margin: float = 0) -> bool:
        x, y = self.pixel(at)
        return FRAME[0] + margin <= x <= FRAME[2] - margin and FRAME[1] + margin <= y <= FRAME[3] - margin

    @property
    def box(self) -> Box:
        across, up = WIDTH / 2 / self.scale, (FRAME[3] - MIDDLE[1]) / self.scale
        return self.centre[0] - across, self.centre[1] - up, self.centre[0] + across, self.centre[1] + up

    def grid(self) -> tuple[range, range]:
        """The x and y of the grid lines in view."""
        step = next(step for step in _GRID_STEPS if step * self.scale >= 85)
        left, bottom, right, top = map(math.floor, self.box)
        return range(left - left % step + step, right + 1, step), range(bottom - bottom % step + step, top + 1, step)


def camera_for(scene: Scene, zoom: Zoom = "fight") -> Camera:
    units = [mark for mark in scene.marks if not is_small(mark)] or scene.marks
    focus = next((mark for mark in scene.marks if mark.id == scene.focus), None)
    course = [at for one in scene.courses if one.id == scene.focus for at in one.points]
    held = [focus.at, *course] if focus else []
    if zoom == "table" or not (units or scene.zones):
        return Camera.holding([*scene.extent(), *held], _FIGHT, _EDGE_TO_EDGE)
    if scene.zones and not (zoom == "close" and units):
        zones = [zone for side, zone in scene.zones if side == scene.viewer] or [zone for _, zone in scene.zones]
        own = [mark.at for mark in units if mark.side == scene.viewer]
        return Camera.holding([*(at for zone in zones for at in (zone[:2], zone[2:])), *own, *held], _HELM)
    if zoom == "close":
        return Camera.holding(held or _thick_of(units), _CLOSE)
    if focus:
        foes = [mark.at for mark in units if mark.side != focus.side and mark.kind not in ("wreck", "hulk")]
        nearest = sorted(foes, key=lambda at: distance(at, focus.at))[:1]
        return Camera.holding([*held, *(at for at in nearest if distance(at, focus.at) <= _GUN_RANGE)], _HELM)
    fire = [at for link in scene.links if link.kind == "hit" for at in (link.start, link.end)]
    wrecks = [mark.at for mark in units if mark.kind == "wreck"]
    fight = [*_in_the_van(units), *fire, *wrecks, *(at for _, trail in scene.unseen_trails() for at in trail)]
    ahead = [at for one in scene.courses if one.side == scene.viewer and one.start in fight for at in one.points]
    goals = [link.end for link in scene.links if link.kind == "course"]
    return _widened(fight, [*(mark.at for mark in scene.marks), *ahead, *goals])


def _gap_to_foe(mark: MapMark, units: Sequence[MapMark]) -> float:
    return min((distance(mark.at, other.at) for other in units if other.side != mark.side), default=0)


def _in_the_van(units: Sequence[MapMark]) -> list[Point]:
    """Those about as near an enemy as any is."""
    live = [mark for mark in units if mark.kind not in ("wreck", "hulk", "decoy")] or units
    gaps = [(_gap_to_foe(mark, live), mark.at) for mark in live]
    least = min(gap for gap, _ in gaps)
    return [at for gap, at in gaps if gap <= 1.3 * least + _KNOT]


def _thick_of(units: Sequence[MapMark]) -> list[Point]:
    knots = {mark: [other.at for other in units if distance(mark.at, other.at) <= _KNOT] for mark in units}
    return knots[max(units, key=lambda mark: len(knots[mark]) - _gap_to_foe(mark, units) / 2)]


def _widened(points: list[Point], wanted: Sequence[Point]) -> Camera:
    camera = first = Camera.holding(points, _FIGHT)
    for at in sorted(wanted, key=lambda at: distance(at, first.centre)):
        box = bounds([*points, at])
        corners = [box[:2], box[2:]]
        wider = Camera.holding(corners, _FIGHT)
        if wider.scale >= _GIVE * first.scale:
            camera, points = wider, corners
    return camera


@dataclass
class Pin:
    marks: list[MapMark]
    """More than one for a stack of groups or ordnance, or for several that lie the same way out of frame."""
    at: Pixel
    radius: float
    away: float | None = None
    """The range, if it is out of frame."""

    @property
    def mark(self) -> MapMark:
        return self.marks[0]


def pins_of(scene: Scene, camera: Camera, floor: float = FRAME[3]) -> list[Pin]:
    """`floor` is the lowest pixel that no footer covers."""
    shown = [mark for mark in scene.marks if camera.shows(mark.at, _RIM) and camera.pixel(mark.at)[1] < floor - _RIM]
    size = _size(shown, camera)
    # These stand further off, to leave room for their arrows.
    striking = {link.source: link.target for link in scene.links if link.spent or link.kind == "threat"}
    pins: list[Pin] = []
    # The first placed are never moved aside.
    for mark in sorted(shown, key=lambda mark: (mark.id != scene.focus, is_small(mark), mark.kind == "wreck")):
        at, radius = camera.pixel(mark.at), radius_of(mark) * size
        alike = (pin for pin in pins if is_small(mark) and (pin.mark.kind, pin.mark.side) == (mark.kind, mark.side))
        if stack := next((pin for pin in alike if math.dist(camera.pixel(pin.mark.at), at) < _STACK), None):
            stack.marks.append(mark)
        else:
            spacing = 1.9 if mark.id in striking else 1.2 if is_small(mark) else 0.85
            pins.append(Pin([mark], _clear_spot(at, radius, pins, spacing), radius))
    places = {pin.mark.id: pin.at for pin in pins}
    for pin in pins:
        prey = places.get(striking.get(pin.mark.id, ""))
        if prey and pin.mark.kind == "group":
            pin.marks[0] = replace(pin.mark, heading=round(direction(pin.at, prey) / 30))
    return pins + _pointers(pins, scene, camera, shown, floor)


def _size(shown: Sequence[MapMark], camera: Camera) -> float:
    """Marks shrink together as they get closer and more numerous, so that classes still compare."""
    ships = [mark.at for mark in shown if not is_small(mark)]
    if len(ships) <= 3:
        return 1.15
    gaps = sorted(sorted(map(partial(math.dist, at), ships))[1] for at in ships)
    return max(0.62 if len(ships) > CROWD else 0.78, min(1, gaps[len(gaps) // 2] * camera.scale / 110))


def _clear_spot(at: Pixel, radius: float, pins: Sequence[Pin], spacing: float) -> Pixel:
    near = [(pin.at, spacing * (radius + pin.radius)) for pin in pins if math.dist(at, pin.at) < 260]
    for right, down in _STEPS_ASIDE:
        x, y = spot = at[0] + right, at[1] + down
        if FRAME[0] + 20 < x < FRAME[2] - 20 and FRAME[1] + 20 < y < FRAME[3] - 20:
            for place, (other, room) in enumerate(near):
                if math.dist(spot, other) < room:
                    # It is likely to be in the way of the next spots too.
                    near.insert(0, near.pop(place))
                    break
            else:
                return spot
    return at


def _pointers(pins: list[Pin], scene: Scene, camera: Camera, shown: Sequence[MapMark], floor: float) -> list[Pin]:
    """Ranges are from the ship in focus, or else the viewer's nearest in frame, or else the middle."""
    origins = [mark.at for mark in shown if mark.id == scene.focus]
    origins = origins or [mark.at for mark in shown if mark.side == scene.viewer and not is_small(mark)]
    hidden = [mark for mark in scene.marks if mark.kind != "wreck" and mark not in shown]
    ranges = [(min(distance(mark.at, at) for at in origins or [camera.centre]), mark) for mark in hidden]
    pointers: list[Pin] = []
    for away, mark in sorted(ranges, key=lambda pair: (is_small(pair[1]), pair[0])):
        x, y = around((0, 0), 1, direction(MIDDLE, camera.pixel(mark.at)))
        length = 1 / max(abs(x) / (FRAME[2] - MIDDLE[0] - _RIM), abs(y) / (FRAME[3] - MIDDLE[1] - _RIM))
        at = (MIDDLE[0] + x * length, min(MIDDLE[1] + y * length, floor - _RIM))
        if same := next((p for p in pointers if p.mark.side == mark.side and math.dist(p.at, at) < _SAME_WAY), None):
            same.marks.append(mark)
        else:
            pointers.append(Pin([mark], _clear_spot(at, 18, [*pins, *pointers], 1.1), 18, away))
    return pointers
