"""`/league`, and the buttons and menus of a league's post and of a campaign's refits and dossiers."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord.app_commands import Group, Range

from bot.commands import opening, setting_up
from bot.commands.caller import Answer, Caller
from bot.commands.declaring import SERVER_INSTALL, Commands, answered, redrawn
from bot.commands.options import WhichLeague, leagues_in_sight
from bot.commands.terms_options import Conduct, OwnFleets, Source, request_for
from bot.display.message import Message, Row
from bot.leagues import access, entering, history, news, options, routes, standings_post
from bot.leagues.campaign import dossiers, refit_panel, refitting
from bot.leagues.views import Format, LeagueReader, LeagueStage
from bot.matches.messages.lookups import league_of
from bot.matches.typed_terms import MOST_ROUNDS
from bot.runtime.refusal import Refused
from bot.setup.routes import ForTerms
from bot.shipyard import builder, picking
from bot.shipyard.library import Purpose
from rules.basics.points import MOST_POINTS
from rules.basics.text import listed

T = TypeVar("T")

_InLeague = Callable[[Caller, int], Awaitable[Answer]]
COMMANDS = Commands(
    Group(
        name="league",
        description="Leagues, knockouts and campaigns that run by themselves",
        allowed_installs=SERVER_INSTALL,
    )
)


async def league_meant(caller: Caller, given: int | None, stage: LeagueStage | None) -> int:
    """The one named, else that of this thread's battle, else the only one that could be meant."""
    store = caller.leagues.store
    if given is not None:
        listing = await store.listing(given)
        if not caller.can_see(listing.channel_id) and listing not in await store.all_that_name(caller.user):
            raise store.no_such(given)
        return given
    here = await caller.battles_here()
    league = await caller.battles.look(here[0].id, league_of, caller.user) if here else None
    if league:
        return league
    seen = await leagues_in_sight(caller)
    going = [one for one in seen if one.stage != "over"]
    likely = [one for one in going if one.stage == stage] or going or seen[:1]
    if not likely:
        raise Refused("There is no league here. /league new starts one.")
    if len(likely) > 1:
        names = listed([f"{one.id} ({one.title})" for one in likely[:10]], "or")
        raise Refused(f"Which league: {names}? Add the league option.")
    return likely[0].id


async def manages(caller: Caller, league: int) -> bool:
    """Managing another server gives no say in it."""
    listing = await caller.leagues.store.listing(league)
    return caller.manages_server and caller.can_see(listing.channel_id)


@COMMANDS.slash(
    "new",
    "Open a league or a campaign here; you need not play. With no options, set it up by tapping",
    order="name format scenario points allowance rounds rules limits file deadline pace movement turns table terrain "
    "velocity cloaks decoy_endurance fighter_surcharge aces reports friendly",
    name="What to call it",
    format="round robin, the default: everyone plays everyone. knockout: the loser is out",
    scenario="The battle that is played each time; a duel if you choose nothing",
    points="Each player registers a fleet of this many points",
    allowance="Makes it a campaign: damage lasts, and each refit gets this much. Try a fifth of the fleets' points",
    rounds="How many rounds a round robin has; past one for each opponent, players meet again",
    deadline="Time for each window: 10 minutes, 2 days, weekly, 8pm London, or Mon Thu 20:00 CET",
    turns="Each battle's turn limit",
    friendly="Its battles change nobody's rating",
)
async def new(
    caller: Caller,
    source: Source,
    conduct: Conduct,
    fleets: OwnFleets,
    name: Range[str, 1, options.LONGEST_TITLE] | None = None,
    format: Format = "round robin",
    allowance: Range[int, 0, MOST_POINTS] | None = None,
    rounds: Range[int, 1, MOST_ROUNDS] | None = None,
) -> Answer:
    request = await request_for(caller, source, conduct, fleets)
    request = replace(request, knockout=format == "knockout", rounds=rounds, allowance=allowance)
    return await opening.league(caller, name, request)


async def _enter(caller: Caller, league: int, edition: int = 0) -> Answer:
    return await caller.enter_league(league, partial(entering.join, edition=edition))


async def _begin(caller: Caller, league: int, without_those_on: int | None = None) -> Answer:
    start = partial(entering.start, manager=await manages(caller, league), without_those_on=without_those_on)
    return await caller.act_in_league(league, start)


async def _begin_or_ask(caller: Caller, route: routes.StartLeague) -> Answer:
    start = partial(entering.start_or_ask, manager=await manages(caller, route.league))
    return await caller.act_in_league(route.league, start)


async def _change_terms(caller: Caller, league: int) -> Answer:
    return await setting_up.show_panel(caller, ForTerms("league", league))


async def _confirm_closing(caller: Caller, league: int) -> Answer:
    return await caller.ask_league(league, partial(news.confirm_closing, manager=await manages(caller, league)))


def _asking(question: Callable[[LeagueReader], Message]) -> _InLeague:
    return lambda caller, league: caller.ask_league(league, question)


def _command(name: str, description: str, handle: _InLeague, likely: LeagueStage | None = "running") -> None:
    """One whose only option is the league."""

    @COMMANDS.slash(name, description)
    async def command(caller: Caller, league: WhichLeague = None) -> Answer:
        return await handle(caller, await league_meant(caller, league, likely))


_command("join", "Enter a league that has not started, or a campaign for its next round", _enter, "signing up")
_command("terms", "As the organiser, change its terms by tapping, until it starts", _change_terms, "signing up")
_command("start", "Make the draw and open the first round", _begin, "signing up")
_command("standings", "The table or bracket, and this round's battles", _asking(standings_post.standings_for))
_command("history", "Results, losses and rulings, round by round", _asking(history.show))
_command("refit", "Between a campaign's rounds: repair, reload and buy ships", _asking(refit_panel.overview))
_command("dossier", "In a campaign: what you have seen of your opponent's ships", _asking(dossiers.show))
_command("leave", "Drop out of a league", _asking(news.confirm_leaving), likely=None)
_command("close", "End a league early, with no champion", _confirm_closing, likely=None)


