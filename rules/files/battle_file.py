"""A battle file: a position, and perhaps the orders and dice to play it with."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.geometry import Box
from rules.basics.moments import Moment, read_moment
from rules.basics.text import fold, tidy
from rules.basics.windows import TURN
from rules.designs.design import Design
from rules.files.design_file import DESIGN_FIELDS, Mass, read_design, ship_label
from rules.files.document import convert
from rules.files.objective_table import read_objectives
from rules.files.wear_file import WearTable, read_wear
from rules.mechanics.sensors import MAX_CLOAK
from rules.pieces.battlefield import OPTIONS, Asteroid, Battlefield, Cloud
from rules.pieces.setup import Piece, Setup, SideSetup, decoy_design, worn
from rules.pieces.ship import Arrival
from rules.views.view import LIFTED, PUBLIC

MAX_BRIEFING = 600
MAX_PIECES_A_SIDE = 60
MAX_SIDES = 6
MAX_TURNS = 999

Coordinate = Annotated[float, msgspec.Meta(ge=-100_000, le=100_000)]
Length = Annotated[float, msgspec.Meta(gt=0, le=100_000)]
Velocity = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class _Placing(WearTable, forbid_unknown_fields=True):
    side: str
    id: str | None = None
    at: tuple[Coordinate, Coordinate] | None = None
    heading: Annotated[int, msgspec.Meta(ge=1, le=12)] = 12
    velocity: Velocity = 0
    course: Annotated[float, msgspec.Meta(ge=0, le=360)] | None = None
    cloaked: Annotated[int, msgspec.Meta(ge=0, le=MAX_CLOAK)] = 0
    count: Annotated[int, msgspec.Meta(ge=1, le=MAX_PIECES_A_SIDE)] = 1
    arrives: Annotated[int, msgspec.Meta(ge=1, le=MAX_TURNS)] | None = None
    by: Literal["ftl"] | None = None


class _Side(msgspec.Struct, forbid_unknown_fields=True):
    score: Annotated[int, msgspec.Meta(ge=0, le=1000)] | None = None
    zone: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    briefing: Annotated[str, msgspec.Meta(max_length=MAX_BRIEFING)] = ""


class _Circle(msgspec.Struct, forbid_unknown_fields=True):
    at: tuple[Coordinate, Coordinate]
    radius: Length


class _File(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    ship: list[dict[str, Any]] = []
    decoy: list[dict[str, Any]] = []
    sides: dict[str, _Side] = {}
    table: tuple[Length, Length] | None = None
    cloud: Annotated[list[_Circle], msgspec.Meta(max_length=50)] = []
    asteroid: Annotated[list[_Circle], msgspec.Meta(max_length=50)] = []
    start_velocity: Velocity | None = None
    turns: Annotated[int, msgspec.Meta(ge=1, le=MAX_TURNS)] | None = None
    options: list[str] = []
    orders: dict[str, dict[str, str]] = {}
    until: str | None = None
    seed: str | int = 0
    dice: dict[str, int | list[int]] = {}
    initiative: list[str] = []
    objective: list[dict[str, Any]] = []


class BattleFile(NamedTuple):
    setup: Setup
    seed: bytes
    dice: dict[str, int | list[int]]
    orders: dict[Moment, dict[str, str]]
    until: Moment
    """The last window to resolve."""
    briefings: dict[str, str]


DEPLOYMENT = Moment(1, "deploy")
"""A file writes every side's deployment under the one window."""


def _read_window(window: str) -> Moment:
    if window == "deploy":
        return DEPLOYMENT
    if not re.fullmatch(rf"[1-9][0-9]{{0,2}}\.({'|'.join(TURN)})", window):
        raise InputError(
            f'"{window[:40]}" is not a window; write deploy, or a turn and one of {", ".join(TURN)}, as in 1.plot'
        )
    return read_moment(window)


def read_battle(document: Any, stock: Callable[[str], Design]) -> BattleFile:
    """`stock` finds the design that a ship's `design` names."""
    file = convert(document, _File)
    pieces = [piece for number, table in enumerate(file.ship, 1) for piece in _ship(table, number, stock)]
    pieces += [piece for number, table in enumerate(file.decoy, 1) for piece in _decoy(table, number)]
    given = {fold(name): side for name, side in file.sides.items()}
    names = list(dict.fromkeys([*(piece.side for piece in pieces), *given]))
    options = tuple(dict.fromkeys(map(fold, file.options)))
    clouds = tuple(Cloud(cloud.at, cloud.radius) for cloud in file.cloud)
    field = Battlefield(file.table, clouds, file.start_velocity, file.turns, options)
    field = msgspec.structs.replace(field, asteroids=tuple(Asteroid(one.at, one.radius) for one in file.asteroid))
    sides = tuple(SideSetup(name, _box(side.zone), side.score) for name in names for side in [given.get(name, _Side())])
    setup = Setup(field, sides, tuple(pieces), tuple(map(fold, file.initiative)))
    _check(setup)
    setup = replace(setup, objectives=read_objectives(file.objective, setup))
    for window, sheets in file.orders.items():
        if strangers := set(sheets) - set(names):
            raise InputError(f"the orders for {window[:40]} name {min(strangers)[:40]}, and there is no such side")
    orders = {_read_window(window): sheets for window, sheets in file.orders.items()}
    until = _read_window(fold(file.until)) if file.until else max(orders, key=Moment.sequence, default=DEPLOYMENT)
    seed = hashlib.sha256(fold(str(file.seed)).encode()).digest()
    briefings = {name: text for name, side in given.items() if (text := tidy(side.briefing))}
    return BattleFile(setup, seed, file.dice, orders, until, briefings)


