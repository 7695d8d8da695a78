"""The symbol for each kind of thing on a map, and the silhouette of each class of ship."""

import math
from typing import NamedTuple

from bot.display.hooks import added
from bot.display.maps.canvas import Canvas, Pixel, around
from bot.display.maps.style import FAINT, FIRE, HARM, INK, SPACE, Colour, faded, side_colour
from rules.mechanics.movement import movement_on
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.pieces.battlefield import Battlefield
from rules.views.facts import MapMark, MarkKind

_EXHAUST = ((12, -60), (26, -122), (0, -106), (-26, -122), (-12, -60))
SYMBOLS = dict(added(lambda feature: feature.symbols.items()))


class Hull(NamedTuple):
    radius: float
    """Half its length, in pixels."""
    starboard: tuple[tuple[int, int], ...]
    """From bow to stern: across and forward, in hundredths of the radius."""


HULLS = {
    "scout": Hull(23, ((0, 100), (55, -85), (0, -45))),
    "corvette": Hull(26, ((0, 100), (22, 15), (72, -50), (62, -85), (20, -55), (0, -75))),
    "frigate": Hull(30, ((0, 100), (24, 40), (20, -20), (52, -60), (52, -95), (18, -72), (0, -72))),
    "destroyer": Hull(34, ((0, 100), (40, 35), (17, 22), (20, -35), (42, -55), (36, -92), (0, -80))),
    "light cruiser": Hull(
        38, ((0, 100), (22, 55), (22, -15), (38, -25), (46, 8), (58, -30), (54, -92), (24, -66), (0, -82))
    ),
    "heavy cruiser": Hull(
        42, ((0, 100), (22, 58), (28, 32), (18, 22), (48, -14), (50, -78), (32, -92), (22, -76), (0, -84))
    ),
    "battlecruiser": Hull(
        46, ((0, 100), (18, 62), (26, 8), (66, -36), (66, -66), (32, -52), (28, -92), (0, -84))
    ),
    "battleship": Hull(
        50,
        ((0, 100), (24, 52), (26, 28), (42, 14), (44, -16), (34, -24), (50, -52), (44, -92), (18, -92), (0, -80)),
    ),
    "dreadnought": Hull(
        54,
        ((0, 100), (44, 42), (44, 24), (28, 18), (34, -8), (56, -24), (56, -76), (34, -94), (0, -86)),
    ),
    "superdreadnought": Hull(
        59,
        ((0, 100), (24, 66), (34, 22), (48, 46), (58, -2), (68, -64), (48, -92), (30, -76), (20, -94), (0, -94)),
    ),
}  # fmt: skip
_UNCLASSED = Hull(32, ((0, 100), (58, -70), (0, -35)))


def hull_of(size: str | None) -> Hull:
    return HULLS.get(size or "", _UNCLASSED)


def posed(shape: tuple[tuple[int, int], ...], at: Pixel, heading: float, radius: float) -> list[Pixel]:
    angle = math.radians(heading * 30)
    sine, cosine = math.sin(angle) * radius / 100, math.cos(angle) * radius / 100
    return [(at[0] + x * cosine + y * sine, at[1] + x * sine - y * cosine) for x, y in shape]


def silhouette(size: str | None, at: Pixel, heading: float, radius: float) -> list[Pixel]:
    side = hull_of(size).starboard
    return posed((*side, *((-x, y) for x, y in side[-2:0:-1])), at, heading, radius)


class Kind(NamedTuple):
    pixels: int = 0
    """Its radius, unless that is its hull's."""
    is_small: bool = False
    """Several stack into one pin, and a map is not framed for them."""


MARK_KINDS: dict[MarkKind, Kind] = {
    "ship": Kind(),
    "hulk": Kind(),
    "signature": Kind(),
    "bogey": Kind(26),
    "decoy": Kind(24),
    "cloaked": Kind(),
    "last": Kind(),
    "group": Kind(25, is_small=True),
    "salvo": Kind(20, is_small=True),
    "missile": Kind(18, is_small=True),
    "plasma": Kind(18, is_small=True),
    "wreck": Kind(38),
}
MARK_KINDS |= {kind: Kind(symbol.pixels, is_small=True) for kind, symbol in SYMBOLS.items()}


def radius_of(mark: MapMark) -> float:
    return MARK_KINDS[mark.kind].pixels or hull_of(mark.size).radius


def is_small(mark: MapMark) -> bool:
    return MARK_KINDS[mark.kind].is_small


def ring_of(mark: MapMark, field: Battlefield) -> float:
    """How near is too near, in mu. Most marks have no ring."""
    rings: dict[str, float] = {"salvo": movement_on(field).salvo_radius, "plasma": STRIKE_RADIUS}
    rings |= {kind: symbol.ring for kind, symbol in SYMBOLS.items()}
    return rings.get(mark.kind, 0)


def draw_mark(canvas: Canvas, mark: MapMark, at: Pixel, radius: float) -> None:
    colour, heading = side_colour(mark.side), mark.heading or 12
    match mark.kind:
        case "ship" | "hulk":
            ink = colour if mark.kind == "ship" else faded(FAINT, 0.6)
            if mark.kind == "ship":
                canvas.polygon(posed(_EXHAUST, at, heading, radius), faded(ink, 0.36))
            canvas.polygon(silhouette(mark.size, at, heading, radius), ink)
            canvas.polygon(posed(hull_of(mark.size).starboard, at, heading, radius), faded(ink, 0.75))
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
            for degrees in {"1": (0,), "2": (90, 270)}.get(mark.size or "", (0, 125, 235)):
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


def draw_pennant(canvas: Canvas, at: Pixel) -> None:
    x, y = at
    canvas.line([at, (x, y - 34)], SPACE, 10)
    canvas.polygon([(x, y - 36), (x + 30, y - 25), (x, y - 13)], INK, SPACE, 2)
    canvas.line([at, (x, y - 34)], INK, 4)


def draw_true_place(canvas: Canvas, at: Pixel, colour: Colour) -> None:
    """Of a ship that is drawn aside, or in a stack."""
    canvas.circle(at, 7, INK, colour, 3)


def draw_pointer(canvas: Canvas, at: Pixel, degrees: float, colour: Colour) -> None:
    """For what is out of frame."""
    canvas.polygon([around(at, 20, degrees + turn) for turn in (0, 125, 235)], colour)


def draw_pips(
    canvas: Canvas, corner: Pixel, width: float, height: float, health: float, rows: int, colour: Colour
) -> None:
    """One for each hull row, lit while any of it is left."""
    lit, pitch, (left, top) = math.ceil(round(health * rows, 6)), width // rows, corner
    canvas.plate((left - 2, top - 2, left + pitch * rows, top + height + 2), SPACE)
    for row in range(rows):
        fill = colour if row < lit else faded(HARM if lit <= max(1, rows // 4) else colour, 0.3)
        canvas.plate((left + row * pitch, top, left + (row + 1) * pitch - (3 if pitch > 10 else 2), top + height), fill)
