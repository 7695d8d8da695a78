"""What a map is zoomed to."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from bot.display.maps.camera import FRAME, Camera
from bot.display.maps.canvas import Rect
from bot.display.maps.marks import is_small
from bot.display.maps.scene import Scene
from bot.display.maps.style import WIDTH
from bot.display.message import Zoom
from rules.basics.geometry import Point, distance
from rules.views.facts import MapMark

_CLOSE, _FIGHT, _HELM = 12, 16, 34
"""The least width of each view, in mu."""
_HARMLESS = ("wreck", "hulk", "decoy")
_KNOT, _NEXT_DOOR, _SOON, _GUN_RANGE = 8, 14, 24, 36
_GIVE, _AMPLE = 0.78, 32
"""To take in more, a view shrinks to this share of its scale, or to this many pixels to the mu."""
_ROOMY, _TIGHT = 110, 60
"""Pixels between neighbours."""
_WORTH_A_CUT, _WORTH_FALSE_BEARINGS = 1.12, 1.6
"""How many times closer a cut must bring the view. Bearings across it matter in action, or among three sides."""
_TABLE_MARGINS, _FOOTER = (65, 60), 62
_LEAST_HEIGHT, _FOR_LABELS = 520, 170
"""Of a frame that is trimmed, and what it keeps above and below its marks, in pixels."""


def frame_of(scene: Scene) -> Rect:
    """What the header and the footer leave of the picture. One of a set height has no header."""
    top, bottom = (0, scene.height) if scene.height else (FRAME[1], FRAME[3])
    return 0, top, WIDTH, bottom - _FOOTER * bool(scene.footer)


def camera_for(scene: Scene, zoom: Zoom = "fight", panels: bool = True) -> Camera:
    """A ship is steered by true bearings, so a map with one in focus is never cut into panels."""
    units = [mark for mark in scene.marks if not is_small(mark)] or scene.marks
    focus = next((mark for mark in scene.marks if mark.id == scene.focus), None)
    course = [at for one in scene.courses if one.id == scene.focus for at in one.points]
    held, frame = [focus.at, *course] if focus else [], frame_of(scene)
    if zoom == "table" or not (units or scene.zones):
        return Camera.holding([*scene.extent(), *held], _FIGHT, frame, _TABLE_MARGINS)
    if zoom == "close" and units:
        return Camera.holding(held or _thick_of(units), _CLOSE, frame)
    if scene.zones:
        return _on_deployment(scene, units, held)
    if focus:
        foes = [mark.at for mark in units if mark.side != focus.side and mark.kind not in _HARMLESS]
        nearest = sorted(foes, key=lambda at: distance(at, focus.at))[:1]
        held += [link.end for link in scene.links if link.kind == "order" and link.source == focus.id]
        return Camera.holding([*held, *(at for at in nearest if distance(at, focus.at) <= _GUN_RANGE)], _HELM, frame)
    return _on_the_fight(scene, units, panels and scene.may_be_cut)


def trimmed(scene: Scene, camera: Camera) -> Camera:
    """Where everything lies in a flat band, as in an approach, a lower picture leaves out the space round it."""
    ground = scene.ground
    if scene.height or scene.footer or scene.zones or scene.focus or scene.objectives or ground.asteroids:
        return camera
    places = [mark.at for mark in (*scene.marks, *scene.vanished())]
    places += [*(at for course in scene.courses for at in course.points), *(link.end for link in scene.links)]
    levels = [abs(camera.pixel(at)[1] - camera.middle[1]) for at in places]
    left, top, right, bottom = camera.frame
    height = max(2 * round(max(levels, default=0) + _FOR_LABELS), _LEAST_HEIGHT)
    return replace(camera, frame=(left, top, right, min(bottom, top + height)))


def spacing(places: Sequence[Point], share: float = 1 / 3) -> float:
    """That share of them have a neighbour this near."""
    if len(places) < 2:
        return math.inf
    gaps = sorted(sorted(map(partial(math.dist, at), places))[1] for at in places)
    return gaps[int(len(gaps) * share)]


def _on_deployment(scene: Scene, units: Sequence[MapMark], held: Sequence[Point]) -> Camera:
    """The viewer's zone, or as much of it as leaves the ships apart."""
    zones = [zone for side, zone in scene.zones if side == scene.viewer] or [zone for _, zone in scene.zones]
    own = [mark.at for mark in units if mark.side == scene.viewer]
    camera = Camera.holding(
        [*(at for zone in zones for at in (zone[:2], zone[2:])), *own, *held], _HELM, frame_of(scene)
    )
    apart = spacing(own)
    if apart * camera.scale >= _TIGHT:
        return camera
    return Camera.holding([*own, *held], max(_HELM, WIDTH * apart / _TIGHT), camera.frame)