def _box(zone: Box | None) -> Box | None:
    return zone and (min(zone[::2]), min(zone[1::2]), max(zone[::2]), max(zone[1::2]))


def _ship(table: dict[str, Any], number: int, stock: Callable[[str], Design]) -> list[Piece]:
    where = ship_label(table, number)
    drawn = {key: value for key, value in table.items() if key in DESIGN_FIELDS}
    if "design" in table:
        if figures := set(drawn) - {"name", "notes"}:
            raise InputError(f"{where} names a design, so it can have no {min(figures)} of its own")
        base = stock(convert(table["design"], str, where, "design"))
        named = read_design({"name": base.name, "mass": 1, "hull": 1, "thrust": 0, **drawn}, where)
        design = msgspec.structs.replace(base, name=named.name)
    else:
        design = read_design({"name": str(table.get("id", "")).upper(), **drawn}, where)
    rest = {key: value for key, value in table.items() if key not in (*DESIGN_FIELDS, "design")}
    return _pieces(convert(rest, _Placing, where), design, where, decoy=False)


def _decoy(table: dict[str, Any], number: int) -> list[Piece]:
    where = f"decoy {number}"
    if "signature" not in table:
        raise InputError(f"{where} needs a signature, as in signature = 40")
    signature: int = convert(table["signature"], Mass, where, "signature")
    placing = convert({key: value for key, value in table.items() if key != "signature"}, _Placing, where)
    return _pieces(placing, decoy_design(signature), where, decoy=True)


def _pieces(placing: _Placing, design: Design, where: str, decoy: bool) -> list[Piece]:
    track = placing.id and placing.id.upper()
    if track is not None and not re.fullmatch(r"[A-Z][0-9]{1,4}", track):
        raise InputError(f"{where}: id must be a letter and a number, such as R1")
    wear = read_wear(placing, design, where)
    if placing.cloaked and all(cloak.id in wear.down for cloak in design.fitted("cloak")):
        raise InputError(f"{where} is cloaked, but has no working cloak")
    piece = Piece(
        fold(placing.side), design, track, placing.at, placing.heading, placing.velocity,
        cloaked=placing.cloaked, decoy=decoy, arrival=_arrival(placing, where),
    )  # fmt: skip
    return [replace(worn(piece, wear), course=placing.course)] * placing.count


def _arrival(placing: _Placing, where: str) -> Arrival | None:
    if not placing.arrives:
        if placing.by:
            raise InputError(f"{where} arrives by FTL, so give the turn too, as in arrives = 3")
        return None
    if not placing.at:
        raise InputError(f"{where} arrives later, so give the place too, as in at = [10, 40]")
    return Arrival(placing.arrives, placing.by == "ftl")


def _check(setup: Setup) -> None:
    names, field = [side.name for side in setup.sides], setup.field
    if not 2 <= len(names) <= MAX_SIDES:
        raise InputError(f"a battle needs ships on 2 to {MAX_SIDES} sides, and this one has {len(names)}")
    for side in setup.sides:
        pieces = [piece for piece in setup.pieces if piece.side == side.name]
        if not re.fullmatch(r"[a-z][a-z0-9 _-]{0,19}", side.name) or side.name in (PUBLIC, LIFTED):
            raise InputError(f'a side cannot be called "{side.name[:40]}"; use a short word, such as red')
        if all(piece.decoy for piece in pieces) or len(pieces) > MAX_PIECES_A_SIDE:
            raise InputError(f"side {side.name} needs 1 to {MAX_PIECES_A_SIDE} ships, and has {len(pieces)}")
        if side.zone and not (field.holds(side.zone[:2]) and field.holds(side.zone[2:])):
            raise InputError(f"{side.name}'s zone runs off the table")
    for piece in setup.pieces:
        if piece.course is not None and not field.is_vector:
            raise InputError(f'ship "{piece.design.name}" has a course, which needs the option vector')
        if piece.at and not field.holds(piece.at):
            raise InputError(f'ship "{piece.design.name}" is off the table')
    if twice := [track for track, uses in Counter(piece.id for piece in setup.pieces).items() if track and uses > 1]:
        raise InputError(f"the id {twice[0]} is used twice")
    if unknown := set(field.options) - set(OPTIONS):
        raise InputError(f"there is no option {min(unknown)[:40]}; there are {', '.join(OPTIONS)}")
    if setup.initiative and sorted(setup.initiative) != sorted(names):
        raise InputError(f"initiative must list each side once: {', '.join(names)}")
