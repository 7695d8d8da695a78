"""A map for one contact: its known guns, and everywhere that it could be after the next half-move."""

from collections.abc import Sequence
from functools import partial

from PIL import Image

from bot.display.maps import style
from bot.display.maps.camera import Camera, bounds
from bot.display.maps.canvas import Canvas, Pixel
from bot.display.maps.chart import paint
from bot.display.maps.ground import fan_edge
from bot.display.maps.layout import Layout
from bot.display.maps.scene import scene_of, ship_fan
from bot.display.message import MapPicture, ReachPicture
from rules.advice.whereabouts import whereabouts
from rules.basics.geometry import distance
from rules.views.stand_ins import stand_in

_NEARBY, _LEAST_WIDTH = 36, 32


def paint_whereabouts(picture: ReachPicture) -> Image.Image:
    contact = picture.view.contacts[picture.track]
    found, ship = whereabouts(picture.view, contact), (stand_in(picture.view, contact) if contact.known else None)
    assert found
    scene = scene_of(MapPicture(picture.title, picture.view, picture.sheet))
    scene.fans = [ship_fan(ship, ship.motion, ship.rolled)] if ship and ship.status == "active" else []
    scene.sensor_rings, scene.links = [], []
    scene.courses = [course for course in scene.courses if course.side == picture.view.viewer]
    scene.footer = "yellow: where it could be" + (" · shaded: its guns now" if scene.fans else "")
    own = [mark.at for mark in scene.marks if mark.id in picture.view.ships]
    nearest = sorted((at for at in own if distance(at, contact.at) <= _NEARBY), key=partial(distance, contact.at))[:1]
    camera = Camera.holding([contact.at, *found.places, *nearest], _LEAST_WIDTH)
    area = [camera.pixel(at) for at in found.places]

    def under_marks(canvas: Canvas, layout: Layout) -> None:
        for fan in scene.fans:
            canvas.polygon(fan_edge(camera, fan), None, style.faded(style.side_colour(fan.side), 0.7), 4)
        edge = outline(area)
        if len(edge) > 1:
            canvas.polygon(edge, style.faded(style.FIRE, 0.36), style.FIRE, 5)
        else:
            canvas.circle(edge[0], 14, style.FIRE)
        layout.take(bounds(area))

    return paint(scene, camera, under_marks=under_marks)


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
