"""Each battle gets a thread of its own, however long Discord takes over it."""

import asyncio
from unittest.mock import Mock

import aiohttp
import pytest

from bot.display.message import Upload
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.matches.seat_options import Seating
from bot.runtime.workers import Payer
from bot.service import starting
from rules.basics.errors import InputError
from rules.files.stock import stock_scenario
from tests.bot.club import IN_THIS_PROCESS, new_bot, said, shown, words
from tests.bot.leagues.season import Season

WAIT = 300


@pytest.fixture
def simcord_bot(database_url, monkeypatch):
    monkeypatch.setattr("bot.delivery.posts._drawn", lambda _: Upload("map.png", b"png", "Map"))
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


@pytest.fixture
def limit_threads(club, monkeypatch):
    """The next request sleeps, as discord.py does on a 429."""

    def limit(seconds=WAIT):
        http = club.env.bot.http
        start = http.start_thread_without_message

        async def slowly(*arguments, **more):
            http.start_thread_without_message = start
            await asyncio.sleep(seconds)
            return await start(*arguments, **more)

        http.start_thread_without_message = slowly
        for module in ("bot.commands.threads", "bot.service.league_runner"):
            monkeypatch.setattr(f"{module}.THREAD_PATIENCE", 0.01)

    return limit


async def open_battles(club):
    return await club.services.battles.store.in_guild(club.guild.id)


async def concede(club, member):
    await member.click(shown(await club.slash(member, "battle concede")), label="Concede")


@pytest.mark.parametrize(
    ("command", "options", "opened"),
    [
        ("battle new", {}, "Battle 1 is open"),
        ("battle new", {"play": False}, "Battle 1 is open"),
        ("tutorial", {}, "Your tutorial is in"),
    ],
)
async def test_a_wait_is_told_at_once_and_a_second_try_finds_the_first(club, limit_threads, command, options, opened):
    limit_threads()
    first = await club.ann.slash(club.channel, command, **options)
    assert "no need to ask again" in said(first)
    assert "still opening" in said(await club.ann.slash(club.channel, command, **options))
    await club.env.advance_time(WAIT)
    assert opened in said(first)
    assert [battle.thread_id for battle in await open_battles(club)] == [thread.id for thread in club.channel.threads]
    assert len(club.channel.threads) == 1


async def test_one_who_waits_can_join_another_battle_and_keeps_a_place_for_theirs(club, limit_threads, monkeypatch):
    monkeypatch.setattr(starting, "MAX_OPEN_BATTLES", 2)
    for member in (club.bob, club.cat):
        await member.slash(club.channel, "battle new")
    limit_threads()
    await club.ann.slash(club.channel, "battle new")
    assert "You play Blue" in said(await club.ann.slash(club.channel, "battle join", battle="1"))
    assert "You play" not in said(await club.ann.slash(club.channel, "battle join", battle="2"))
    await club.env.advance_time(WAIT)
    assert [battle.id for battle in await club.services.battles.store.of_user(club.ann.id)] == [3, 1]


async def test_a_wait_that_outlasts_the_interaction_is_answered_by_dm(club, limit_threads):
    limit_threads(4 * WAIT)
    await club.ann.slash(club.channel, "battle new")
    club.env.inject_error("POST", "/webhooks/*", status=401, code=50027)
    await club.env.advance_time(4 * WAIT)
    assert "Battle 1 is open" in words(club.dms(club.ann)[-1])


async def test_a_restart_during_the_wait_says_that_nothing_was_opened(club, limit_threads):
    limit_threads()
    first = await club.ann.slash(club.channel, "battle new")
    await club.services.tasks.close(0)
    assert "was not opened" in said(first) and not await open_battles(club)


async def test_a_tutorial_is_not_ended_for_one_that_gets_no_thread(club):
    await club.ann.slash(club.channel, "tutorial")
    club.env.inject_error("POST", "/channels/*/threads", status=429)
    assert "Nothing was started" in said(await club.ann.slash(club.channel, "tutorial"))
    assert (await club.match(1)).live
    await club.ann.slash(club.channel, "tutorial")
    assert [battle.id for battle in await open_battles(club)] == [2]


