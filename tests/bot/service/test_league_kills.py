"""kill -9 at random moments of a league, whose battles end at once, so that most of its time is a round's turnover."""

import asyncio
import os
from functools import partial
from itertools import count, takewhile

import pytest
from sqlalchemy import func, select

from bot.leagues import entering
from bot.leagues.league import League
from bot.leagues.schedule import table
from bot.leagues.stored import read_league
from bot.matches.actions import votes
from bot.matches.model.terms import Terms
from bot.storage.schema import battles, league_reports
from rules.files.stock import stock_scenario
from tests.bot.club import IN_THIS_PROCESS, load_match
from tests.bot.service.harness import FileSender, kill_at_random, lines_of, open_services

PLAYERS, ORGANISER = range(101, 105), 100


async def load_league(services):
    return read_league((await services.leagues.store.load(1)).snapshot)


async def play_on(url, folder, running=None):
    """The player with the higher id concedes."""
    services = await open_services(url, FileSender(folder / "posts"), lanes=IN_THIS_PROCESS)
    if running:
        running.set()
    while (await services.leagues.store.listing(1)).stage != "over":
        for listing in await services.battles.store.in_guild(1):
            loser = max(seat.user for seat in (await load_match(services, listing.id)).seats)
            await services.battles.act(listing.id, partial(votes.concede, user=loser))
        await asyncio.sleep(0.005)
    await services.tasks.idle()
    if running:
        (folder / "over").touch()
        await asyncio.Event().wait()
    return services


def child(url, folder, running):
    asyncio.run(play_on(url, folder, running))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
async def test_each_pairing_gets_one_battle_and_each_result_counts_once(database_url, tmp_path):
    services = await open_services(database_url, FileSender(tmp_path / "posts"), lanes=IN_THIS_PROCESS)
    terms, seed = Terms(stock_scenario("duel")), services.battles.new_seed()
    await services.leagues.create(
        League(title="Cup", format="round robin", terms=terms, guild=1, channel=2, organiser=ORGANISER, seed=seed)
    )
    for player in PLAYERS:
        await services.leagues.join(1, player, str(player))
    services.deadlines.hold()
    await services.leagues.act(1, partial(entering.start, user=ORGANISER, manager=False), ORGANISER)
    await services.close()

    # Each life may be longer than the last, so that the league gets to its end on any machine.
    lifetimes = takewhile(lambda _: not (tmp_path / "over").exists(), (0.01 * life for life in count(5)))
    await kill_at_random(child, (database_url, tmp_path), lifetimes)

    services = await play_on(database_url, tmp_path)
    league, posts = await load_league(services), lines_of(tmp_path / "posts")
    assert [(league.entrants[row.player].user, row.won, row.lost) for row in table(league.view)] == [
        (player, 3 - place, place) for place, player in enumerate(PLAYERS)
    ]
    stored = await services.database.rows(select(battles.c.id))
    assert sorted(one.battle for one in league.pairings) == sorted(row.id for row in stored)
    assert not await services.database.value(select(func.count()).select_from(league_reports))
    assert sum("you are Red" in post["text"] for post in posts) == 6
    assert sum("is the champion" in post["text"] and post["to"] == "user:101" for post in posts) == 1
    await services.close()