def _on_the_fight(scene: Scene, units: Sequence[MapMark], panels: bool) -> Camera:
    marks = [*scene.marks, *scene.vanished()]
    in_action = {key for link in scene.links if link.kind == "hit" for key in (link.source, link.target)}
    fight = [*_in_the_van(units), *(mark.at for mark in marks if mark.id in in_action or mark.kind == "wreck")]
    ours = (mark.at for mark in units if mark.side == scene.viewer and mark.kind not in _HARMLESS)
    fight += [at for at in ours if at not in fight and any(distance(at, other) <= _NEXT_DOOR for other in fight)]
    places, apart = [mark.at for mark in marks], spacing([mark.at for mark in units])
    own = [course for course in scene.courses if course.side == scene.viewer and course.start in fight]

    goals = [link.end for link in scene.links if link.kind in ("course", "order")]
    spared = [*places, *goals, *_rocks_ahead(scene, [course.start for course in own])]
    worth = _WORTH_FALSE_BEARINGS if in_action or len({mark.side for mark in units}) > 2 else _WORTH_A_CUT
    # A panel is no closer than its ships need, which leaves room for their courses.
    least = min(max(WIDTH * apart / (2 * _ROOMY), _FIGHT), _HELM)

    def framed(points: Sequence[Point]) -> Camera:
        whole = Camera.holding(points, _FIGHT, frame_of(scene))
        if not panels or (apart * whole.scale >= _ROOMY and WIDTH / whole.scale < 1.5 * _GUN_RANGE):
            return whole
        cut = Camera.in_panels(points, least, whole.frame, spared, worth)
        return cut if cut.is_cut else whole

    if own and not in_action:
        # A player aims at where the enemy will be.
        fight += [course.poses[0].at for course in scene.courses if course.start in fight]
    run = [at for _, trail in scene.unseen_trails() for at in trail]
    if run and apart * framed([*fight, *run]).scale >= _ROOMY:
        fight += run
    ahead = [at for course in own for at in course.points]
    return _widened(framed, fight, [*places, *ahead, *goals], may_cut=not in_action)


def _rocks_ahead(scene: Scene, ships: Sequence[Point]) -> list[Point]:
    """Across each asteroid that those ships could soon strike."""
    rocks = scene.ground.asteroids
    near = [rock for rock in rocks if any(distance(at, rock.at) < rock.radius + _SOON for at in ships)]
    return [(rock.at[0] + way * rock.radius, rock.at[1] + way * rock.radius) for rock in near for way in (-1, 0, 1)]


def _gap_to_foe(mark: MapMark, units: Sequence[MapMark]) -> float:
    return min((math.dist(mark.at, other.at) for other in units if other.side != mark.side), default=0)


def _in_the_van(units: Sequence[MapMark]) -> list[Point]:
    """Those about as near an enemy as any of their side is."""
    live = [mark for mark in units if mark.kind not in _HARMLESS] or units
    gaps = sorted(((_gap_to_foe(mark, live), mark) for mark in live), key=lambda pair: -pair[0])
    least = {mark.side: gap for gap, mark in gaps}
    return [mark.at for gap, mark in gaps if gap <= 1.3 * least[mark.side] + _KNOT]


def _thick_of(units: Sequence[MapMark]) -> list[Point]:
    knots = {mark: [other.at for other in units if distance(mark.at, other.at) <= _KNOT] for mark in units}
    return knots[max(units, key=lambda mark: len(knots[mark]) - _gap_to_foe(mark, units) / 2)]


def _widened(framed: Callable[[list[Point]], Camera], held: list[Point], wanted: list[Point], may_cut: bool) -> Camera:
    """With as much that is wanted as costs little, the nearest first."""
    more = sorted(set(wanted) - set(held), key=lambda at: (min(map(partial(math.dist, at), held)), at))

    @cache
    def taking(number: int) -> Camera:
        return framed([*held, *more[:number]])

    def costs_too_much(number: int) -> bool:
        first, wider = taking(0), taking(number)
        is_cut_more = len(wider.panels) > len(first.panels)
        return wider.scale < min(_GIVE * first.scale, _AMPLE) or (is_cut_more and not may_cut)

    if not costs_too_much(len(more)):
        return taking(len(more))
    return taking(bisect_left(range(len(more)), True, key=costs_too_much) - 1)
