"""The symbol for each kind of thing on a map."""

from typing import assert_never

from bot.display.maps.canvas import Canvas, Pixel, around
from bot.display.maps.style import FAINT, FIRE, SPACE, Colour, faded, side_colour
from rules.views.facts import MapMark


def dart(at: Pixel, heading: int, size: float) -> list[Pixel]:
    bow = heading * 30
    return [
        around(at, size * length, bow + degrees) for length, degrees in ((1, 0), (0.9, 140), (0.35, 180), (0.9, 220))
    ]


def draw_mark(canvas: Canvas, mark: MapMark, at: Pixel, size: float) -> None:
    colour, heading = side_colour(mark.side), mark.heading or 12
    match mark.kind:
        case "ship":
            canvas.polygon(dart(at, heading, size), colour, SPACE, 2)
        case "hulk":
            canvas.polygon(dart(at, heading, size), faded(FAINT, 0.6), SPACE, 2)
        case "signature":
            canvas.polygon(dart(at, heading, size), SPACE, colour, 4)
        case "bogey":
            canvas.line([at, around(at, size * 1.15, heading * 30)], colour, 5)
            canvas.circle(at, size * 0.6, SPACE, colour, 4)
        case "decoy":
            canvas.line([at, around(at, size, heading * 30)], colour, 4)
            canvas.polygon([around(at, size * 0.6, degrees) for degrees in (0, 90, 180, 270)], SPACE, colour, 4)
        case "cloaked" | "last":
            _ghost(canvas, mark, at, size, colour if mark.kind == "cloaked" else faded(colour, 0.6))
        case "group":
            for degrees in (0, 120, 240):
                canvas.circle(around(at, size * 0.42, degrees), size * 0.3, colour, SPACE, 1)
        case "missile":
            canvas.polygon(dart(at, heading, size * 0.6), FIRE, colour, 2)
        case "salvo":
            canvas.cross(at, size * 0.6, colour, 5, tilt=0)
        case "plasma":
            canvas.circle(at, size * 0.45, FIRE, colour, 4)
        case "wreck":
            canvas.cross(at, size * 0.85, colour, 7)
        case _:
            assert_never(mark.kind)


def _ghost(canvas: Canvas, mark: MapMark, at: Pixel, size: float, colour: Colour) -> None:
    for degrees in range(0, 360, 45):
        canvas.line([around(at, size, degrees), around(at, size, degrees + 25)], colour, 4)
    if mark.heading:
        canvas.polygon(dart(at, mark.heading, size * 0.65), None, colour, 3)
    else:
        canvas.circle(at, size * 0.2, colour)