async def test_a_dropped_connection_starts_nothing_and_leaves_the_way_clear(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(club.env.bot.http, "start_thread_without_message", Mock(side_effect=aiohttp.ClientError))
        assert "Nothing was started" in said(await club.ann.slash(club.channel, "battle new"))
    assert "Battle 1 is open" in said(await club.ann.slash(club.channel, "battle new"))


async def test_a_rematch_keeps_out_of_a_thread_that_others_have_taken_and_is_opened_once(club, limit_threads):
    await club.begin()
    await concede(club, club.bob)
    old = club.thread
    await club.slash(club.cat, "battle new")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=403, code=50013)
    with pytest.raises(InputError, match="in a server"):
        await club.services.starting.rematch(1, club.ann.id, find_venue=None)

    limit_threads()
    first, *others = [await club.press(member, "Rematch") for member in (club.ann, club.bob, club.ann)]
    assert "no need to ask again" in said(first) and all("already being opened" in said(press) for press in others)
    await club.env.advance_time(WAIT)
    await club.press(club.bob, "Join blue")
    assert {battle.id: battle.thread_id for battle in await open_battles(club)} == {2: old.id, 3: club.thread.id}
    assert club.thread.id != old.id and (await club.match(3)).live


@pytest.mark.races
async def test_of_two_who_ask_at_once_in_a_free_thread_one_gets_it(club):
    await club.begin()
    await concede(club, club.bob)
    service, old, terms = club.services.starting, club.thread.id, Terms(stock_scenario("duel"))
    claims = []

    async def ask(user):
        async def venue(_):
            claims.append(await service.claim_thread(old, user))

        await service.battle(user, terms, venue, Seating())

    await asyncio.gather(ask(club.cat.id), ask(club.dan.id))
    assert sorted(claims) == [False, True]


async def league_threads(club):
    threads = [battle.thread_id for battle in await open_battles(club)]
    assert all(threads) and len(set(threads)) == len(threads)
    return threads


async def test_two_leagues_with_one_name_and_the_same_players_share_no_thread(club):
    club.services.battles.new_seed = lambda: b"the same draw"
    for league in "12":
        await club.dan.slash(club.channel, "league new", name="Cup")
        for player in (club.ann, club.bob, club.cat):
            await player.slash(club.channel, "league join", league=league)
        await club.dan.slash(club.channel, "league start", league=league)
    assert len(await league_threads(club)) == 2
    assert [thread.name[-10:] for thread in club.channel.threads] == ["(league 1)", "(league 2)"]


async def test_a_league_finds_the_thread_that_it_made_before_a_crash_unless_a_battle_has_it(club):
    season = Season(club, 4)
    await season.open()
    club.services.deadlines.hold()
    await season.start()
    fixtures = (await club.services.leagues._change(1, None, Payer(0))).fixtures
    orphan, taken = [await club.services.sender.open_thread(one.channel, one.thread_name) for one in fixtures]
    await club.services.battles.create(
        Terms(stock_scenario("duel")), Venue(club.guild.id, club.channel.id, taken), club.ann.id, lambda _: None
    )
    await club.restart(IN_THIS_PROCESS)
    first, second = (await season.league()).pairings
    assert first.thread == orphan and second.thread != taken
    assert len(club.channel.threads) == 3


async def test_a_league_says_that_it_waits_and_no_later_pairing_gets_a_thread_made_for_another(club, limit_threads):
    season = Season(club, 3)
    await season.open()
    limit_threads()
    await season.start()
    assert sum("making me wait" in words(post) for post in season.posts) == 1
    league = await season.league()
    [pairing] = league.undecided
    await season.confirm(season.member(league.entrants[pairing.players[0]].user), "league leave")
    await club.env.advance_time(WAIT)
    [(battle, players)] = (await season.battles()).items()
    assert (await club.match(battle)).venue.thread == club.thread.id
    assert all(player.name in club.thread.name for player in players)


async def test_a_league_tries_again_after_a_429_and_keeps_its_threads_to_itself(club, monkeypatch):
    monkeypatch.setattr("bot.service.league_runner.THREAD_RETRY", 100)
    season = Season(club, 4)
    await season.open()
    club.env.inject_error("POST", "/channels/*/threads", status=429, times=2)
    await season.start()
    await club.env.advance_time(WAIT)
    assert sum("making me wait" in words(post) for post in season.posts) == 1
    battle, (loser, _) = list((await season.battles()).items())[-1]
    await season.lose(loser, battle)
    await club.slash(loser, "battle new")
    assert len(await league_threads(club)) == 2 and len(club.channel.threads) == 3
