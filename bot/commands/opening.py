"""Opening a battle or a league from its options. Bad ones get one message, and the good ones are kept."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from discord import Attachment, Member, User

from bot.commands import threads
from bot.commands.caller import Answer, Caller
from bot.commands.declaring import answered
from bot.commands.options import Seats
from bot.commands.terms_options import Conduct, OwnFleets, Source, request_for
from bot.display.message import Message
from bot.leagues import options as league_options
from bot.leagues import setting_up
from bot.leagues.league import League
from bot.matches.arranging import terms_of
from bot.matches.messages import refusals
from bot.matches.model.terms import ServerSettings, Terms
from bot.matches.options import Arranger, Reading, Request, read_request
from bot.matches.seat_options import Seating, sound_seating
from bot.runtime.refusal import Refused
from bot.service import scenario_terms
from bot.setup import notices, routes
from bot.setup.form import Tap
from bot.shipyard.library import Unopened
from rules.files.scenario import Scenario
from rules.files.stock import stock_design

_PEOPLE_NEED_A_SERVER = "In a DM you play the computer. Start a battle between people in a text channel of a server."
_UNCHOSEN_THREAD = "Battle"
"""Until the battle begins, since Discord allows few changes of a thread's name."""


async def first_tap(caller: Caller) -> Tap:
    guild = caller.guild or 0
    return Tap(await caller.services.servers.settings(guild), await caller.services.scenarios.listings(guild))


async def _read(caller: Caller, request: Request, server: ServerSettings, arrange: Arranger) -> Reading:
    if request.file_text is not None:
        return await caller.ask_library(partial(scenario_terms.read_with_library, request, server, arrange))
    return await caller.services.workers.run(caller.payer, read_request, request, server, stock_design, arrange)


async def mission_named(caller: Caller, source: Source) -> str | Scenario:
    """A stock one's key, or a player's scenario."""
    request = await request_for(caller, source, Conduct(), OwnFleets())
    choices = (await _read(caller, request, ServerSettings(), terms_of)).whole().choices
    assert choices
    return choices.written.scenario if choices.written else choices.mission


def _typed(value: object) -> str:
    if isinstance(value, User | Member):
        return f"@{value.name}"
    return value.filename if isinstance(value, Attachment) else str(value)


async def _keep_the_rest(
    caller: Caller, reading: Reading, carry_on: routes.OpenBattleAnyway | routes.OpenLeagueAnyway, title: str = ""
) -> Message:
    interaction, faults = caller.interaction, reading.faults
    good = [f"{name}:{_typed(value)}" for name, value in interaction.namespace if name not in faults.by_option]
    if not good or not interaction.command:
        return notices.bad_options(faults.sentences, "", None)
    name = f"/{interaction.command.qualified_name}"
    impersonal = [option for option in good if not option.startswith("opponent:")]
    kept = Unopened(carry_on.token, " ".join([name, *impersonal]), "", title)
    await caller.edit_library(partial(scenario_terms.keep_unopened, kept, reading.terms))
    return notices.bad_options(faults.sentences, " ".join([name, *good]), carry_on)


async def _battle_in_a_dm(caller: Caller, seats: Seats, request: Request) -> Answer:
    """Against the computer, which can wait, so there is no deadline unless one is asked for."""
    if seats.opponent or not seats.play:
        raise Refused(_PEOPLE_NEED_A_SERVER)
    reading = await _read(caller, request, ServerSettings(deadline=None), terms_of)
    seating = sound_seating(Seating(seats.side, computer=True), reading.terms.sides, reading.faults)
    return await caller.services.starting.battle(caller.user, reading.whole(), None, seating)


