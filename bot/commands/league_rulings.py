"""The commands and buttons of a league's organiser: replacing a player, setting a result and granting points."""

from functools import partial
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import LABEL_LIMIT, Help, answered, redrawn
from bot.commands.league import COMMANDS, league_meant, manages
from bot.commands.options import WhichLeague, number_in
from bot.leagues import access, routes, ruling_news, rulings
from bot.leagues.views import Outcome, PointsKind
from bot.matches.typed_terms import MOST_ROUNDS
from bot.runtime.refusal import Refused
from rules.basics.points import MOST_POINTS
from rules.basics.text import fold


async def _players(caller: Caller, typed: str) -> list[tuple[str, str]]:
    """By name, since one who has left the server is not in Discord's own list."""
    league = await league_meant(caller, number_in(caller.interaction.namespace.league), "running")
    choices = await caller.ask_league(league, access.player_choices)
    return [(label, value) for label, value in choices if fold(typed[:LABEL_LIMIT]) in fold(label)]


_Player = Annotated[str, Help("Which player", _players)]


@COMMANDS.slash(
    "replace",
    "Organiser who does not play: offer a player's place, fleet and battle to someone else",
    newcomer="Who takes over, once they accept",
)
async def replace(caller: Caller, player: _Player, newcomer: discord.User, league: WhichLeague = None) -> Answer:
    key = await league_meant(caller, league, "running")
    if newcomer.bot:
        raise Refused("A bot cannot play in a league.")
    offer = partial(rulings.offer_place, manager=await manages(caller, key), player=player, heir=newcomer.id)
    return await caller.act_in_league(key, offer)


@COMMANDS.slash(
    "result",
    "Organiser who does not play: set a disputed result",
    outcome="How it went for that player",
    round="Their latest with a result, unless you say. A battle under way is called off",
)
async def result(
    caller: Caller,
    player: _Player,
    outcome: Outcome,
    round: Range[int, 1, MOST_ROUNDS] | None = None,
    league: WhichLeague = None,
) -> Answer:
    key = await league_meant(caller, league, "running")
    manager = await manages(caller, key)
    question = partial(ruling_news.confirm_result, manager=manager, player=player, outcome=outcome, number=round)
    return await caller.ask_league(key, question)


@COMMANDS.slash(
    "grant",
    "Organiser who does not play: give a player points, or take some away",
    points="How many; a negative number takes them away",
    kind="refit: to spend on their fleet in a campaign. table: towards winning the league",
)
async def grant(
    caller: Caller,
    player: _Player,
    points: Range[int, -MOST_POINTS, MOST_POINTS],
    kind: PointsKind,
    league: WhichLeague = None,
) -> Answer:
    key = await league_meant(caller, league, "running")
    action = partial(rulings.grant, manager=await manages(caller, key), player=player, points=points, kind=kind)
    return await caller.act_in_league(key, action)


async def _take_place(caller: Caller, route: routes.TakePlace) -> Answer:
    return await caller.enter_league(route.league, partial(rulings.take_place, route=route))


async def _decline_place(caller: Caller, route: routes.DeclinePlace) -> Answer:
    action = partial(rulings.drop_offer, manager=await manages(caller, route.league), route=route)
    return await caller.act_in_league(route.league, action)


async def _set_result(caller: Caller, route: routes.SetResult) -> Answer:
    action = partial(rulings.set_result, manager=await manages(caller, route.league), route=route)
    return await caller.act_in_league(route.league, action)


BUTTONS = (
    answered(routes.TakePlace, _take_place),
    answered(routes.DeclinePlace, _decline_place),
    redrawn(routes.SetResult, _set_result),
)
