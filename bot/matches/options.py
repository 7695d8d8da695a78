"""Reads the options of `/battle new`, as people type them, into a battle's terms."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.matches.deadline_option import read_deadline
from bot.matches.model.terms import ServerSettings, Terms
from bot.runtime.refusal import Refused
from rules.basics.geometry import Point
from rules.basics.text import fold, listed
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.designs.design import Design
from rules.files.scenario import MAX_TABLE, Scenario, read_scenario
from rules.files.stock import stock_design, stock_scenario
from rules.pickup import DEFAULT_SURCHARGE, pickup_setup

TABLES = {"small": (72.0, 48.0), "medium": (108.0, 72.0), "large": (160.0, 100.0)}
_LEAST_TABLE = 40
_USUAL_VELOCITY, _TOP_VELOCITY = 6, 30
_PICKUP_ONLY = ("table", "velocity", "cloaks", "decoy_endurance", "fighter_surcharge", "aces")


@dataclass(frozen=True)
class Request:
    scenario: str | None = None
    file_text: str | None = None
    points: int | None = None
    sides: int | None = None
    table: str | None = None
    velocity: str | None = None
    turns: int | None = None
    cloaks: bool | None = None
    decoy_endurance: bool | None = None
    fighter_surcharge: int | None = None
    deadline: str | None = None
    reports: str | None = None
    pace: Pace | None = None
    movement: str | None = None
    aces: bool | None = None
    friendly: bool = False
    difficulty: Difficulty = "normal"


def _table(text: str) -> Point:
    found = re.fullmatch(r"([0-9]{1,4}) ?(?:x|×|by|,| ) ?([0-9]{1,4})(?: ?mu)?", fold(text))
    size = TABLES.get(fold(text)) or (found and (float(found[1]), float(found[2])))
    if not size or min(size) < _LEAST_TABLE or max(size) > MAX_TABLE:
        raise Refused(
            f"A table is small, medium, large, or a size such as 120x80, from {_LEAST_TABLE} to {MAX_TABLE} each way."
        )
    return size


def _velocity(text: str) -> int | None:
    """None leaves it to the sensor scores (S3)."""
    word = fold(text)
    if word in ("sensors", "sensor"):
        return None
    if not re.fullmatch(r"[0-9]{1,4}", word) or int(word) > _TOP_VELOCITY:
        raise Refused(f"A starting velocity is 0 to {_TOP_VELOCITY}, or `sensors` to let the sensor roll set it.")
    return int(word)


def terms_for(request: Request, server: ServerSettings, find_design: Callable[[str], Design] = stock_design) -> Terms:
    if sum(given is not None for given in (request.scenario, request.file_text, request.points)) > 1:
        raise Refused("Choose one of scenario, file and points.")
    deadline, daily = (server.deadline, server.daily) if request.deadline is None else read_deadline(request.deadline)
    terms = _pickup(request, request.points) if request.points else _from_scenario(request, find_design)
    return replace(
        terms,
        scenario=_moving_by(request.movement, terms.scenario) if request.movement else terms.scenario,
        deadline=deadline,
        daily=daily,
        channel_reports=server.channel_reports if request.reports is None else request.reports == "channel",
        pace=request.pace or server.pace,
        friendly=request.friendly,
        difficulty=request.difficulty,
    )


def _moving_by(movement: str, scenario: Scenario) -> Scenario:
    setup = scenario.setup
    if movement != "vector" and any(piece.course is not None for piece in setup.pieces):
        raise Refused(f"{scenario.name} gives its ships courses, so it needs vector movement.")
    options = [option for option in setup.field.options if option != "vector"]
    field = replace(setup.field, options=(*options, "vector") if movement == "vector" else tuple(options))
    return replace(scenario, setup=replace(setup, field=field))


def _pickup(request: Request, points: int) -> Terms:
    surcharge = DEFAULT_SURCHARGE if request.fighter_surcharge is None else request.fighter_surcharge
    wanted = {"cloaks": request.cloaks, "decoy_endurance": request.decoy_endurance, "fighter_surcharge": surcharge}
    wanted["aces"] = request.aces
    options = tuple(name for name, on in wanted.items() if on)
    velocity = _USUAL_VELOCITY if request.velocity is None else _velocity(request.velocity)
    table = _table(request.table or "medium")
    setup = pickup_setup(request.sides or 2, table, velocity, request.turns or 12, options)
    scenario = Scenario(f"{points}-point battle", "Bring a fleet. It stays secret until the end.", setup, 2)
    return Terms(scenario, origin="pickup", points=points, surcharge=surcharge)


def _from_scenario(request: Request, find_design: Callable[[str], Design]) -> Terms:
    if stray := [name for name in _PICKUP_ONLY if getattr(request, name) is not None]:
        raise Refused(f"A scenario sets its own {listed(stray)}. Add points for a pick-up battle.")
    if request.file_text is None:
        return Terms(_adjusted(stock_scenario(request.scenario or "duel"), request))
    return Terms(_adjusted(read_scenario(request.file_text, find_design), request), origin="uploaded")


def _adjusted(scenario: Scenario, request: Request) -> Scenario:
    names = [side.name for side in scenario.setup.sides]
    if request.sides and not scenario.least_sides <= request.sides <= len(names):
        span = f"{scenario.least_sides} to {len(names)}" if scenario.least_sides < len(names) else len(names)
        raise Refused(f"{scenario.name} is for {span} sides.")
    setup = scenario.for_sides(names[: request.sides])
    return replace(scenario, setup=replace(setup, field=replace(setup.field, turns=request.turns or setup.field.turns)))
