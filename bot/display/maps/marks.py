"""The symbol for each kind of thing on a map."""

import math
from typing import NamedTuple

from bot.display.hooks import added
from bot.display.maps.canvas import Canvas, Pixel, around
from bot.display.maps.hulls import hull_of, posed, silhouette
from bot.display.maps.style import FAINT, FIRE, HARM, INK, SPACE, Colour, faded, side_colour
from rules.views.facts import MapMark, MarkKind

_EXHAUST = ((12, -60), (26, -122), (0, -106), (-26, -122), (-12, -60))


class Kind(NamedTuple):
    meaning: str
    """In the key."""
    pixels: int = 0
    """Its radius, unless that is its hull's."""
    is_small: bool = False
    """Several stack into one pin, and a map is not framed for them."""


MARK_KINDS: dict[MarkKind, Kind] = {
    "ship": Kind("identified ship"),
    "hulk": Kind("hulk"),
    "signature": Kind("unidentified: may lie"),
    "bogey": Kind("bogey: size hidden", 26),
    "decoy": Kind("known decoy", 24),
    "cloaked": Kind("cloaked"),
    "last": Kind("last seen here"),
    "group": Kind("fighters, × strength", 25, is_small=True),
    "salvo": Kind("salvo", 20, is_small=True),
    "missile": Kind("missile", 18, is_small=True),
    "plasma": Kind("plasma bolt", 18, is_small=True),
    "wreck": Kind("destroyed", 38),
}
SYMBOLS = dict(added(lambda feature: feature.symbols.items()))
MARK_KINDS |= {kind: Kind(kind, symbol.pixels, is_small=True) for kind, symbol in SYMBOLS.items()}


def radius_of(mark: MapMark) -> float:
    return MARK_KINDS[mark.kind].pixels or hull_of(mark.size).radius


def is_small(mark: MapMark) -> bool:
    return MARK_KINDS[mark.kind].is_small


def draw_mark(canvas: Canvas, mark: MapMark, at: Pixel, radius: float) -> None:
    colour, heading = side_colour(mark.side), mark.heading or 12
    match mark.kind:
        case "ship":
            canvas.polygon(posed(_EXHAUST, at, heading, radius), faded(colour, 0.36))
            _solid(canvas, mark, at, radius, colour)
        case "hulk":
            _solid(canvas, mark, at, radius, faded(FAINT, 0.6))
        case "signature":
            canvas.polygon(silhouette(mark.size, at, heading, radius), SPACE, colour, 4)
        case "bogey":
            canvas.line([at, around(at, radius * 1.2, heading * 30)], colour, 6)
            canvas.circle(at, radius * 0.7, SPACE, colour, 5)
        case "decoy":
            canvas.line([at, around(at, radius * 1.2, heading * 30)], colour, 4)
            canvas.polygon([around(at, radius * 0.75, degrees) for degrees in (0, 90, 180, 270)], SPACE, colour, 4)
        case "cloaked" | "last":
            ink = colour if mark.kind == "cloaked" else faded(colour, 0.6)
            for degrees in range(0, 360, 45):
                canvas.line([around(at, radius, degrees), around(at, radius, degrees + 25)], ink, 4)
            if mark.heading:
                canvas.polygon(silhouette(mark.size, at, mark.heading, radius * 0.7), faded(ink, 0.6))
            else:
                canvas.circle(at, radius * 0.2, ink)
        case "group":
            for degrees in (0, 125, 235):
                fighter = around(at, radius * 0.6, heading * 30 + degrees)
                canvas.polygon(silhouette(None, fighter, heading, radius * 0.58), colour)
        case "missile":
            canvas.polygon(silhouette("scout", at, heading, radius), FIRE, colour, 2)
        case "salvo":
            for degrees in range(0, 360, 60):
                canvas.circle(around(at, radius * 0.7, degrees), radius * 0.27, colour)
            canvas.circle(at, radius * 0.27, FIRE)
        case "plasma":
            canvas.circle(at, radius * 0.85, FIRE, colour, 5)
        case "wreck":
            for share, fill in ((1.1, faded(colour, 0.6)), (0.78, FIRE), (0.36, INK)):
                spikes = [around(at, radius * share * (1, 0.45, 0.8, 0.45)[n % 4], n * 18 + 8) for n in range(20)]
                canvas.polygon(spikes, fill)
        case _:  # only a feature's kind is a key of SYMBOLS, so mypy refuses any other that is left out
            for degrees in range(0, 180, 360 // SYMBOLS[mark.kind].spikes):
                canvas.line([around(at, radius, degrees), around(at, radius, degrees + 180)], colour, 3)
            canvas.circle(at, radius * 0.6, SPACE, colour, 4)


def _solid(canvas: Canvas, mark: MapMark, at: Pixel, radius: float, colour: Colour) -> None:
    heading = mark.heading or 12
    outline = silhouette(mark.size, at, heading, radius)
    canvas.line([*outline, outline[0]], SPACE, 5)
    canvas.polygon(outline, colour)
    canvas.polygon(posed(hull_of(mark.size).starboard, at, heading, radius), faded(colour, 0.75))


def draw_pointer(canvas: Canvas, at: Pixel, degrees: float, colour: Colour) -> None:
    """For what is out of frame."""
    canvas.polygon([around(at, 20, degrees + turn) for turn in (0, 125, 235)], colour)


def draw_pips(
    canvas: Canvas, corner: Pixel, width: float, height: float, health: float, rows: int, colour: Colour
) -> None:
    """One for each hull row, lit while any of it is left."""
    lit, pitch, (left, top) = math.ceil(health * rows), width // rows, corner
    canvas.plate((left - 2, top - 2, left + pitch * rows, top + height + 2), SPACE)
    for row in range(rows):
        fill = colour if row < lit else faded(HARM if lit <= 2 else colour, 0.3)
        canvas.plate((left + row * pitch, top, left + (row + 1) * pitch - (3 if pitch > 10 else 2), top + height), fill)
