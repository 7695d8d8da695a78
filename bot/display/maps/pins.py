"""Where each mark is drawn: clear of the others, stacked, or as an arrow at the edge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.display.maps.camera import FRAME, MIDDLE, Camera
from bot.display.maps.canvas import Pixel, around, direction
from bot.display.maps.marks import is_small, radius_of
from bot.display.maps.scene import Scene
from rules.basics.geometry import distance
from rules.views.facts import MapMark

CROWD = 12
_STACK, _SAME_WAY, _RIM = 70, 150, 24
"""In pixels."""
_STEPS_ASIDE = [(0.0, 0.0), *(around((0, 0), step, turn) for step in range(14, 150, 14) for turn in range(30, 390, 40))]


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
    _add_pointers(pins, scene, camera, shown, floor)
    return pins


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


def _add_pointers(pins: list[Pin], scene: Scene, camera: Camera, shown: Sequence[MapMark], floor: float) -> None:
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
    pins += pointers
