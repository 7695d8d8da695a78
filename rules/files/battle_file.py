"""A battle file: a position, and perhaps the orders and dice to play it with."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from enum import auto
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Why
from rules.basics.rule_choice import RULE_OPTIONS, RuleChoice, RulesFault, read_rules
from rules.basics.text import fold, tidy
from rules.basics.windows import Moment, Window, read_moment
from rules.designs.design import Design
from rules.files.design_file import DESIGN_FIELDS, Mass, WearTable, read_design, read_wear
from rules.files.fields import Table, among, check_at_most, convert, without
from rules.files.imported import ship_label
from rules.files.objective_table import read_objective
from rules.files.reasons import FileFault, Place, Trait, about
from rules.mechanics.sensors import MAX_CLOAK
from rules.pieces.battlefield import OPTIONS, Asteroid, Battlefield, Cloud
from rules.pieces.objective import FLAGSHIP, FLEET, read_role, same_role
from rules.pieces.setup import Piece, Setup, SideSetup, decoy_design, worn
from rules.pieces.ship import Arrival
from rules.views.view import LIFTED, PUBLIC

MAX_BRIEFING = 600
MAX_PIECES_A_SIDE = 60
MAX_SIDES = 6
MAX_TURNS = 999
MAX_OBJECTIVES = 30
MAX_ROLE = 30
PLAY_FIELDS = ("seed", "dice", "initiative", "orders", "until")
"""Those that a scenario leaves to the players and the dice."""

Coordinate = Annotated[float, msgspec.Meta(ge=-100_000, le=100_000)]
Length = Annotated[float, msgspec.Meta(gt=0, le=100_000)]
Velocity = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class BattleFault(Why):
    NO_WINDOW = auto()
    ORDERS_FOR_NO_SIDE = auto()
    BAD_ID = auto()
    SIDE_COUNT = auto()
    SIDE_NAME = auto()
    SIDE_SIZE = auto()
    ZONE_OFF_TABLE = auto()
    INITIATIVE = auto()
    FIXES_PLAY = auto()
    FIXES_SCORE = auto()
    TABLE_SIZE = auto()
    SIGNATURE = auto()
    NO_FORCES = auto()
    BUDGET_IN_A_BATTLE = auto()
    BAD_ROLE = auto()
    FLEET_IS_BROUGHT = auto()
    TWO_FLAGSHIPS = auto()
    ROLE_OF_A_DECOY = auto()
    NOTHING_TO_SCALE_BY = auto()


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
    role: str | None = None
    scales: bool = False


class _Side(msgspec.Struct, forbid_unknown_fields=True):
    score: Annotated[int, msgspec.Meta(ge=0, le=1000)] | None = None
    zone: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    briefing: Annotated[str, msgspec.Meta(max_length=MAX_BRIEFING)] = ""
    budget: int = 0


class _Circle(msgspec.Struct, forbid_unknown_fields=True):
    at: tuple[Coordinate, Coordinate]
    radius: Length


class _File(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    ship: list[Table] = []
    decoy: list[Table] = []
    sides: dict[str, _Side] = {}
    table: tuple[Length, Length] | None = None
    cloud: Annotated[list[_Circle], msgspec.Meta(max_length=50)] = []
    asteroid: Annotated[list[_Circle], msgspec.Meta(max_length=50)] = []
    start_velocity: Velocity | None = None
    turns: Annotated[int, msgspec.Meta(ge=1, le=MAX_TURNS)] | None = None
    options: list[str] = []
    rules: str | None = None
    orders: dict[str, dict[str, str]] = {}
    until: str | None = None
    seed: str | int = 0
    dice: dict[str, int | list[int]] = {}
    initiative: list[str] = []
    objective: list[Table] = []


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


def _read_window(window: str, windows: tuple[Window, ...]) -> Moment:
    if window == "deploy":
        return DEPLOYMENT
    is_known = re.fullmatch(rf"[1-9][0-9]{{0,2}}\.({'|'.join(windows)})", window)
    demand(is_known, BattleFault.NO_WINDOW, text=window, known=list(windows))
    return read_moment(window)


def read_battle(document: Any, stock: Callable[[str], Design], is_scenario: bool = False) -> BattleFile:
    """`stock` finds the design that a ship's `design` names."""
    file = convert(document, _File, Place.FILE())
    options = _options(file)
    choice = RuleChoice.of(options)
    pieces = []
    for number, table in enumerate(file.ship, 1):
        with about(ship_label(table, number)):
            design = _design(table, stock).under(choice.rules)
            pieces += _pieces(without(table, *DESIGN_FIELDS, "design"), design, decoy=False)
    for number, table in enumerate(file.decoy, 1):
        with about(Place.NUMBERED(what="decoy", number=number)):
            demand("signature" in table, Trait.NO_SIGNATURE)
            design = decoy_design(convert(table["signature"], Mass, "signature"))
            pieces += _pieces(without(table, "signature"), design, decoy=True)
    given = {fold(name): side for name, side in file.sides.items()}
    names = list(dict.fromkeys([*(piece.side for piece in pieces), *given]))
    clouds = tuple(Cloud(cloud.at, cloud.radius) for cloud in file.cloud)
    asteroids = tuple(Asteroid(asteroid.at, asteroid.radius) for asteroid in file.asteroid)
    field = Battlefield(file.table, clouds, file.start_velocity, file.turns, options, asteroids=asteroids)
    sides = tuple(_side(name, given.get(name, _Side())) for name in names)
    setup = Setup(field, sides, tuple(pieces), tuple(map(fold, file.initiative))).under(choice)
    demand(is_scenario or not any(side.budget for side in sides), BattleFault.BUDGET_IN_A_BATTLE)
    _check(setup)
    check_at_most(MAX_OBJECTIVES, len(file.objective), "battle", "objectives")
    for number, table in enumerate(file.objective, 1):
        with about(Place.NUMBERED(what="objective", number=number)):
            setup = replace(setup, objectives=(*setup.objectives, read_objective(table, setup)))
    for window, sheets in file.orders.items():
        if strangers := set(sheets) - set(names):
            raise InputError(BattleFault.ORDERS_FOR_NO_SIDE(window=window, side=min(strangers)))
    windows = choice.rules.windows
    orders = {_read_window(window, windows): sheets for window, sheets in file.orders.items()}
    last_ordered = max(orders, key=Moment.sequence, default=DEPLOYMENT)
    until = _read_window(fold(file.until), windows) if file.until else last_ordered
    seed = hashlib.sha256(fold(str(file.seed)).encode()).digest()
    briefings = {name: tidy(side.briefing) for name, side in given.items() if tidy(side.briefing)}
    return BattleFile(setup, seed, file.dice, orders, until, briefings)


