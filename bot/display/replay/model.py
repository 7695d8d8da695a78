"""All that the page's scripts are given. Places are in mu, angles in degrees from +y, and colours as CSS has them."""

from typing import Literal

import msgspec

from bot.display.text.legend import LinkKind, Sign
from rules.basics.geometry import Box, Point

Span = tuple[str, str]
"""A run of text, and its CSS classes."""
Text = tuple[Span, ...]


class Shape(msgspec.Struct, frozen=True, array_like=True):
    path: str
    """As SVG writes one."""
    fill: str
    stroke: str = ""
    width: float = 0


class Lettering(msgspec.Struct, frozen=True, array_like=True):
    text: str
    at: tuple[int, int]
    size: int
    colour: str
    align: float
    room: int
    """Its width in the maps' font, which the page does not carry."""


class Figure(msgspec.Struct, frozen=True):
    """A drawing in a map's pixels. Its parts are places in `Replay.shapes` and `Replay.letterings`."""

    size: tuple[int, int]
    shapes: tuple[int, ...]
    letterings: tuple[int, ...]


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a tap on a piece shows."""

    lines: tuple[Text, ...]
    figure: int | None = None


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    colour: str
    figure: int
    radius: float
    at: Point
    labels: tuple[str, ...]
    """The fullest first."""
    card: int
    heading: int | None = None
    route: tuple[Point, ...] = ()
    """The corners by which it came here. With none, it appears where it is."""
    pips: int | None = None
    pennant: int | None = None
    ring: float = 0
    damage: int = 0
    role: Literal["ship", "small", "wreck"] = "ship"


class Shot(msgspec.Struct, frozen=True):
    kind: LinkKind
    colour: str
    source: str
    target: str
    start: Point
    end: Point
    damage: int
    figure: int | None
    """Of the ordnance or fighters that struck."""


class Area(msgspec.Struct, frozen=True):
    corners: list[Point]
    fill: str
    stroke: str


class Disc(msgspec.Struct, frozen=True):
    at: Point
    radius: float
    fill: str
    stroke: str


class Hold(msgspec.Struct, frozen=True):
    at: Point
    radius: float
    colours: list[str]


class Exit(msgspec.Struct, frozen=True):
    ends: tuple[Point, Point]
    outwards: int
    colours: list[str]


class Score(msgspec.Struct, frozen=True):
    points: float
    words: str


class Beat(msgspec.Struct, frozen=True, kw_only=True):
    """The deployment, or one move and the fire that follows it, as one viewer saw it."""

    title: str
    moved: list[Piece]
    ended: list[Piece]
    shots: list[Shot]
    areas: list[Area]
    holds: list[Hold]
    exits: list[Exit]
    fight: Box
    scores: list[Score]
    dealt: list[float]
    """Both in the order of the sides."""
    is_fateful: bool
    """A ship was lost, or got through."""
    scoring: list[Text]
    story: list[Text]
    orders: list[Text]
    dice: list[Text]


class Viewpoint(msgspec.Struct, frozen=True):
    key: str
    name: Text
    about: str
    beats: list[msgspec.Raw]
    """Each `Beat` is encoded as soon as it is made, which takes far less memory."""


class Side(msgspec.Struct, frozen=True):
    name: str
    colour: str
    luck: list[Score]
    """After each beat. Only a file with the truth in it has any."""


class KeyEntry(msgspec.Struct, frozen=True):
    sign: Sign | Literal["debris"]
    meaning: str
    figure: int | None = None
    """With none, the page draws a sample of its own."""


class Replay(msgspec.Struct, frozen=True, kw_only=True):
    colours: dict[str, str]
    table: Point | None
    clouds: list[Disc]
    asteroids: list[Disc]
    sides: list[Side]
    viewpoints: list[Viewpoint]
    key: list[KeyEntry]
    notes: list[Text]
    cards: list[Card]
    figures: list[Figure]
    shapes: list[Shape]
    letterings: list[Lettering]
