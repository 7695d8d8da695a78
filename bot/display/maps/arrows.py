"""The lines between marks: fire, threats, orders and standing courses. Each bends to miss the marks in its way."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, assert_never

from bot.display.maps.camera import Camera
from bot.display.maps.canvas import Canvas, Pixel, around, direction, square
from bot.display.maps.layout import Layout
from bot.display.maps.pins import CROWD, Pin
from bot.display.maps.scene import Link, Scene
from bot.display.maps.style import FIRE, HARM, INK, WIDTH, Colour, faded, side_colour
from bot.display.text.legend import LinkKind
from bot.display.text.words import grouped
from rules.basics.geometry import Point
from rules.views.facts import MapMark

_Ends = tuple[Pin, Pin, LinkKind]
_Pinned = Mapping[str, Sequence[tuple[MapMark, Pin]]]
"""By id, which all of a player's aim points share."""
_MOST_HITS = 14
_FIRE = ("hit", "miss")
_BENDS = (0, 14, -14, 28, -28, 44, -44, 62, -62, 84, -84)
"""How far an arrow's middle may lie to the right of the straight line, in pixels."""
_SHARPEST, _BERTH, _BEND_A_PIECE = 0.2, 7, 6
_CHEVRON_PITCH, _LONGEST_COURSE = 56, 2 * WIDTH


class Arrow(NamedTuple):
    link: Link
    source: Pin
    target: Pin
    points: list[Pixel]
    """From the rim of one to the rim of the other."""


def arrows_of(scene: Scene, camera: Camera, pins: Sequence[Pin]) -> list[Arrow]:
    """The heaviest last. Fire joins the marks where they are drawn, even if they have moved since."""
    pinned = grouped([(mark, pin) for pin in pins for mark in pin.marks], lambda pair: pair[0].id)
    links: dict[_Ends, Link] = {}
    damage: Counter[_Ends] = Counter()
    for link in sorted(scene.links, key=lambda link: link.damage):
        source = _end(link, link.source, link.start, pinned, camera)
        target = _end(link, link.target, link.end, pinned, camera)
        if source is not target and (source.away is None or target.away is None):
            key = source, target, "hit" if link.kind in _FIRE else link.kind
            damage[key] += link.damage
            links[key] = link._replace(damage=damage[key])
    drawn = _worth_drawing(links, len(pins) > CROWD)
    arrows = []
    for source, target, kind in drawn:
        bend = _bend(source, target, pins, (target, source, kind) in drawn) if kind in ("hit", "threat") else 0
        link, points = links[source, target, kind], _curve(source, target, bend)
        if kind in ("course", "order"):
            points = _true_across_cuts(link, source, target, camera) or points
        arrows.append(Arrow(link, source, target, points))
    return sorted(arrows, key=lambda arrow: arrow.link.damage)


def _worth_drawing(links: Mapping[_Ends, Link], crowded: bool) -> list[_Ends]:
    """Heavy fire is thinned to the heaviest hits, with one at least on each target. A crowd loses its guns' misses."""
    hits = sorted((ends for ends, link in links.items() if link.kind == "hit"), key=lambda ends: -links[ends].damage)
    worst = {ends[1]: ends for ends in reversed(hits)}.values()
    others = [ends for ends in hits if ends not in worst][: max(0, _MOST_HITS - len(worst))]
    rest = [ends for ends, link in links.items() if link.kind not in _FIRE]
    misses = [ends for ends, link in links.items() if link.kind == "miss" and (link.spent or not crowded)]
    return [*worst, *others, *misses, *rest]


def _end(link: Link, key: str, at: Point, pinned: _Pinned, camera: Camera) -> Pin:
    """Fire finds its mark wherever that is, even at a pointer. Anything else keeps to its own place."""
    for mark, pin in pinned.get(key, ()):
        if link.kind in _FIRE or (pin.away is None and math.dist(mark.at, at) < 0.1):
            return pin
    return Pin([], camera.pixel(at), 6)


