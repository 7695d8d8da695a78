import asyncio
import json
from functools import partial

import pytest
from sqlalchemy import insert, select

from bot.matches.actions import advance, lobby, order_entry, seating, votes
from bot.matches.model.change import RatedSide
from bot.matches.model.meeting import COMPUTER, Seat, Venue
from bot.matches.model.rating import NEWCOMER, Skill, skills_after
from bot.matches.model.terms import Terms
from bot.service import privacy
from bot.service.stats import stats
from bot.storage import migrate
from bot.storage.database import Database
from bot.storage.schema import ratings, results
from rules.files.stock import stock_scenario
from tests.bot.club import IN_THIS_PROCESS, load_match
from tests.bot.service.harness import FileSender, open_services

ANN, BOB, CAT = 101, 102, 103
WON, LOST = 1605, 1395


@pytest.fixture
async def services(database_url, tmp_path):
    services = await open_services(database_url, FileSender(tmp_path / "posts"), lanes=IN_THIS_PROCESS)
    services.deadlines.hold()
    services.outbox_worker.deliver = lambda _: None
    yield services
    await services.close()


def deploy(change, seats):
    change.match.seats = [Seat(user, side) for user, side in seats.items()]
    lobby.start(change, ANN)
    while change.match.moment.window == "deploy":
        order_entry.give(change, change.match.owing[0].user, "ready")
        advance.play_on(change)


async def begin(services, seats=None, scenario="duel", guild=1, **terms):
    """Up to the first plot."""
    opening = partial(deploy, seats=seats or {ANN: "red", BOB: "blue"})
    commit = await services.battles.create(Terms(stock_scenario(scenario), **terms), Venue(guild, 2, 3), ANN, opening)
    return commit.listing.id


async def do(services, battle, action, user, **arguments):
    await services.battles.act(battle, partial(action, user=user, **arguments), user)


async def table(services, guild=1):
    rows = await services.database.rows(select(ratings).where(ratings.c.guild_id == guild))
    return {row.user_id: Skill(row.mu, row.sigma).rating for row in rows}


async def test_each_server_has_its_own_ratings(services):
    await do(services, await begin(services), votes.concede, BOB)
    await do(services, await begin(services, guild=9), votes.concede, ANN)
    assert (await table(services), await table(services, 9)) == ({ANN: WON, BOB: LOST}, {ANN: LOST, BOB: WON})
    shown = (await stats(services.database, BOB, 1)).text
    assert f"Rating: {LOST} after 1 battle (provisional), number 2 in this server" in shown
    assert f"1. <@{ANN}>: {WON}" in shown
    assert "Rating" not in (await stats(services.database, BOB, None)).text


async def test_friendly_battles_the_computer_and_cancelled_ones_do_not_count(services):
    await do(services, await begin(services, friendly=True), votes.concede, BOB)
    await do(services, await begin(services, {ANN: "red", CAT: "red", COMPUTER: "blue"}), votes.concede, ANN)
    cancelled = await begin(services)
    for user in (ANN, BOB):
        await do(services, cancelled, votes.propose, user, proposal="cancel")
    assert await services.battles.store.of_user(ANN) == []
    assert await table(services) == {}


async def test_a_team_is_no_stronger_for_being_larger(services):
    await do(services, await begin(services, {ANN: "red", CAT: "red", BOB: "blue"}), votes.concede, BOB)
    assert await table(services) == {ANN: WON, CAT: WON, BOB: LOST}


def test_a_settled_teammate_moves_less_than_a_new_one():
    before = {ANN: Skill(30, 2), CAT: Skill(20, 8), BOB: NEWCOMER}
    after = skills_after([RatedSide(2, [BOB]), RatedSide(1, [ANN, CAT])], before)
    assert 0 < after[ANN].mu - 30 < after[CAT].mu - 20


async def test_a_free_for_all_rates_its_people_and_leaves_the_computer_out(services):
    battle = await begin(services, {ANN: "red", BOB: "blue", COMPUTER: "green"}, "melee")
    await do(services, battle, votes.concede, BOB)
    await do(services, battle, votes.propose, ANN, proposal="draw")
    assert await table(services) == {ANN: WON, BOB: LOST}