async def battle(caller: Caller, seats: Seats, source: Source, conduct: Conduct, fleets: OwnFleets) -> Answer:
    request = replace(await request_for(caller, source, conduct, fleets), difficulty=seats.difficulty)
    if not caller.guild:
        return await _battle_in_a_dm(caller, seats, request)
    reading = await _read(caller, request, await caller.services.servers.settings(caller.guild or 0), terms_of)
    guest = seats.opponent.id if seats.opponent else None
    computer = seats.computer or (seats.play and seats.difficulty is not None and not guest)
    if seats.opponent and (seats.opponent.bot or guest == caller.user):
        guest, reading.faults.by_option["opponent"] = None, refusals.OPPONENT_IS_A_PERSON
    seating = sound_seating(Seating(seats.side, guest, computer, seats.play), reading.terms.sides, reading.faults)
    if reading.faults.sentences:
        token, side = caller.interaction.id, seating.side or ""
        carry_on = routes.OpenBattleAnyway(token, seating.guest or 0, seating.computer, seating.plays, side)
        return await _keep_the_rest(caller, reading, carry_on)
    if list(caller.interaction.namespace):
        find_venue = partial(threads.thread_to_reuse, caller.interaction)
        answer = await caller.services.starting.battle(caller.user, reading.terms, find_venue, seating)
        return await caller.welcome(answer, seating.plays)
    return await _battle_with_panel(caller, reading.terms, seating, is_unfinished=False)


async def _battle_with_panel(caller: Caller, terms: Terms, seating: Seating, is_unfinished: bool) -> Message:
    answer = await caller.services.starting.battle_with_panel(
        caller.user,
        terms,
        lambda _: threads.thread_to_reuse(caller.interaction, _UNCHOSEN_THREAD),
        seating,
        await first_tap(caller),
        is_unfinished,
    )
    return await caller.welcome(answer, seating.plays)


async def league(caller: Caller, name: str | None, request: Request) -> Answer:
    channel = await threads.battle_channel(caller.interaction, or_parent=True)
    server = league_options.with_deadline(await caller.services.servers.settings(channel.guild.id))
    reading, title = await _read(caller, request, server, league_options.arrange), league_options.USUAL_TITLE
    with reading.faults.catching("name"):
        title = title if name is None else league_options.read_title(name)
    if reading.faults.sentences:
        return await _keep_the_rest(caller, reading, routes.OpenLeagueAnyway(caller.interaction.id), title)
    is_bare = all(option == "name" for option, _ in caller.interaction.namespace)
    return await _open_league(caller, title, reading.terms, with_panel=is_bare)


async def _open_league(caller: Caller, title: str, terms: Terms, with_panel: bool) -> Message:
    assert terms.choices
    channel = await threads.battle_channel(caller.interaction, or_parent=True)
    kind, planned_rounds, campaign = league_options.schedule_of(terms.choices, terms)
    league = League(
        title=title,
        format=kind,
        terms=terms,
        guild=channel.guild.id,
        channel=channel.id,
        organiser=caller.user,
        seed=caller.battles.new_seed(),
        planned_rounds=planned_rounds,
        campaign=campaign,
    )
    showing = partial(setting_up.show_first, tap=await first_tap(caller)) if with_panel else None
    return await caller.leagues.create(league, showing)


@asynccontextmanager
async def _good_options(caller: Caller, token: int, arrange: Arranger) -> AsyncIterator[tuple[str, Terms]]:
    """A title and terms, which are kept for another try if nothing is opened."""
    kept, terms = await caller.edit_library(partial(scenario_terms.take_unopened, token, arrange))
    try:
        yield kept.title, terms
    except Exception:
        await caller.edit_library(partial(scenario_terms.keep_unopened, kept, terms))
        raise


async def _battle_anyway(caller: Caller, route: routes.OpenBattleAnyway) -> Answer:
    seating = Seating(route.side or None, route.guest or None, route.computer, route.plays)
    async with _good_options(caller, route.token, terms_of) as (_, terms):
        return await _battle_with_panel(caller, terms, seating, is_unfinished=True)


async def _league_anyway(caller: Caller, route: routes.OpenLeagueAnyway) -> Answer:
    async with _good_options(caller, route.token, league_options.arrange) as (title, terms):
        return await _open_league(caller, title, terms, with_panel=True)


BUTTONS = (answered(routes.OpenBattleAnyway, _battle_anyway), answered(routes.OpenLeagueAnyway, _league_anyway))
