"""Where each mark goes: at its place, a little aside to clear another, in a stack, or as a pointer at the edge."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.display.maps.camera import Camera, room_in
from bot.display.maps.canvas import Pixel, around, direction
from bot.display.maps.framing import spacing
from bot.display.maps.marks import is_small, radius_of
from bot.display.maps.scene import Scene
from rules.basics.geometry import distance
from rules.views.facts import MapMark

CROWD = 12
MOST_ASIDE = 2
"""In mu. A ship that would have to be drawn further from its place joins a stack of its side, if one is near."""
_STACK, _SAME_WAY, _RIM, _ARROW_ROOM = 70, 150, 24, 34
_SMALLEST, _POINTER = 17, 20
"""In pixels."""
_STEPS_ASIDE = (*range(6, 60, 6), *range(60, 420, 16))
_TURNS = (0, 35, -35, 70, -70, 105, -105, 140, -140, 180)


@dataclass(eq=False)
class Pin:
    marks: list[MapMark]
    """More than one for a stack, or for several that lie the same way out of frame."""
    at: Pixel
    radius: float
    away: float | None = None
    """The range, if it is out of frame."""
    vanished: bool = False
    """It is there only as the end of an arrow."""

    @property
    def mark(self) -> MapMark:
        return self.marks[0]

    def true_places(self, camera: Camera) -> list[Pixel]:
        """Of its ships that it does not cover."""
        places = [camera.pixel(mark.at) for mark in self.marks if self.away is None and not is_small(mark)]
        return [at for at in places if math.dist(at, self.at) > self.radius]


class _Pinning:
    def __init__(self, camera: Camera) -> None:
        self.pins: list[Pin] = []
        self._frame, self._gutters = camera.frame, camera.gutters

    def _has_room(self, x: float, y: float, radius: float) -> bool:
        left, top, right, bottom = self._frame
        return (
            left + _POINTER < x < right - _POINTER
            and top + _POINTER < y < bottom - _POINTER
            and not any(a - radius < x < c + radius and b - radius < y < d + radius for a, b, c, d in self._gutters)
        )

    def clear_spot(self, at: Pixel, radius: float, foes: Collection[str] = (), most: float = math.inf) -> Pixel | None:
        """It moves away from what is in its way, and leaves room for an arrow between it and each of its foes."""
        rooms = [(pin.at, radius + pin.radius + _ARROW_ROOM * (pin.marks[0].id in foes)) for pin in self.pins]
        in_the_way = next((other for other, room in rooms if math.dist(at, other) < room), None)
        if in_the_way is None:
            return at
        for spot in _spots_round(at, direction(in_the_way, at), most):
            for place, (other, room) in enumerate(rooms):
                if math.dist(spot, other) < room:
                    # It is likely to be in the way of the next spots too.
                    rooms.insert(0, rooms.pop(place))
                    break
            else:
                if self._has_room(*spot, radius):
                    return spot
        return None


def _spots_round(at: Pixel, way: float, most: float) -> Iterator[Pixel]:
    units = [around((0, 0), 1, way + turn) for turn in _TURNS]
    return ((at[0] + x * step, at[1] + y * step) for step in _STEPS_ASIDE if step <= most for x, y in units)


def pins_of(scene: Scene, camera: Camera) -> list[Pin]:
    vanished, pinning = scene.vanished(), _Pinning(camera)
    marks = [*scene.marks, *vanished]
    shown = [mark for mark in marks if camera.shows(mark.at, _RIM)]
    radii, foes = _radii(shown, camera), _foes(scene)
    # The first placed are never moved aside.
    for mark in sorted(shown, key=lambda mark: (mark.id != scene.focus, is_small(mark), mark.kind != "wreck")):
        at, radius, is_gone = camera.pixel(mark.at), radii[mark], mark in vanished
        if is_small(mark):
            stack = _stack_for(mark, is_gone, pinning.pins, camera)
            spot = None if stack else pinning.clear_spot(at, radius, foes[mark.id])
        else:
            most = MOST_ASIDE * camera.scale
            spot = pinning.clear_spot(at, radius, foes[mark.id], most) or pinning.clear_spot(at, radius, (), most)
            stack = None if spot else _stack_for(mark, is_gone, pinning.pins, camera)
        if stack:
            stack.marks.append(mark)
        else:
            pinning.pins.append(Pin([mark], spot or pinning.clear_spot(at, radius) or at, radius, vanished=is_gone))
    _face_prey(pinning.pins, scene)
    _add_pointers(pinning, scene, camera, shown)
    return pinning.pins


def _foes(scene: Scene) -> dict[str, set[str]]:
    foes: dict[str, set[str]] = defaultdict(set)
    for link in scene.links:
        if link.kind in ("hit", "miss", "threat", "dogfight"):
            foes[link.source].add(link.target)
            foes[link.target].add(link.source)
    return foes


def _stack_for(mark: MapMark, is_gone: bool, pins: Sequence[Pin], camera: Camera) -> Pin | None:
    """The nearest of its own side and sort, if that is close."""

    def is_alike(pin: Pin) -> bool:
        if is_small(mark):
            is_planned_alike = (pin.mark.id == "aim") == (mark.id == "aim")
            return pin.mark.kind == mark.kind and is_planned_alike and (pin.vanished == is_gone or mark.kind == "group")
        return (pin.mark.kind == "wreck") == (mark.kind == "wreck")

    at = camera.pixel(mark.at)
    near = _STACK / camera.scale
    close = (pin for pin in pins if math.dist(pin.marks[0].at, mark.at) < near and pin.mark.side == mark.side)
    return min(filter(is_alike, close), key=lambda pin: math.dist(pin.at, at), default=None)


def _radii(shown: Sequence[MapMark], camera: Camera) -> dict[MapMark, float]:
    """Marks shrink together as they get closer and more numerous, so that classes still compare.

    One that is hard by another shrinks further, rather than be moved far.
    """
    ships = [mark.at for mark in shown if not is_small(mark)]
    least = 0.68 if len(ships) > CROWD else 0.82
    size = 1.15 if len(ships) <= 3 else max(least, min(1, spacing(ships, 0.5) * camera.scale / 110))
    radii = {}
    for mark in shown:
        gaps = [] if is_small(mark) else sorted(map(partial(math.dist, mark.at), ships))[1:2]
        room = min(((gap + MOST_ASIDE / 4) * camera.scale / 2 for gap in gaps), default=math.inf)
        radii[mark] = min(radius_of(mark) * size, max(_SMALLEST, room))
    return radii


def _face_prey(pins: Sequence[Pin], scene: Scene) -> None:
    """Fighters have no heading of their own, and spent ordnance has none left."""
    places = {mark.id: pin.at for pin in pins for mark in pin.marks}
    prey = {link.source: link.target for link in scene.links if link.spent or link.kind == "threat"}
    for pin in pins:
        if pin.mark.heading is None and (at := places.get(prey.get(pin.mark.id, ""))):
            pin.marks[0] = replace(pin.mark, heading=round(direction(pin.at, at) / 30))


def _add_pointers(pinning: _Pinning, scene: Scene, camera: Camera, shown: Sequence[MapMark]) -> None:
    """Ranges are from the ship in focus, or else the viewer's nearest in frame, or else the nearest ship in frame."""
    ships = [mark for mark in shown if not is_small(mark)]
    origins = [mark.at for mark in shown if mark.id == scene.focus]
    origins = origins or [mark.at for mark in ships if mark.side == scene.viewer] or [mark.at for mark in ships]
    in_frame = set(shown)
    hidden = [mark for mark in scene.marks if mark.kind != "wreck" and mark not in in_frame]
    ranges = [(min(distance(mark.at, at) for at in origins or [camera.centre]), mark) for mark in hidden]
    wide, high = room_in(camera.frame, (_RIM, _RIM))
    pointers: list[Pin] = []
    # A pointer is named for a flagged ship that lies that way, or else the biggest.
    ranges.sort(key=lambda pair: (pair[1].id not in scene.flagged, is_small(pair[1]), -radius_of(pair[1]), pair[0]))
    for away, mark in ranges:
        way = direction(camera.middle, camera.pixel(mark.at))
        x, y = around((0, 0), 1, way)
        at = around(camera.middle, 1 / max(2 * abs(x) / wide, 2 * abs(y) / high), way)
        if same := next((p for p in pointers if p.mark.side == mark.side and math.dist(p.at, at) < _SAME_WAY), None):
            same.marks.append(mark)
        else:
            pointers.append(Pin([mark], pinning.clear_spot(at, _POINTER) or at, _POINTER, away))
            pinning.pins.append(pointers[-1])
