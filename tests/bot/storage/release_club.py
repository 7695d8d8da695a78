"""The part of a release's fixture that is not battles: leagues, libraries, settings, ratings and unsent mail."""

import random
from functools import partial

from bot.leagues import entering
from bot.leagues import routes as refit_routes
from bot.leagues.campaign import refitting
from bot.leagues.league import League
from bot.leagues.options import league_terms
from bot.leagues.stored import read_league
from bot.leagues.views import Campaign
from bot.matches.actions import lobby, votes
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import ServerSettings, Terms
from bot.matches.options import Request, terms_for
from bot.runtime.durations import DAY
from bot.service.match_store import keep_held
from bot.shipyard import builder, cards, designer, editing, routes
from bot.shipyard.importing import import_fleets
from bot.storage import heartbeat
from bot.storage.backup import back_up
from rules.files.stock import stock_design, stock_scenario
from tests.bot.club import load_match
from tests.bot.service.harness import BLUE, RED, FileSender, open_services, play_to_the_end
from tests.fixtures import FIXTURES

GUILD, CHANNEL, ORGANISER = 1, 2, 100
PLAYERS = (RED, BLUE, 103, 104)
LEAGUE, CAMPAIGN, SIGNING_UP = 1, 2, 3


async def load_league(services, league):
    return read_league((await services.leagues.store.load(league)).snapshot)


async def concede(services, battle):
    """The player with the higher id does."""
    loser = max(seat.user for seat in (await load_match(services, battle)).seats)
    await services.battles.act(battle, partial(votes.concede, user=loser))
    await services.tasks.idle()


async def _found(services, title, kind, terms, **more):
    where = {"guild": GUILD, "channel": CHANNEL, "organiser": ORGANISER}
    league = League(title=title, format=kind, terms=terms, seed=services.battles.new_seed(), **where, **more)
    await services.leagues.create(league)


async def _start(services, league):
    for player in PLAYERS:
        await services.leagues.join(league, player, f"Player {player}")
    await services.leagues.act(league, partial(entering.start, user=ORGANISER, manager=False), ORGANISER)
    await services.tasks.idle()
    return [pairing.battle for pairing in (await load_league(services, league)).undecided]


async def _fill_libraries(services):
    fleet = (FIXTURES / "fleet.toml").read_text(encoding="utf-8")
    for deed in (
        partial(import_fleets, texts=[fleet, 'name = "Overladen"\nmass = 10\nhull = 9\nthrust = 8']),
        partial(builder.begin, name="Harbour watch", limit=None, surcharge=None),
        partial(builder.begin, name="Unsaved", limit=500, surcharge=3),
        partial(designer.begin, name="Sketched", start="Doorward"),
        partial(editing.keep_unsaved, box=routes.SubmitDesign("new"), text="mass = forty"),
    ):
        await services.libraries.edit(RED, deed)
    for name in ("Harbour watch", "Doorward"):
        await services.libraries.edit_shared(RED, partial(cards.share, name=name), GUILD)


async def _campaign_in_refit(services):
    terms = league_terms(terms_for(Request(points=300, table="40x40", turns=2, pace="turn"), ServerSettings()))
    await _found(services, "Long war", "round robin", terms, planned_rounds=4, campaign=Campaign(60, 2 * DAY))
    for battle in await _start(services, CAMPAIGN):
        await play_to_the_end(services, battle)
    await services.tasks.idle()
    for deed in (
        partial(refitting.set_care, user=RED, route=refit_routes.SetCare(CAMPAIGN, 2, 0, "first")),
        partial(refitting.buy, user=RED, route=refit_routes.BuyShip(CAMPAIGN, 2), design=stock_design("Wren")),
        partial(refitting.finish, user=BLUE, route=refit_routes.FinishRefit(CAMPAIGN, 2)),
    ):
        await services.leagues.act(CAMPAIGN, deed, RED)


async def make_club(scratch):
    services = await open_services(f"sqlite:///{scratch / 'club-live.db'}", FileSender(scratch / "club-posts"))
    services.battles.new_seed = partial(random.Random(1).randbytes, 32)
    duel = Terms(stock_scenario("duel"))
    await _fill_libraries(services)
    await services.servers.save(GUILD, ServerSettings([CHANNEL], 2 * DAY, channel_reports=True, pace="turn"))
    await _found(services, "Spring cup", "round robin", league_terms(duel))
    first, _ = await _start(services, LEAGUE)
    await _campaign_in_refit(services)
    await _found(services, "Autumn cup", "knockout", league_terms(duel))
    await services.dm_channels.remember(RED, 5000)
    await services.database.run(*keep_held(HeldOrders(token="kept", user=RED, text="all hold"), services.now()))
    await heartbeat.beat(services.database, services.now())

    # From here nothing is delivered or counted, so mail and a league's report are left waiting.
    await services.tasks.close(5)
    await concede(services, first)
    await services.leagues.join(SIGNING_UP, RED, "Player 101")
    await services.battles.create(duel, Venue(GUILD, CHANNEL, 9), RED, lobby.open_lobby)
    await back_up(services.database, scratch / "club.db")
    await services.close()
    return scratch / "club.db"