def _bend(source: Pin, target: Pin, pins: Sequence[Pin], is_returned: bool) -> float:
    """No more than is worth it to clear the other marks. Two that fire at each other both keep to their right."""
    (x, y), length = source.at, max(1, math.dist(source.at, target.at))
    run, rise = (target.at[0] - x) / length, (target.at[1] - y) / length
    widest, near = max(_BENDS[1], min(_BENDS[-2], _SHARPEST * length)), []
    for pin in pins:
        across, down = pin.at[0] - x, pin.at[1] - y
        along, aside = (across * run + down * rise) / length, down * run - across * rise
        if 0 < along < 1 and abs(aside) < widest + pin.radius and pin is not source and pin is not target:
            near.append((4 * along * (1 - along), aside, pin.radius + _BERTH))
    best, least = 0, math.inf
    for bend in _BENDS[is_returned:]:
        if abs(bend) > widest or least <= abs(bend) / 9:
            break
        overlap = abs(bend) / 9 + 12 * (is_returned and bend < 0)
        for bulge, aside, berth in near:
            if (gap := abs(aside - bend * bulge)) < berth:
                overlap += berth - gap
        if overlap < least:
            best, least = bend, overlap
    return best


def _curve(source: Pin, target: Pin, bend: float) -> list[Pixel]:
    (x, y), length = source.at, max(1, math.dist(source.at, target.at))
    run, rise = target.at[0] - x, target.at[1] - y
    pace = max(math.hypot(length, 4 * bend), source.radius + target.radius + 1)
    first, last = 0.8 * source.radius / pace, 1 - 0.9 * target.radius / pace
    pieces, points = 1 + math.ceil(abs(bend) / _BEND_A_PIECE), []
    for piece in range(pieces + 1):
        along = first + (last - first) * piece / pieces
        aside = 4 * along * (1 - along) * bend / length
        points.append((x + run * along - rise * aside, y + rise * along + run * aside))
    return points


def _true_across_cuts(link: Link, source: Pin, target: Pin, camera: Camera) -> list[Pixel]:
    """What has yet to be flown keeps its bearing in each panel. Nothing, if it crosses no cut."""
    jogs = camera.path([link.start, link.end])[1:-1]
    if not jogs:
        return []
    start = around(source.at, 0.8 * source.radius, direction(source.at, jogs[0]))
    return [start, *jogs, around(target.at, 0.9 * target.radius, direction(target.at, jogs[-1]))]


def draw_arrows(canvas: Canvas, scene: Scene, arrows: Sequence[Arrow], crowded: bool, layout: Layout) -> None:
    """No label may hide either end of a shot."""
    for link, source, target, points in arrows:
        # Fire gives way to a course in focus.
        strength = 0.42 if link.kind == "hit" and scene.focus else 0.8 if crowded else 1
        colour = faded(side_colour(link.side), strength)
        weight = min(4 + link.damage * 0.6, 12) * (0.6 if crowded else 1)
        if link.kind == "threat":
            canvas.circle(target.at, target.radius + 8, None, HARM, 4)
        if link.kind == "hit":
            canvas.line(
                [around(points[0], 0.4 * source.radius, direction(points[0], source.at)), points[0]], colour, weight
            )
            layout.take(square(around(points[0], 10, direction(*points[:2])), 12))
            layout.take(square(around(points[-1], -10, direction(*points[-2:])), 12))
        draw_link(canvas, link.kind, points, colour, weight)
        if link.kind != "course":
            layout.shun(points)


def _draw_standing_course(canvas: Canvas, points: Sequence[Pixel], colour: Colour) -> None:
    """Chevrons, and a ring at its goal."""
    ink = faded(colour, 0.6)
    for start, end in pairwise(points):
        way = direction(start, end)
        for along in range(_CHEVRON_PITCH // 4, min(round(math.dist(start, end)), _LONGEST_COURSE), _CHEVRON_PITCH):
            tip = around(start, along, way)
            canvas.line([around(tip, -14, way - 40), tip, around(tip, -14, way + 40)], ink, 4)
    canvas.circle(points[-1], 9, None, ink, 4)


def draw_link(canvas: Canvas, kind: LinkKind, points: Sequence[Pixel], colour: Colour, weight: float) -> None:
    """A shot begins with a dot, so that it cannot seem to come from a ship that it only passes."""
    start, end = points[0], points[-1]
    match kind:
        case "hit":
            canvas.arrow(points, colour, weight)
            canvas.circle(start, weight / 2 + 5, colour)
        case "miss":
            canvas.arrow(points, faded(colour, 0.42), 2)
            canvas.circle(start, 5, faded(colour, 0.42))
        case "order":
            canvas.dashes(points, faded(INK, 0.7), 3, 6)
            canvas.arrow([around(end, -14, direction(points[-2], end)), end], faded(INK, 0.7), 2)
        case "course":
            _draw_standing_course(canvas, points, colour)
        case "threat":
            canvas.arrow(points, FIRE, 5)
        case "dogfight":
            canvas.line(points, FIRE, 3)
            canvas.cross(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 15, FIRE, 6)
        case _:
            assert_never(kind)
