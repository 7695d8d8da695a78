"""Reads one choice of terms, as it is typed in an option or a box, or sent by a menu."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace

from bot.matches.arranging import TABLES
from bot.matches.deadlines import read_deadline
from bot.matches.model.choices import PICKUP, SAVED, Access, Choices, Movement, Written
from bot.matches.model.terms import ServerSettings
from bot.matches.saved_sets import read_rules_or_set
from bot.runtime.refusal import Refused
from rules.basics.errors import demand
from rules.basics.geometry import Point
from rules.basics.points import LEAST_POINTS, MOST_POINTS
from rules.basics.text import fold, listed
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.files.reasons import Unplaced
from rules.files.scenario import MAX_TABLE, read_scenario
from rules.files.stock import stock_choices, stock_design
from rules.files.terms_table import MOST_SURCHARGE, Reports
from rules.limits.typed import read_limits
from rules.pieces.battlefield import SIDES
from rules.terrain import Terrain

LEAST_TABLE = 40
TOP_VELOCITY = 30
MOST_TURNS = 100
MOST_ROUNDS = 40
_PICKUP_NAMES = (PICKUP, "pick-up", "pick up", "pick-up battle")
_TERRAIN_NAMES = {
    Terrain.OPEN: ("open", "none", "no", "off", "empty", "clear"),
    Terrain.DUST: ("dust clouds", "dust cloud", "clouds", "cloud"),
    Terrain.THICK_DUST: ("nebula",),
    Terrain.ASTEROIDS: ("asteroid", "a few asteroids", "rocks"),
    Terrain.ASTEROID_FIELD: ("asteroid belt", "belt"),
    Terrain.MIXED: ("both", "dust and asteroids", "asteroids and dust"),
}


class SavedText(NamedTuple):
    """A server's scenario, as one person may have it."""

    text: str
    access: Access


def _table(text: str) -> Point:
    found = re.fullmatch(r"([0-9]{1,4}) ?(?:x|×|\*|by|,| ) ?([0-9]{1,4})(?: ?mu)?", fold(text))
    size = TABLES.get(fold(text)) or (found and (float(found[1]), float(found[2])))
    if not size or min(size) < LEAST_TABLE or max(size) > MAX_TABLE:
        span = f"from {LEAST_TABLE} to {MAX_TABLE} each way"
        raise Refused(f"A table is small, medium, large, or a size such as 120x80, {span}.")
    return size


def _terrain(text: str) -> Terrain:
    words = fold(text.replace("&", " and ").replace("+", " and ").replace("-", " ").replace("_", " "))
    for terrain, names in _TERRAIN_NAMES.items():
        if words in (terrain.value, *names):
            return terrain
    raise Refused(f"Terrain is {listed([terrain.value for terrain in Terrain], 'or')}.")


def _velocity(text: str) -> int | str:
    word = fold(text)
    if word in ("sensors", "sensor"):
        return "sensors"
    if not re.fullmatch(r"[0-9]{1,4}", word) or int(word) > TOP_VELOCITY:
        raise Refused(f"A starting velocity is 0 to {TOP_VELOCITY}, or `sensors` to let the sensor roll set it.")
    return int(word)


def _number(what: str, least: int, most: int, text: str) -> int:
    """It may have a mark between its thousands, and its unit."""
    found = re.fullmatch(r"([0-9]{1,2}[,. ][0-9]{3}|[0-9]{1,6}) ?(?:points?|pts?|turns?|rounds?)?", fold(text))
    number = int(re.sub(r"\D", "", found[1])) if found else None
    if number is None or not least <= number <= most:
        raise Refused(f"{what} is a whole number from {least} to {most:,}.")
    return number


def _one_of(what: str, known: tuple[str, ...], text: str) -> str:
    if fold(text) not in known:
        raise Refused(f"{what} is {listed(known, 'or')}.")
    return fold(text)


def _switch(text: str) -> bool:
    return _one_of("That", ("true", "false"), text) == "true"


def _allowance(text: str) -> int | None:
    return None if fold(text) == "none" else _number("An allowance", 0, MOST_POINTS, text)


def _rounds(text: str) -> int | None:
    return None if fold(text) == "all" else _number("The number of rounds", 1, MOST_ROUNDS, text)


_READERS: dict[str, Callable[[str], object]] = {
    "limits": read_limits,
    "points": partial(_number, "The size of a fleet", LEAST_POINTS, MOST_POINTS),
    "sides": partial(_number, "The number of sides", 2, len(SIDES)),
    "table": _table,
    "terrain": _terrain,
    "velocity": _velocity,
    "turns": partial(_number, "The turn limit", 1, MOST_TURNS),
    "movement": partial(_one_of, "Movement", get_args(Movement)),
    "fighter_surcharge": partial(_number, "The fighter surcharge", 0, MOST_SURCHARGE),
    "deadline": read_deadline,
    "pace": partial(_one_of, "The pace", get_args(Pace)),
    "reports": partial(_one_of, "Reports go to the", get_args(Reports)),
    "difficulty": partial(_one_of, "The difficulty", get_args(Difficulty)),
    "rounds": _rounds,
    "allowance": _allowance,
    **dict.fromkeys(("cloaks", "decoy_endurance", "aces", "friendly", "knockout"), _switch),
}
OPTIONS = ("rules", *_READERS)


def with_option(choices: Choices, name: str, text: str, server: ServerSettings) -> Choices:
    if name != "rules":
        return replace(choices, **{name: _READERS[name](text)})
    rules, limits = read_rules_or_set(text, server)
    return replace(choices, rules=rules, limits=choices.limits if limits is None else limits)


def stock_key(name: str) -> str | None:
    if fold(name) in _PICKUP_NAMES:
        return PICKUP
    return next((key for key, one in stock_choices().items() if fold(name) in (key, fold(one.name))), None)


def with_stock(choices: Choices, name: str) -> Choices:
    key = stock_key(name)
    demand(key, Unplaced.NO_SCENARIO, name=name, known=list(stock_choices()))
    return replace(choices, mission=key)


def with_saved(choices: Choices, saved: SavedText) -> Choices:
    return replace(choices, mission=SAVED, saved=Written(read_scenario(saved.text, stock_design), saved.access))
