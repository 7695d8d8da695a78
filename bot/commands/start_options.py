"""The options of `/battle new`, in groups. `/league new` offers some of the same."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Literal

import discord
from discord.app_commands import Range

from bot.commands.caller import Caller
from bot.commands.declaring import LABEL_LIMIT, Help
from bot.matches.model.terms import ServerSettings, Terms
from bot.matches.options import Request, terms_for
from bot.service.scenario_terms import terms_with_library
from rules.basics.pace import Pace
from rules.basics.text import fold
from rules.captain.skill import Difficulty
from rules.files.stock import stock_scenarios
from rules.pickup import LEAST_POINTS, MOST_POINTS
from rules.pieces.battlefield import SIDES


def _scenario_labels() -> dict[str, str]:
    return {key: f"{one.name}: {one.about}" for key, one in stock_scenarios().items()}


async def _scenarios(_: Caller, typed: str) -> list[tuple[str, str]]:
    wanted, labels = fold(typed[:LABEL_LIMIT]), _scenario_labels()
    return [(labels[key], key) for key, one in stock_scenarios().items() if wanted in fold(f"{key} {one.name}")]


def _scenario_key(text: str) -> str:
    """A client may submit a choice's label in place of its value."""
    wanted = fold(text[:LABEL_LIMIT])
    return next((key for key, label in _scenario_labels().items() if fold(label[:LABEL_LIMIT]) == wanted), text)


async def _sides(_: Caller, typed: str) -> list[tuple[str, str]]:
    return [(side, side) for side in SIDES if side.startswith(fold(typed[:LABEL_LIMIT]))]


Points = Range[int, LEAST_POINTS, MOST_POINTS]
Surcharge = Range[int, 0, 20]
Reports = Literal["thread", "channel"]
Side = Annotated[str | None, Help("The side that you play", _sides)]
PaceOption = Annotated[Pace | None, Help("half asks twice a turn, turn once, and full before every fire phase too")]


@dataclass
class Seats:
    opponent: Annotated[discord.User | None, Help("Keep the other seat for this person")] = None
    computer: Annotated[bool, Help("Let the computer take the other seats")] = False
    difficulty: Annotated[
        Difficulty | None, Help("How well the computer plays; normal unless you say. Choosing one seats it")
    ] = None
    side: Side = None
    play: Annotated[bool, Help("False: organise it without a seat, and invite the players with /battle seat")] = True


@dataclass
class Source:
    """Where the forces come from. Only one may be given."""

    scenario: Annotated[str | None, Help("A ready-made battle; a duel if you choose nothing", _scenarios)] = None
    points: Annotated[Points | None, Help("A pick-up battle with secret fleets of this many points")] = None
    file: Annotated[discord.Attachment | None, Help("Your own scenario file")] = None


@dataclass
class Conduct:
    """How a battle from any source is played."""

    deadline: Annotated[
        str | None,
        Help("Time for each window, such as 10 minutes, 2 days or 1 week; a time, such as 8pm London; or none"),
    ] = None
    pace: PaceOption = None
    movement: Annotated[
        Literal["cinematic", "vector"] | None,
        Help("vector: ships keep their momentum, and can face one way while they drift another"),
    ] = None
    sides: Annotated[Range[int, 2, 6] | None, Help("How many sides, for a free-for-all or pick-up battle")] = None
    turns: Annotated[Range[int, 1, 100] | None, Help("The turn limit")] = None
    reports: Annotated[Reports | None, Help("channel also posts each half-turn's summary outside the thread")] = None
    friendly: Annotated[bool, Help("It changes nobody's rating")] = False


@dataclass
class Pickup:
    """What a scenario would settle for itself."""

    table: Annotated[str | None, Help("Pick-up: small, medium, large, or a size such as 120x80")] = None
    velocity: Annotated[
        str | None, Help("Pick-up: the top starting velocity, 0 to 30; or sensors, to let the sensor roll set it")
    ] = None
    cloaks: Annotated[bool | None, Help("Pick-up: allow cloaks")] = None
    decoy_endurance: Annotated[bool | None, Help("Pick-up: decoys run out of fuel")] = None
    fighter_surcharge: Annotated[
        Surcharge | None, Help("Pick-up: extra points for each fighter (2 unless you say)")
    ] = None
    aces: Annotated[bool | None, Help("Pick-up: a fighter group may have an ace, or be a turkey")] = None


async def read_terms(
    caller: Caller,
    server: ServerSettings,
    source: Source,
    conduct: Conduct,
    pickup: Pickup,
    difficulty: Difficulty | None = None,
) -> Terms:
    request = Request(
        scenario=source.scenario and _scenario_key(source.scenario),
        file_text=await caller.read_upload(source.file) if source.file else None,
        points=source.points,
        difficulty=difficulty or "normal",
        **asdict(conduct),
        **asdict(pickup),
    )
    if source.file:
        return await caller.ask_library(partial(terms_with_library, request, server))
    return await caller.services.workers.run(caller.payer, terms_for, request, server)