async def _pick_fleet(caller: Caller, route: routes.PickLeagueFleet) -> Answer:
    terms = await caller.ask_league(route.league, access.fleet_terms)
    building = routes.BuildForLeague(route.league).button("Build a fleet", "primary")
    below: list[Row] = [[building, routes.PickLeagueFleetForMe(route.league).button("Pick for me")]]
    purpose, register = Purpose("league", route.league), partial(routes.RegisterFleet, route.league)
    menus = partial(picking.fleet_menus, purpose=purpose, terms=terms, route=register, below=below)
    return await caller.ask_library(menus)


async def _build_fleet(caller: Caller, route: routes.BuildForLeague) -> Answer:
    terms = await caller.ask_league(route.league, access.fleet_terms)
    return await caller.edit_library(partial(builder.begin_for, purpose=Purpose("league", route.league), terms=terms))


async def _register(caller: Caller, route: routes.RegisterFleet) -> Answer:
    ships = await caller.ask_library(partial(picking.picked, mark=caller.submitted))
    return await caller.act_in_league(route.league, partial(entering.register, designs=ships))


async def _register_any(caller: Caller, route: routes.PickLeagueFleetForMe) -> Answer:
    return await caller.act_in_league(route.league, partial(entering.register_any, attempt=caller.interaction.id))


async def _drop_out(caller: Caller, route: routes.LeaveLeague) -> Answer:
    return await caller.act_in_league(route.league, partial(entering.leave, asked_while=route.asked_while))


async def _wind_up(caller: Caller, route: routes.CloseLeague) -> Answer:
    action = partial(entering.close, manager=await manages(caller, route.league), asked_while=route.asked_while)
    return await caller.act_in_league(route.league, action)


def _change(action: Callable[..., None]) -> Callable[[Caller, routes.ForRefit], Awaitable[Answer]]:
    return lambda caller, route: caller.act_in_league(route.league, partial(action, route=route))


async def _show_ship(caller: Caller, route: routes.ShowShip) -> Answer:
    return await caller.ask_league(route.league, partial(refit_panel.ship_page, route=route, value=caller.submitted))


async def _in_shop(caller: Caller, route: routes.ForRefit, question: Callable[..., T]) -> T:
    """With the library of the league's server, even in a DM."""
    shopper = await caller.ask_league(route.league, partial(refit_panel.shopper, route=route))
    return await caller.services.libraries.look(caller.user, partial(question, shopper=shopper), shopper.guild)


async def _buy(caller: Caller, route: routes.BuyShip) -> Answer:
    design = await _in_shop(caller, route, partial(refit_panel.design_chosen, mark=caller.submitted))
    return await caller.act_in_league(route.league, partial(refitting.buy, route=route, design=design))


async def _cancel_purchase(caller: Caller, route: routes.CancelPurchase) -> Answer:
    cancel = partial(refitting.cancel_purchase, route=route, mark=caller.submitted)
    return await caller.act_in_league(route.league, cancel)


async def _show_sighted(caller: Caller, route: routes.ShowSighted) -> Answer:
    return await caller.ask_league(route.league, partial(dossiers.show_design, mark=caller.submitted))


BUTTONS = (
    answered(routes.JoinLeague, lambda caller, route: _enter(caller, route.league)),
    answered(routes.JoinAmendedLeague, lambda caller, route: _enter(caller, route.league, route.edition)),
    redrawn(routes.StartWithout, lambda caller, route: _begin(caller, route.league, route.edition)),
    answered(routes.AskToLeave, lambda caller, route: caller.ask_league(route.league, news.confirm_leaving)),
    answered(routes.StartLeague, _begin_or_ask),
    redrawn(routes.StartWithStockFleets, lambda caller, route: _begin(caller, route.league)),
    answered(routes.PickLeagueFleet, _pick_fleet),
    redrawn(routes.BuildForLeague, _build_fleet),
    answered(routes.RegisterFleet, _register),
    answered(routes.PickLeagueFleetForMe, _register_any),
    redrawn(routes.LeaveLeague, _drop_out),
    redrawn(routes.CloseLeague, _wind_up),
    answered(routes.OpenRefit, lambda caller, route: caller.ask_league(route.league, refit_panel.overview)),
    redrawn(
        routes.ShowRefit,
        lambda caller, route: caller.ask_league(route.league, partial(refit_panel.overview, route=route)),
    ),
    redrawn(routes.ShowShip, _show_ship),
    redrawn(routes.SetCare, _change(refitting.set_care)),
    redrawn(routes.SetSaving, _change(refitting.set_saving)),
    redrawn(
        routes.ShowShop,
        lambda caller, route: _in_shop(caller, route, partial(refit_panel.shop, chosen=caller.submitted)),
    ),
    redrawn(routes.BuyShip, _buy),
    redrawn(routes.CancelPurchase, _cancel_purchase),
    redrawn(routes.FinishRefit, _change(refitting.finish)),
    answered(routes.OpenDossier, lambda caller, route: caller.ask_league(route.league, dossiers.show)),
    answered(routes.ShowSighted, _show_sighted),
    answered(routes.OpenHistory, lambda caller, route: caller.ask_league(route.league, history.show)),
    redrawn(
        routes.TurnHistory,
        lambda caller, route: caller.ask_league(route.league, partial(history.show, page=route.page)),
    ),
)