async def test_a_free_for_all_is_rated_by_place(services):
    battle = await begin(services, {ANN: "red", BOB: "blue", CAT: "green"}, "melee")
    await do(services, battle, votes.concede, BOB)
    while (match := await load_match(services, battle)).moment.turn == 1:
        await do(services, battle, order_entry.give, match.owing[0].user, text="ready turn")
        await services.battles.act(battle, advance.advance)
    await do(services, battle, votes.concede, ANN)
    rated = await table(services)
    assert rated[CAT] > rated[ANN] > rated[BOB]


async def test_a_seat_that_is_handed_on_counts_for_whoever_began_in_it(services):
    battle = await begin(services)
    await do(services, battle, seating.offer_seat, BOB, heir=CAT)
    await do(services, battle, seating.take_seat, CAT)
    await do(services, battle, votes.concede, CAT)
    assert await table(services) == {ANN: WON, BOB: LOST}
    assert (await load_match(services, battle)).veterans.latecomers == []


async def test_erasing_in_mid_battle_leaves_no_rating_and_robs_nobody(services):
    battle = await begin(services)
    await do(services, battle, seating.hand_to_computer, BOB)
    await privacy.erase(services, BOB)
    await do(services, battle, votes.concede, ANN)
    assert await table(services) == {ANN: LOST}


async def test_privacy_shows_a_rating_and_erases_it(services):
    await do(services, await begin(services), votes.concede, BOB)
    (shown,) = json.loads((await privacy.disclose(services, BOB)).upload.data)["ratings"]
    assert (shown["guild_id"], shown["rating"], shown["battles"]) == (1, LOST, 1)
    await privacy.erase(services, BOB)
    assert await table(services) == {ANN: WON}


async def test_battles_that_end_at_once_count_one_after_another(services, monkeypatch):
    """The same two people, on either side, with no rating yet."""
    battles = [
        await begin(services, {ANN: ours, BOB: theirs}) for ours, theirs in [("red", "blue"), ("blue", "red")] * 3
    ]
    together, save = asyncio.Barrier(len(battles)), services.battles.store.save

    async def save_together(*arguments):
        await together.wait()
        await save(*arguments)

    monkeypatch.setattr(services.battles.store, "save", save_together)
    # Each has its own payer, or they would queue.
    await asyncio.gather(*(services.battles.act(one, partial(votes.concede, user=BOB), one) for one in battles))
    expected = {ANN: NEWCOMER, BOB: NEWCOMER}
    for _ in battles:
        expected = skills_after([RatedSide(1, [ANN]), RatedSide(2, [BOB])], expected)
    assert await table(services) == {user: skill.rating for user, skill in expected.items()}
    assert [row.battles for row in await services.database.rows(select(ratings))] == [6, 6]


async def test_an_ending_that_is_not_saved_changes_no_rating_until_it_is(services, monkeypatch):
    battle = await begin(services)

    def enqueue(connection, *_):
        if connection.execute(select(ratings)).first():
            raise OSError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("bot.service.match_store.enqueue", enqueue)
        with pytest.raises(OSError, match="full"):
            await do(services, battle, votes.concede, BOB)
    assert await table(services) == {}
    await do(services, battle, votes.concede, BOB)
    assert await table(services) == {ANN: WON, BOB: LOST}


async def test_results_from_before_ratings_are_kept_and_give_none(database_url):
    database = Database(database_url)
    await migrate.upgrade(database, "0004")
    won = {"outcome": "won", "against_people": True, "expected": 1, "scored": 1}
    await database.run(insert(results).values(battle_id=1, user_id=ANN, guild_id=1, **won))
    await migrate.upgrade(database, "head")
    shown = (await stats(database, ANN, 1)).text
    await database.close()
    assert ("1 won, 0 lost" in shown, "Rating" in shown) == (True, False)
