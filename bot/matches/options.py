"""Reads the options of `/battle new`, as people type them, into a battle's terms."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.text.words import duration
from bot.matches.model.clock import TimeOfDay
from bot.matches.model.terms import ServerSettings, Terms
from bot.runtime.durations import DAY, HOUR, MINUTE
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
SHORTEST_DEADLINE = 2 * MINUTE
MOST_WEEKS = 4
_LONGEST_DEADLINE_TEXT = 100
_LENGTHS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE}
_DURATION = re.compile(
    r"([0-9]{1,5}(?:\.[0-9]+)?) ?(w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)(?![a-z]),? ?"
)
_DAILY = re.compile(r"\b(?:daily|every day|each day|at|in)\b|[(),]")
_TIME = re.compile(
    r"(?:(?:12 ?)?(?P<word>noon|midday|midnight)"
    r"|(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?(?![0-9:.])(?: ?(?P<half>[ap])\.?m\b\.?)?) ?(?P<zone>.*)"
)
_DEADLINE_HELP = (
    "Give the deadline with its unit, such as 10 minutes, 12h or 2 weeks; as a time, such as 20:00 UTC; or none."
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_FURTHEST_WEST, _FURTHEST_EAST = -12 * 60, 14 * 60
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")

# People write EST or CET all year, and mean whatever their clocks show.
_SHORT_NAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "uk",
    "Europe/Lisbon": "wet west",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "india",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst japan",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acdt",
    "Australia/Sydney": "aet aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}
_AMBIGUOUS = {
    "acst": ("Adelaide", "Darwin"),
    "aest": ("Sydney", "Brisbane"),
    "amt": ("Manaus", "Yerevan"),
    "ast": ("Halifax", "Puerto Rico", "Riyadh"),
    "bst": ("London", "Dhaka"),
    "cst": ("Chicago", "Shanghai", "Havana"),
    "gst": ("Dubai", "South Georgia"),
    "ist": ("Kolkata", "Dublin", "Jerusalem"),
    "mst": ("Denver", "Phoenix"),
    "sst": ("Singapore", "Pago Pago"),
}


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
        span = f"from {_LEAST_TABLE} to {MAX_TABLE} each way"
        raise Refused(f"A table is small, medium, large, or a size such as 120x80, {span}.")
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
    sources = sum(given is not None for given in (request.scenario, request.file_text))
    if sources > 1:
        raise Refused("Choose one of scenario and file.")
    deadline, daily = (server.deadline, server.daily) if request.deadline is None else read_deadline(request.deadline)
    terms = _pickup(request, request.points) if request.points and not sources else _from_scenario(request, find_design)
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
    text = request.file_text
    scenario = stock_scenario(request.scenario or "duel") if text is None else read_scenario(text, find_design)
    scenario = scenario.scaled(request.points) if request.points else scenario
    names = [side.name for side in scenario.setup.sides]
    if request.sides and not scenario.least_sides <= request.sides <= len(names):
        span = f"{scenario.least_sides} to {len(names)}" if scenario.least_sides < len(names) else len(names)
        raise Refused(f"{scenario.name} is for {span} sides.")
    setup = scenario.for_sides(names[: request.sides])
    setup = replace(setup, field=replace(setup.field, turns=request.turns or setup.field.turns))
    terms = Terms(replace(scenario, setup=setup), origin="stock" if text is None else "uploaded")
    return replace(terms, points=scenario.size, surcharge=DEFAULT_SURCHARGE if scenario.size else 0)


class Deadline(NamedTuple):
    seconds: int | None
    """A day, where there is a time of day."""
    daily: TimeOfDay | None = None


def read_deadline(text: str) -> Deadline:
    words = fold(text)
    if words in ("none", "off", "no", "never"):
        return Deadline(None)
    if not words or len(words) > _LONGEST_DEADLINE_TEXT:
        raise Refused(_DEADLINE_HELP)
    if _DURATION.sub("", words):
        return Deadline(DAY, _read_time(words))
    seconds = round(sum(float(number) * _LENGTHS[unit[0]] for number, unit in _DURATION.findall(words)))
    if not SHORTEST_DEADLINE <= seconds <= MOST_WEEKS * _LENGTHS["w"]:
        raise Refused(f"A deadline is from {duration(SHORTEST_DEADLINE)} to {MOST_WEEKS} weeks, or none.")
    return Deadline(seconds)


def _read_time(words: str) -> TimeOfDay:
    found = _TIME.fullmatch(fold(_DAILY.sub(" ", words)))
    # A bare number is more likely a length with no unit, or with one that is not known.
    if not found or not (found["word"] or found["minute"] or found["half"]) or _DURATION.match(words):
        raise Refused(_DEADLINE_HELP)
    hour, minute = int(found["hour"] or (0 if found["word"] == "midnight" else 12)), int(found["minute"] or 0)
    if minute > 59 or hour not in (range(1, 13) if found["half"] else range(24)):
        raise Refused("That is not a time of day. Write it as 20:00 or 8pm, with its zone.")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    if not found["zone"]:
        examples = f"{TimeOfDay(hour, minute)}, 8pm London or 8pm ET"
        raise Refused(f"That time has no zone, and Discord does not tell me yours. Add one, as in {examples}.")
    return TimeOfDay(hour, minute, *_read_zone(found["zone"]))


@cache
def _keys_by_name() -> dict[str, str]:
    # Etc/GMT+2 is left out: it is two hours behind UTC, which nobody who types it means.
    keys = [key for key in files("tzdata").joinpath("zones").read_text().split() if "/" in key and key[:4] != "Etc/"]
    cities = {key.rpartition("/")[2]: key for key in sorted(keys) if key.startswith(_REGIONS)}
    short = {name: key for key, names in _SHORT_NAMES.items() for name in names.split()}
    return {name.lower().replace("_", " "): key for name, key in (cities | {key: key for key in keys} | short).items()}


def _read_zone(words: str) -> tuple[str, int]:
    """From an offset, abbreviation, city or tz key, to a key; or else no key and the minutes ahead of UTC."""
    name = words.removesuffix(" time").replace("_", " ")
    if name in ("utc", "gmt", "z", "etc/utc"):
        return "", 0
    if found := _OFFSET.fullmatch(name):
        offset = (int(found[2]) * 60 + int(found[3] or 0)) * (1 if found[1] == "+" else -1)
        if not _FURTHEST_WEST <= offset <= _FURTHEST_EAST:
            raise Refused("An offset is from UTC-12 to UTC+14.")
        return "", offset
    if cities := _AMBIGUOUS.get(name):
        raise Refused(f"{name.upper()} means more than one time zone. Name a city, such as {listed(cities, 'or')}.")
    if name not in _keys_by_name():
        advice = "Try Europe/London, a large city such as Tokyo, or UTC+2."
        raise Refused(f'I know no time zone called "{words[:40]}". {advice}')
    return _keys_by_name()[name], 0
