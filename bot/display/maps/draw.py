"""From a picture's description to a file. It is slow: call it off the event loop."""

from bot.display.maps.canvas import png
from bot.display.maps.chart import paint
from bot.display.maps.reach_map import paint_reach
from bot.display.maps.replay import animate
from bot.display.maps.scene import caption, scene_of
from bot.display.maps.status_display import paint_status
from bot.display.message import MapPicture, Picture, ReachPicture, StatusPicture, Upload
from bot.display.text.words import place

_ALT_TEXT = 1024


def draw(picture: Picture) -> Upload:
    if isinstance(picture, MapPicture):
        scene = scene_of(picture)
        marks = "; ".join(f"{caption(mark, False)} at {place(mark.at)}" for mark in scene.marks)
        return Upload("map.png", png(paint(scene)), f"Map: {picture.title}. {marks}"[: _ALT_TEXT // 2])
    if isinstance(picture, ReachPicture):
        return Upload("reach.png", png(paint_reach(picture)), f"Map: {picture.title}")
    if isinstance(picture, StatusPicture):
        return Upload("ship.png", png(paint_status(picture)), f"Status display of {picture.ship.design.name}")
    return Upload("replay.gif", animate(picture), f"Animated replay: {picture.title}")
