"""The commands and menus for each round's mission, and for the ships that a player sends on it."""

from functools import partial

import discord
from discord.app_commands import Range

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import answered, redrawn
from bot.commands.league import COMMANDS, league_meant, manages
from bot.commands.opening import mission_named
from bot.commands.options import WhichLeague
from bot.commands.terms_options import ScenarioOption, Source
from bot.leagues import fleet_panel, mission_panel, missions, routes, sailing
from bot.matches.typed_terms import MOST_ROUNDS
from bot.runtime.refusal import Refused
from bot.setup.form import STORED, SavedListing
from rules.files.scenario import Scenario, read_scenario
from rules.files.stock import stock_design


async def _saved(caller: Caller, league: int) -> list[SavedListing]:
    """Those of the league's server, even in a DM."""
    return await caller.services.scenarios.listings(await caller.leagues.store.guild_of(league))


async def _show(caller: Caller, league: int, number: int | None) -> Answer:
    manager, saved = await manages(caller, league), await _saved(caller, league)
    return await caller.ask_league(league, partial(mission_panel.show, manager=manager, number=number, saved=saved))


async def _set(caller: Caller, league: int, number: int | None, source: str | Scenario) -> Answer:
    manager, saved = await manages(caller, league), await _saved(caller, league)
    action = partial(missions.set_mission, manager=manager, number=number, source=source, saved=saved)
    return await caller.act_in_league(league, action)


@COMMANDS.slash(
    "mission",
    "See each round's mission; its organiser can set any round that has not begun",
    round="The next, unless you say",
    scenario="The mission to play in that round",
    file="Your own scenario file, to play in that round",
)
async def mission(
    caller: Caller,
    round: Range[int, 1, MOST_ROUNDS] | None = None,
    scenario: ScenarioOption = None,
    file: discord.Attachment | None = None,
    league: WhichLeague = None,
) -> Answer:
    key = await league_meant(caller, league, None)
    if not scenario and not file:
        return await _show(caller, key, round)
    return await _set(caller, key, round, await mission_named(caller, Source(scenario, None, file)))


@COMMANDS.slash("fleet", "Your fleet, and which ships sail when a mission has no room for them all")
async def fleet(caller: Caller, league: WhichLeague = None) -> Answer:
    return await caller.ask_league(await league_meant(caller, league, None), fleet_panel.show)


async def _show_chosen(caller: Caller, route: routes.ShowMission) -> Answer:
    return await _show(caller, route.league, int(caller.submitted) if caller.submitted.isdecimal() else None)


async def _set_chosen(caller: Caller, route: routes.SetMission) -> Answer:
    if not caller.submitted.startswith(STORED):
        return await _set(caller, route.league, route.round, caller.submitted)
    guild, key = await caller.leagues.store.guild_of(route.league), int(caller.submitted.removeprefix(STORED))
    saved = await caller.services.scenarios.text(guild, key, caller.user)
    if not saved:
        raise Refused("That scenario has been deleted.")
    scenario = await caller.services.workers.run(caller.payer, read_scenario, saved.text, stock_design)
    return await _set(caller, route.league, route.round, scenario)


async def _send_ship(caller: Caller, route: routes.SendShip) -> Answer:
    return await caller.act_in_league(route.league, partial(sailing.send_ship, mark=caller.submitted))


BUTTONS = (
    answered(routes.OpenMission, lambda caller, route: _show(caller, route.league, route.round or None)),
    redrawn(routes.ShowMission, _show_chosen),
    redrawn(routes.SetMission, _set_chosen),
    redrawn(routes.ShowSortie, lambda caller, route: caller.ask_league(route.league, fleet_panel.show)),
    redrawn(routes.SendShip, _send_ship),
)
