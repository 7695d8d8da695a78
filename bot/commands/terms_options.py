"""The options of `/battle new` and `/league new` that say what is played, and how."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.commands.caller import Caller
from bot.commands.declaring import LABEL_LIMIT, Help
from bot.commands.options import PaceOption, Points, Surcharge
from bot.commands.rules_option import RulesOption
from bot.display.text.limits import LIMITS_HELP
from bot.matches.model.choices import Movement
from bot.matches.model.terms import ServerSettings, Terms
from bot.matches.options import Request, terms_for
from bot.matches.typed_terms import MOST_TURNS
from bot.service.scenario_terms import terms_with_library
from rules.basics.text import fold
from rules.files.stock import stock_choices
from rules.files.terms_table import Reports
from rules.terrain import Terrain


def _scenario_labels() -> dict[str, str]:
    return {key: f"{one.name}: {one.about}" for key, one in stock_choices().items()}


async def _scenarios(_: Caller, typed: str) -> list[tuple[str, str]]:
    wanted, labels = fold(typed[:LABEL_LIMIT]), _scenario_labels()
    return [(labels[key], key) for key, one in stock_choices().items() if wanted in fold(f"{key} {one.name}")]


def _scenario_key(text: str) -> str:
    """A client may submit a choice's label in place of its value."""
    wanted = fold(text[:LABEL_LIMIT])
    return next((key for key, label in _scenario_labels().items() if fold(label[:LABEL_LIMIT]) == wanted), text)


async def _terrains(_: Caller, typed: str) -> list[tuple[str, str]]:
    return [(one.value, one.value) for one in Terrain if fold(typed[:LABEL_LIMIT]) in one.value]


ScenarioOption = Annotated[
    str | None, Help("A ready-made battle, or a mission for your own fleets; a duel unless you say", _scenarios)
]


@dataclass
class Source:
    """Where the forces come from."""

    scenario: ScenarioOption = None
    points: Annotated[Points | None, Help("Each side brings a secret fleet of this size")] = None
    file: Annotated[discord.Attachment | None, Help("Your own scenario file")] = None


@dataclass
class Conduct:
    """How a battle from any source is played."""

    rules: RulesOption = None
    deadline: Annotated[
        str | None,
        Help("Time for each window, such as 10 minutes, 2 days or 1 week; a time, such as 8pm London; or none"),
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


async def read_terms(
    caller: Caller, server: ServerSettings, source: Source, conduct: Conduct, fleets: OwnFleets
) -> Terms:
    request = Request(
        scenario=source.scenario and _scenario_key(source.scenario),
        file_text=await caller.read_upload(source.file) if source.file else None,
        points=source.points,
        **asdict(conduct),
        **asdict(fleets),
    )
    if source.file:
        return await caller.ask_library(partial(terms_with_library, request, server))
    return await caller.services.workers.run(caller.payer, terms_for, request, server)
