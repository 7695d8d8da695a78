"""Chooses what a map is zoomed to."""

from collections.abc import Sequence

from bot.display.maps.camera import FRAME, Camera, bounds
from bot.display.maps.marks import is_small
from bot.display.maps.scene import Scene
from bot.display.message import Zoom
from rules.basics.geometry import Point, distance
from rules.views.facts import MapMark

_CLOSE, _FIGHT, _HELM = 16, 22, 34
"""The least width of each view, in mu."""
_KNOT, _GUN_RANGE = 8, 36
_GIVE = 0.78
"""A view shrinks to this share of its scale, at most, to take in more."""
_EDGE_TO_EDGE = (FRAME[2] - 130, FRAME[3] - FRAME[1] - 180)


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
    fight = [*_in_the_van(units), *fire, *wrecks]
    ahead = [at for one in scene.courses if one.side == scene.viewer and one.start in fight for at in one.points]
    return _widened(fight, [*(mark.at for mark in scene.marks), *ahead], _FIGHT)


def _gap_to_foe(mark: MapMark, units: Sequence[MapMark]) -> float:
    return min((distance(mark.at, other.at) for other in units if other.side != mark.side), default=0)


def _in_the_van(units: Sequence[MapMark]) -> list[Point]:
    """Those about as near an enemy as any is."""
    live = [mark for mark in units if mark.kind not in ("wreck", "hulk", "decoy")] or units
    gaps = [(_gap_to_foe(mark, live), mark.at) for mark in live]
    least = min(gap for gap, _ in gaps)
    return [at for gap, at in gaps if gap <= 1.3 * least + _KNOT]


def _thick_of(units: Sequence[MapMark]) -> list[Point]:
    def knot(mark: MapMark) -> list[Point]:
        return [other.at for other in units if distance(mark.at, other.at) <= _KNOT]

    return knot(max(units, key=lambda mark: len(knot(mark)) - _gap_to_foe(mark, units) / 2))


def _widened(points: list[Point], wanted: Sequence[Point], least: float) -> Camera:
    camera = first = Camera.holding(points, least)
    for at in sorted(wanted, key=lambda at: distance(at, first.centre)):
        box = bounds([*points, at])
        corners = [box[:2], box[2:]]
        wider = Camera.holding(corners, least)
        if wider.scale >= _GIVE * first.scale:
            camera, points = wider, corners
    return camera
