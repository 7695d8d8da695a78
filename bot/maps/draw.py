"""From a picture's description to a file. It is slow: call it off the event loop."""

from bot.maps.canvas import png
from bot.maps.chart import paint
from bot.maps.replay import animate
from bot.maps.scene import caption, scene_of
from bot.maps.status_display import paint_status
from bot.message import MapPicture, Picture, StatusPicture, Upload
from bot.text.words import place

_ALT_TEXT = 1024


def draw(picture: Picture) -> Upload:
    if isinstance(picture, MapPicture):
        scene = scene_of(picture)
        marks = "; ".join(f"{caption(blip, False)} at {place(blip.at)}" for blip in scene.blips)
        return Upload("map.png", png(paint(scene)), f"Map: {picture.title}. {marks}"[: _ALT_TEXT // 2])
    if isinstance(picture, StatusPicture):
        return Upload("ship.png", png(paint_status(picture)), f"Status display of {picture.ship.design.name}")
    return Upload("replay.gif", animate(picture), f"Animated replay: {picture.title}")