def _options(file: _File) -> tuple[str, ...]:
    """With those that `rules` stands for."""
    written = tuple(dict.fromkeys(among("option", option, OPTIONS) for option in file.options))
    if file.rules is None:
        return written
    choice = read_rules(file.rules)
    for option in RULE_OPTIONS:
        demand(
            option in choice.options or option not in written, RulesFault.CONFLICT, rules=choice.value, option=option
        )
    return tuple(dict.fromkeys((*written, *choice.options)))


def _side(name: str, side: _Side) -> SideSetup:
    """Its zone may be given by any two opposite corners."""
    zone = side.zone and (min(side.zone[::2]), min(side.zone[1::2]), max(side.zone[::2]), max(side.zone[1::2]))
    return SideSetup(name, zone, side.score, side.budget)


def _design(table: Table, stock: Callable[[str], Design]) -> Design:
    drawn = {key: value for key, value in table.items() if key in DESIGN_FIELDS}
    if "design" not in table:
        return read_design({"name": str(table.get("id", "")).upper(), **drawn})
    if figures := set(drawn) - {"name", "notes"}:
        raise InputError(Trait.DESIGN_AND_FIGURES(figure=min(figures)))
    base = stock(convert(table["design"], str, "design"))
    named = read_design({"name": base.name, "mass": 1, "hull": 1, "thrust": 0, **drawn})
    return replace(base, name=named.name)


