"""A scenario's table before any battle: its terrain, zones and objectives."""

from PIL import Image

from bot.display.maps.chart import paint
from bot.display.maps.framing import camera_for
from bot.display.maps.scene import Scene
from bot.display.message import TablePicture


def paint_table(picture: TablePicture) -> Image.Image:
    zones = [(side.name, side.zone) for side in picture.sides if side.zone]
    title = f"{picture.title} · The table"
    scene = Scene(title, picture.field, list(picture.marks), zones=zones, objectives=picture.objectives)
    return paint(scene, camera_for(scene, "table"))
