"""The map of one contact's reach: its known guns, and everywhere that it could be after the next half-move."""

from collections.abc import Sequence
from functools import partial

from PIL import Image

from bot.display.maps import style
from bot.display.maps.camera import Camera
from bot.display.maps.canvas import Canvas, Pixel, Rect, arc_points
from bot.display.maps.chart import FRAME, paint
from bot.display.maps.labels import Layout
from bot.display.maps.marks import draw_mark
from bot.display.maps.scene import Fan, Scene, scene_of, ship_fan
from bot.display.message import MapPicture, ReachPicture
from rules.advice.whereabouts import stand_in, whereabouts
from rules.basics.geometry import Point, advance, distance
from rules.views.facts import MapMark

_INSET = 440
_LEGIBLE = 200
"""In pixels. A smaller area is lost on a phone, and gets a close-up."""
_NEARBY = 48


def paint_reach(picture: ReachPicture) -> Image.Image:
    contact = picture.view.contacts[picture.track]
    found, ship = whereabouts(picture.view, contact), stand_in(contact)
    assert found
    scene = scene_of(MapPicture(picture.title, picture.view, picture.sheet))
    scene.fans = [ship_fan(ship, ship.motion, ship.rolled, filled=True)] if ship and ship.status == "active" else []
    scene.sensor_rings, scene.links = [], []
    scene.courses = [course for course in scene.courses if course[0] == picture.view.viewer]
    scene.key = "yellow: where it could be" + (" · shaded: its guns now" if scene.fans else "")
    own = [mark.at for mark in scene.marks if mark.id in picture.view.ships]
    nearest = sorted((at for at in own if distance(at, contact.at) <= _NEARBY), key=partial(distance, contact.at))[:1]
    tips = [tip for fan in scene.fans for tip in _tips(fan)]
    camera = Camera([contact.at, *found.places, *tips, *nearest], scene.ground, FRAME)
    scene.marks = [mark for mark in scene.marks if camera.shows(camera.pixel(mark.at))]
    area = [camera.pixel(at) for at in found.places]

    def under_marks(canvas: Canvas, layout: Layout) -> None:
        for fan in scene.fans:
            _fan_edge(canvas, camera, fan)
        _area(canvas, area, dot=0)
        # No label may cover it.
        xs, ys = zip(*area, strict=True)
        layout.take((min(xs), min(ys), max(xs), max(ys)))

    image = paint(scene, camera, under_marks=under_marks)
    if _span(area) < _LEGIBLE:
        mark = next(mark for mark in scene.marks if mark.id == contact.id)
        corner = _emptiest_corner(scene, camera, [camera.pixel(tip) for tip in tips])
        image.paste(_close_up(mark, found.places), (round(corner[0]), round(corner[1])))
    return image


def _tips(fan: Fan) -> list[Point]:
    return [
        advance(fan.pose.at, fan.pose.heading + 2 * arc + point, reach)
        for arc, reach in enumerate(fan.reaches)
        for point in (-1, 0, 1)
    ]


def _fan_edge(canvas: Canvas, camera: Camera, fan: Fan) -> None:
    centre, edge = camera.pixel(fan.pose.at), []
    for arc, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + arc * 60 - 30
        edge += arc_points(centre, reach * camera.scale, start, start + 60)
    canvas.polygon(edge, None, style.faded(style.side_colour(fan.side), 0.7), 6)


def _span(points: Sequence[Point]) -> float:
    return float(max(max(axis) - min(axis) for axis in zip(*points, strict=True)))


def outline(points: Sequence[Pixel]) -> list[Pixel]:
    """The convex hull, by the monotone chain."""

    def half(ordered: list[Pixel]) -> list[Pixel]:
        chain: list[Pixel] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    ordered = sorted(set(points))
    return half(ordered) + half(ordered[::-1]) or ordered


def _area(canvas: Canvas, places: list[Pixel], dot: float) -> None:
    edge = outline(places)
    if len(edge) > 1:
        canvas.polygon(edge, style.faded(style.FIRE, 0.36), style.FIRE, 7)
    else:
        canvas.circle(edge[0], 14, style.FIRE)
    for at in places if dot else ():
        canvas.circle(at, dot, style.FIRE)


def _emptiest_corner(scene: Scene, camera: Camera, tips: list[Pixel]) -> Rect:
    marks = [camera.pixel(mark.at) for mark in scene.marks]

    def hidden(rect: Rect) -> list[int]:
        # The margin allows for labels.
        left, top, right, bottom = rect[0] - 120, rect[1] - 60, rect[2] + 120, rect[3] + 60
        return [sum(left < x < right and top < y < bottom for x, y in points) for points in (marks, tips)]

    xs, ys = (FRAME[2] - _INSET, FRAME[0]), (FRAME[1], FRAME[3] - _INSET)
    return min(((x, y, x + _INSET, y + _INSET) for y in ys for x in xs), key=hidden)


def _close_up(mark: MapMark, places: Sequence[Point]) -> Image.Image:
    points = [mark.at, *places]
    across, up = ((max(axis) + min(axis)) / 2 for axis in zip(*points, strict=True))
    scale = (_INSET - 170) / max(_span(points), 2)
    start, *area = [(_INSET / 2 + (x - across) * scale, _INSET / 2 + 30 - (y - up) * scale) for x, y in points]
    canvas = Canvas(_INSET, _INSET, style.OFF_TABLE)
    _area(canvas, area, dot=9 if len(area) < 40 else 4)
    draw_mark(canvas, mark, start, 36)
    furthest = max(distance(mark.at, at) for at in places)
    canvas.text((_INSET / 2, 42), f"moves up to {furthest:.0f} mu", 50, style.FIRE, 0.5)
    canvas.box((0, 0, _INSET, _INSET), None, style.EDGE, 5)
    return canvas.finish()