def _pieces(table: Table, design: Design, decoy: bool) -> list[Piece]:
    placing = convert(table, _Placing)
    track = placing.id and placing.id.upper()
    demand(track is None or re.fullmatch(r"[A-Z][0-9]{1,4}", track), BattleFault.BAD_ID)
    wear = read_wear(placing, design)
    if placing.cloaked:
        demand(any(cloak.id not in wear.down for cloak in design.needing("cloaks")), Trait.NO_WORKING_CLOAK)
    demand(placing.arrives or not placing.by, Trait.NO_ARRIVAL_TURN)
    demand(placing.at or not placing.arrives, Trait.NO_ARRIVAL_PLACE)
    arrival = Arrival(placing.arrives, placing.by == "ftl") if placing.arrives else None
    piece = Piece(fold(placing.side), design, track, placing.at, placing.heading, placing.velocity, decoy=decoy)
    demand(not decoy or (placing.role is None and not placing.scales), BattleFault.ROLE_OF_A_DECOY)
    piece = replace(piece, roles=_roles(placing.role), scales=placing.scales)
    return [replace(worn(piece, wear), cloaked=placing.cloaked, arrival=arrival, course=placing.course)] * placing.count


def _roles(written: str | None) -> tuple[str, ...]:
    if written is None:
        return ()
    role = read_role(written)
    demand(0 < len(role) <= MAX_ROLE, BattleFault.BAD_ROLE, most=MAX_ROLE)
    demand(not same_role(role, FLEET), BattleFault.FLEET_IS_BROUGHT)
    return (FLAGSHIP if same_role(role, FLAGSHIP) else role,)


def _check(setup: Setup) -> None:
    names, field = [side.name for side in setup.sides], setup.field
    demand(2 <= len(names) <= MAX_SIDES, BattleFault.SIDE_COUNT, most=MAX_SIDES, number=len(names))
    for side in setup.sides:
        pieces = [piece for piece in setup.pieces if piece.side == side.name]
        well_named = re.fullmatch(r"[a-z][a-z0-9 _-]{0,19}", side.name) and side.name not in (PUBLIC, LIFTED)
        demand(well_named, BattleFault.SIDE_NAME, side=side.name)
        demand(side.budget or any(not piece.decoy for piece in pieces), BattleFault.NO_FORCES, side=side.name)
        demand(sum(FLAGSHIP in piece.roles for piece in pieces) <= 1, BattleFault.TWO_FLAGSHIPS, side=side.name)
        well_sized = len(pieces) <= MAX_PIECES_A_SIDE
        demand(well_sized, BattleFault.SIDE_SIZE, side=side.name, most=MAX_PIECES_A_SIDE, number=len(pieces))
        corners = (side.zone[:2], side.zone[2:]) if side.zone else ()
        demand(all(map(field.holds, corners)), BattleFault.ZONE_OFF_TABLE, side=side.name)
    for piece in setup.pieces:
        with about(Place.SHIP(name=piece.design.name)):
            demand(not piece.scales or any(side.budget for side in setup.sides), BattleFault.NOTHING_TO_SCALE_BY)
            demand(piece.course is None or field.is_vector, Trait.NEEDLESS_COURSE)
            demand(not piece.at or field.holds(piece.at), Trait.OFF_TABLE)
    for track, uses in Counter(piece.id for piece in setup.pieces if piece.id).items():
        demand(uses == 1, FileFault.GIVEN_TWICE, what="id", name=track)
    demand(not setup.initiative or sorted(setup.initiative) == sorted(names), BattleFault.INITIATIVE, sides=names)
