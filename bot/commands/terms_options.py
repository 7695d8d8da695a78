"""The options of `/battle new` and `/league new` that say what is played, and how."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.commands.caller import Caller
from bot.commands.declaring import LABEL_LIMIT, Help
from bot.commands.options import PaceOption, Points, Surcharge
from bot.commands.rules_option import RulesOption
from bot.display.text.limits import LIMITS_HELP
from bot.display.text.stock_lines import stock_line
from bot.matches.model.choices import Movement
from bot.matches.options import Request
from bot.matches.typed_terms import MOST_TURNS, SavedText
from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.files.stock import stock_choices
from rules.files.terms_table import Reports
from rules.terrain import Terrain

_LAYOUTS = 999_983
"""A prime, since an interaction's id may end in many noughts."""


def _label(name: str, about: str) -> str:
    return f"{name}: {about}".removesuffix(": ")[:LABEL_LIMIT]


def _is_named(text: str, name: str, about: str) -> bool:
    """A client may submit a choice's label in place of its value."""
    return fold(text[:LABEL_LIMIT]) in (fold(name), fold(_label(name, about)))


async def _scenarios(caller: Caller, typed: str) -> list[tuple[str, str]]:
    saved = await caller.services.scenarios.listings(caller.guild or 0)
    offers = [(one.name, one.name, one.about) for one in saved]
    offers += [(key, one.name, stock_line(key, one.about)) for key, one in stock_choices().items()]
    wanted = fold(typed[:LABEL_LIMIT])
    return [(_label(name, about), key) for key, name, about in offers if wanted in fold(f"{key} {name}")]


def _stock_key(text: str) -> str:
    stock = stock_choices().items()
    return next((key for key, one in stock if _is_named(text, one.name, stock_line(key, one.about))), text)


async def _saved(caller: Caller, text: str) -> SavedText | None:
    store, guild = caller.services.scenarios, caller.guild or 0
    found = next((one for one in await store.listings(guild) if _is_named(text, one.name, one.about)), None)
    return await store.text(guild, found.id, caller.user) if found else None


async def _terrains(_: Caller, typed: str) -> list[tuple[str, str]]:
    return [(one.value, one.value) for one in Terrain if fold(typed[:LABEL_LIMIT]) in one.value]


ScenarioOption = Annotated[
    str | None, Help("A ready-made battle, or a mission for your own fleets; a duel unless you say", _scenarios)
]


@dataclass
class Source:
    """Where the forces come from."""

    scenario: ScenarioOption = None
    points: Annotated[Points | None, Help("Each side brings its own fleet of this size")] = None
    file: Annotated[discord.Attachment | None, Help("Your own scenario file")] = None


@dataclass
class Conduct:
    """How a battle from any source is played."""

    rules: RulesOption = None
    deadline: Annotated[
        str | None,
        Help("Time for each window: 10 minutes, 2 days, weekly, 8pm London, Mon Thu 20:00 CET, or none"),
    ] = None
    pace: PaceOption = None
    movement: Annotated[
        Movement | None, Help("vector: ships keep their momentum, and can face one way while they drift another")
    ] = None
    sides: Annotated[Range[int, 2, 6] | None, Help("How many sides, for a free-for-all or pick-up battle")] = None
    turns: Annotated[Range[int, 1, MOST_TURNS] | None, Help("The turn limit")] = None
    table: Annotated[str | None, Help("small, medium, large, or a size such as 120x80")] = None
    terrain: Annotated[str | None, Help("Dust clouds or asteroids, scattered the same for each side", _terrains)] = None
    reports: Annotated[Reports | None, Help("channel also posts a summary of each report outside the thread")] = None
    friendly: Annotated[bool | None, Help("It changes nobody's rating")] = None


@dataclass
class OwnFleets:
    """What a scenario that gives every side its ships settles for itself."""

    limits: Annotated[str | None, Help(LIMITS_HELP)] = None
    velocity: Annotated[
        str | None, Help("Own fleets: the top starting velocity, 0 to 30; or sensors, to roll for it under those rules")
    ] = None
    cloaks: Annotated[bool | None, Help("Own fleets: allow cloaks")] = None
    decoy_endurance: Annotated[bool | None, Help("Own fleets: decoys run out of fuel")] = None
    fighter_surcharge: Annotated[
        Surcharge | None, Help("Own fleets: extra points for each fighter; as the rules have it unless you say")
    ] = None
    aces: Annotated[bool | None, Help("Own fleets: a fighter group may have an ace, or be a turkey")] = None


async def request_for(caller: Caller, source: Source, conduct: Conduct, fleets: OwnFleets) -> Request:
    request = Request(
        scenario=source.scenario and _stock_key(source.scenario),
        saved=await _saved(caller, source.scenario) if source.scenario else None,
        points=source.points,
        shuffle=caller.interaction.id % _LAYOUTS,
        **asdict(conduct),
        **asdict(fleets),
    )
    try:
        return replace(request, file_text=await caller.read_upload(source.file)) if source.file else request
    except InputError as error:
        return replace(request, file_fault=error.reason)
