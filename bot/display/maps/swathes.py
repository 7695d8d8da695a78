"""The ground that fronts have swept, and are about to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.display.maps.canvas import Canvas, Pixel
from bot.display.maps.style import FIRE, faded, side_colour
from rules.basics.geometry import Point
from rules.features.fronts.model import corners, stretches
from rules.pieces.battlefield import Battlefield
from rules.pieces.front import Front


class Swathe(NamedTuple):
    side: str
    corners: list[Point]
    swept: bool


def swathes_of(field: Battlefield, fronts: Iterable[Front], swept: bool = False) -> list[Swathe]:
    return [Swathe(front.side, corners(front, one), swept) for front in fronts for one in stretches(field, front)]


def draw_swathe(canvas: Canvas, outline: Sequence[Pixel], side: str, swept: bool) -> None:
    if swept:
        canvas.polygon(outline, faded(FIRE, 0.25), faded(side_colour(side), 0.5), 2)
    else:
        canvas.polygon(outline, faded(side_colour(side), 0.25), FIRE, 3)
