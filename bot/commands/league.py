"""`/league`, and the buttons on a league's post."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot.commands import threads
from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, answered, redrawn
from bot.commands.naming import WhichLeague, leagues_in_sight
from bot.commands.start_options import Conduct, Pickup, Source, read_terms
from bot.display.message import Note, Row
from bot.display.text.markup import small
from bot.leagues import access, entering, news, options, routes, standings_post
from bot.leagues.campaign import dossiers, refit_panel
from bot.leagues.views import MOST_ROUNDS, Format, LeagueStage
from bot.matches.messages.lookups import league_of
from bot.runtime.refusal import Refused
from bot.shipyard import picking
from rules.basics.text import listed
from rules.pickup import MOST_POINTS

COMMANDS = Commands(
    app_commands.Group(name="league", description="Leagues, knockouts and campaigns that run by themselves")
)


async def _league_id(caller: Caller, given: int | None, stage: LeagueStage | None = None) -> int:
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


async def _manages(caller: Caller, league: int) -> bool:
    """Managing another server gives no say in it."""
    listing = await caller.leagues.store.listing(league)
    return caller.manages_server and caller.can_see(listing.channel_id)


@COMMANDS.slash(
    "new",
    "Open a league here; you need not play. For a campaign, give points and an allowance",
    order="name format scenario points allowance rounds file deadline pace movement turns table cloaks friendly",
    name="What to call it",
    format="round robin, the default: everyone plays everyone. knockout: the loser is out",
    scenario="The battle that is played each time; a duel if you choose nothing",
    points="Each player registers a secret fleet of this many points",
    allowance="Makes it a campaign: damage lasts, and each refit gets this much. Try a fifth of the fleets' points",
    rounds="How many rounds a round robin has; past one for each opponent, players meet again",
    deadline="Time for each window, such as 10 minutes or 2 days; or a time, such as 8pm London",
    turns="Each battle's turn limit",
    table="With points: small, medium, large, or a size such as 120x80",
    cloaks="With points: allow cloaks",
    friendly="Its battles change nobody's rating",
)
async def new(
    caller: Caller,
    source: Source,
    conduct: Conduct,
    pickup: Pickup,
    name: Range[str, 1, options.LONGEST_TITLE],
    format: Format = "round robin",
    allowance: Range[int, 0, MOST_POINTS] | None = None,
    rounds: Range[int, 1, MOST_ROUNDS] | None = None,
) -> Answer:
    title = options.read_title(name)
    channel = await threads.battle_channel(caller.interaction, or_parent=True)
    server = options.with_deadline(await caller.services.servers.settings(channel.guild.id))
    terms = options.league_terms(await read_terms(caller, server, source, conduct, pickup))
    rounds, campaign = options.read_rounds(rounds, format), options.read_campaign(allowance, terms)
    return await caller.leagues.create(
        title, format, terms, channel.guild.id, channel.id, caller.user, rounds, campaign
    )


@COMMANDS.slash("join", "Enter a league that has not started")
async def join(caller: Caller, league: WhichLeague = None) -> Answer:
    return await _enter(caller, await _league_id(caller, league, "signing up"))


@COMMANDS.slash("start", "Make the draw and open the first round")
async def start(caller: Caller, league: WhichLeague = None) -> Answer:
    return await _begin(caller, await _league_id(caller, league, "signing up"))


@COMMANDS.slash("standings", "The table or bracket, and this round's battles")
async def standings(caller: Caller, league: WhichLeague = None) -> Answer:
    return await caller.ask_league(await _league_id(caller, league, "running"), standings_post.standings_for)


@COMMANDS.slash("refit", "Between a campaign's rounds: repair, reload and buy ships")
async def refit(caller: Caller, league: WhichLeague = None) -> Answer:
    return await caller.ask_league(await _league_id(caller, league, "running"), refit_panel.overview)


@COMMANDS.slash("dossier", "In a campaign: what you have identified of your opponent's ships")
async def dossier(caller: Caller, league: WhichLeague = None) -> Answer:
    return await caller.ask_league(await _league_id(caller, league, "running"), dossiers.show)


@COMMANDS.slash("leave", "Drop out of a league")
async def leave(caller: Caller, league: WhichLeague = None) -> Answer:
    return await caller.ask_league(await _league_id(caller, league), news.confirm_leaving)


@COMMANDS.slash("close", "End a league early, with no champion")
async def close(caller: Caller, league: WhichLeague = None) -> Answer:
    league = await _league_id(caller, league)
    return await caller.ask_league(league, partial(news.confirm_closing, manager=await _manages(caller, league)))


async def _enter(caller: Caller, league: int) -> Answer:
    return await caller.welcome(await caller.leagues.join(league, caller.user, caller.interaction.user.display_name))


async def _begin(caller: Caller, league: int) -> Answer:
    return await caller.act_in_league(league, partial(entering.start, manager=await _manages(caller, league)))


async def _pick_fleet(caller: Caller, route: routes.PickLeagueFleet) -> Answer:
    terms = await caller.ask_league(route.league, access.fleet_terms)
    below: list[Row] = [
        [Note(small(f"To make one, use `/fleet build points:{terms.limit}`, save it, and pick again."))],
        [routes.PickLeagueFleetForMe(route.league).button("Pick for me")],
    ]
    register = partial(routes.RegisterFleet, route.league)
    menus = partial(picking.fleet_menus, purpose=f"league {route.league}", terms=terms, route=register, below=below)
    return await caller.ask_library(menus)


async def _register(caller: Caller, route: routes.RegisterFleet) -> Answer:
    ships = await caller.ask_library(partial(picking.picked, mark=caller.submitted))
    return await caller.act_in_league(route.league, partial(entering.register, designs=ships))


async def _register_any(caller: Caller, route: routes.PickLeagueFleetForMe) -> Answer:
    return await caller.act_in_league(route.league, partial(entering.register_any, attempt=caller.interaction.id))


async def _drop_out(caller: Caller, route: routes.LeaveLeague) -> Answer:
    return await caller.act_in_league(route.league, partial(entering.leave, asked_while=route.asked_while))


async def _wind_up(caller: Caller, route: routes.CloseLeague) -> Answer:
    action = partial(entering.close, manager=await _manages(caller, route.league), asked_while=route.asked_while)
    return await caller.act_in_league(route.league, action)


BUTTONS = (
    answered(routes.JoinLeague, lambda caller, route: _enter(caller, route.league)),
    answered(routes.StartLeague, lambda caller, route: _begin(caller, route.league)),
    answered(routes.PickLeagueFleet, _pick_fleet),
    answered(routes.RegisterFleet, _register),
    answered(routes.PickLeagueFleetForMe, _register_any),
    redrawn(routes.LeaveLeague, _drop_out),
    redrawn(routes.CloseLeague, _wind_up),
)
