"""The silhouette of each class of ship."""

import math
from typing import NamedTuple

from bot.display.maps.canvas import Pixel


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
