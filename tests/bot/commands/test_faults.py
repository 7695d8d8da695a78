import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, select

from bot.storage.schema import outbox
from rules.referee import turn
from rules.referee.context import Referee
from tests.bot.club import HOUR, IN_THIS_PROCESS, said, shown, words
from tests.bot.matches.game import CLOSE_QUARTERS


def fail_thread(club, **error):
    club.env.inject_error("POST", f"/channels/{club.thread.id}/messages", **error)


async def play_a_turn(club):
    for member in (club.ann, club.bob):
        await club.dm(member, "ready turn")


def titles(club):
    return [post.content.split("**")[1] for post in club.posts() if post.content.startswith("**Turn")]


@pytest.mark.parametrize(("status", "code"), [(500, 0), (503, 0), (429, 0), (403, 40333), (400, 40003)])
async def test_a_passing_fault_delays_one_destination_and_loses_nothing(club, monkeypatch, status, code):
    monkeypatch.setattr("bot.delivery.outbox_worker.FIRST_RETRY", 100)
    await club.begin(file=("brawl.toml", CLOSE_QUARTERS.encode()))
    fail_thread(club, status=status, code=code, times=3)
    await play_a_turn(club)
    assert "turn 2" in club.dms(club.ann)[-1].content
    assert titles(club) == []
    await club.env.advance_time(HOUR)
    assert titles(club) == ["Turn 1, first half", "Turn 1, second half"]


@pytest.mark.parametrize(
    ("status", "code"), [(403, 160005), (404, 10003), (403, 50001)], ids=["locked", "deleted", "removed"]
)
async def test_without_its_thread_a_battle_goes_on_by_dm(club, status, code):
    await club.begin(file=("brawl.toml", CLOSE_QUARTERS.encode()), pace="turn")
    fail_thread(club, status=status, code=code, times=None)
    await club.play()
    texts = [dm.content for dm in club.dms(club.ann)]
    assert sum("cannot post in its thread" in text for text in texts) == 1
    assert re.search(r"rolls? \d", said(await club.ann.user.click(club.last_with("Dice", club.ann), label="Dice")))
    assert club.dms(club.ann)[-1].attachments[-1].filename == "halfturn-1.json"


async def test_the_messages_that_discover_a_locked_thread_go_to_the_players(club):
    await club.begin(file=("brawl.toml", CLOSE_QUARTERS.encode()), pace="turn")
    await club.play(until="2.plot")
    fail_thread(club, status=403, code=160005, times=None)
    await club.bob.click(shown(await club.slash(club.bob, "battle concede")), label="Concede")
    for member in (club.ann, club.bob):
        *_, notice, report = club.dms(member)
        assert "cannot post in its thread" in notice.content
        assert "Blue conceded" in report.content and report.attachments[-1].filename == "halfturn-1.json"
    assert not await club.services.database.rows(select(outbox))


async def test_a_thread_that_is_put_right_is_used_again(club):
    await club.begin(file=("brawl.toml", CLOSE_QUARTERS.encode()))
    fail_thread(club, status=403, code=160005)
    await play_a_turn(club)
    await club.slash(club.ann, "battle status")
    await play_a_turn(club)
    assert titles(club)[0].startswith("Turn 2")


async def test_a_lobby_in_an_archived_thread_is_posted_afresh(club):
    await club.ann.slash(club.channel, "battle new", scenario="melee")
    club.env.inject_error("PATCH", f"/channels/{club.thread.id}/messages/*", status=400, code=50083)
    await club.slash(club.bob, "battle join")
    assert str(club.bob.id) in words(club.posts()[-1])


async def test_dms_closed_in_mid_battle_and_opened_again(club):
    await club.begin()
    club.env.inject_error("POST", f"/channels/{club.bob.user.dm_channel.id}/messages", status=400, code=50278)
    for member in (club.ann, club.bob):
        await club.slash(member, "ready", turn=True)
    assert "I cannot DM you" in club.public_text()
    await club.dm(club.bob, "help")
    await club.slash(club.ann, "ready")
    await club.slash(club.bob, "ready")
    assert "turn 2" in club.dms(club.bob)[-1].content


async def test_a_private_message_is_dropped_if_its_reader_has_left_the_seat(club, monkeypatch):
    monkeypatch.setattr("bot.delivery.outbox_worker.FIRST_RETRY", 100)
    await club.begin()
    club.env.inject_error("POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=503)
    for member in (club.ann, club.bob):
        await club.slash(member, "ready")
    await club.slash(club.ann, "battle replace", computer=True)
    before = len(club.dms(club.ann))
    await club.env.advance_time(HOUR)
    assert len(club.dms(club.ann)) == before


@pytest.mark.logs_errors
async def test_a_message_that_discord_rejects_is_set_aside(club):
    await club.begin(file=("brawl.toml", CLOSE_QUARTERS.encode()))
    fail_thread(club, status=400, code=50035, times=2)
    await play_a_turn(club)
    assert titles(club) == ["Turn 1, second half"]
    assert await club.services.database.value(select(outbox.c.failure)) == "HTTP 400, code 50035"


@pytest.mark.logs_errors
async def test_an_error_pauses_its_own_battle_and_keeps_the_orders(club, monkeypatch):
    await club.restart(IN_THIS_PROCESS)
    await club.begin()
    await club.dm(club.ann, "lantern +3; ready")
    with monkeypatch.context() as patch:
        # Forecasts run the same steps, and are spared.
        run = turn.run
        patch.setattr(turn, "run", lambda ref, steps: next(iter(())) if type(ref) is Referee else run(ref, steps))
        await club.dm(club.bob, "ready")
        await club.env.advance_time(3 * HOUR)
        assert club.public_text().count("paused by a fault") == 1
        await club.cat.slash(club.channel, "battle new", computer=True)
        await club.slash(club.cat, "ready")
        assert await club.moment(2) == "1.plot"
    await club.env.advance_time(HOUR)
    assert (await club.moment(), (await club.ships("red"))[0].velocity) == ("1.fire1", 9)


@pytest.mark.logs_errors
async def test_on_a_full_disk_an_order_is_refused_out_loud_and_play_resumes_after(club):
    await club.begin()
    database = club.services.database
    with closing(sqlite3.connect(database.file)) as connection:
        connection.execute("VACUUM")

    def no_room(connection, *_):
        connection.cursor().execute("PRAGMA max_page_count=1")

    event.listen(database.engine, "checkout", no_room)
    assert "did not count" in await club.dm(club.ann, "lantern P1; " + "nonsense; " * 190)
    assert await club.sheet("red") == {}
    event.remove(database.engine, "checkout", no_room)
    await database.close()
    await play_a_turn(club)
    assert await club.moment() == "2.plot"
