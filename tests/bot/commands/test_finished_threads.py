"""A finished thread is renamed and archived, and a rematch opens it again."""

import asyncio

import pytest

from bot.display.message import Upload
from bot.display.text.thread_names import ThreadState
from bot.storage.schema import outbox
from tests.bot.club import IN_THIS_PROCESS, labels, new_bot, said, shown
from tests.bot.commands.test_making_threads import concede

NAME = "Duel at Kestrel · ann"


@pytest.fixture
def simcord_bot(database_url, monkeypatch):
    monkeypatch.setattr("bot.delivery.posts._drawn", lambda _: Upload("map.png", b"png", "Map"))
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


def state(club):
    thread = club.env.backend.channels[club.thread.id]
    return thread.name, thread.thread_metadata.archived


async def nothing_is_left(club):
    return not await club.services.database.rows(outbox.select())


def slow_renames(club):
    """As discord.py sleeps through a 429. Gives each edit, as it is asked for."""
    http = club.env.bot.http
    edit, asked = http.edit_channel, []

    async def slowly(channel, **changes):
        asked.append(changes)
        await asyncio.sleep(600 * ("name" in changes))
        return await edit(channel, **changes)

    http.edit_channel = slowly
    return asked


async def test_it_is_archived_after_its_last_post_and_a_rematch_by_dm_reopens_it(club):
    await club.begin(scenario="duel", deadline="10 minutes")
    events = []
    club.env.backend.subscribers.append(lambda event, one: events.append((event, one.get("channel_id") or one["id"])))
    await concede(club, club.bob)
    club.env.backend.subscribers.pop()
    assert state(club) == (f"🏁 Red won · {NAME}", True)
    assert [event for event, place in events if place == str(club.thread.id)][-2:] == ["THREAD_UPDATE"] * 2
    assert "Battle 2 is open" in said(await club.bob.user.click(club.dms(club.bob)[-1], label="Rematch"))
    assert not state(club)[1] and "wants a rematch" in club.dms(club.ann)[-1].content
    await club.ann.user.click(club.dms(club.ann)[-1], label="Join")
    assert state(club) == (NAME, False) and await nothing_is_left(club)


async def test_a_rematch_that_never_begins_leaves_the_result_in_the_name(club):
    await club.begin(scenario="duel")
    await concede(club, club.bob)
    await club.press(club.ann, "Rematch")
    await club.slash(club.ann, "battle cancel")
    assert state(club) == (f"🏁 Red won · {NAME}", True)


async def test_the_cards_rematch_leaves_the_old_thread_as_it_is(club):
    await club.begin(scenario="duel")
    await concede(club, club.bob)
    (card,) = [message for message in club.channel.history() if "Rematch" in labels(message)]
    await club.ann.click(card, label="Rematch")
    assert [thread.name for thread in club.channel.threads] == [f"🏁 Red won · {NAME}", NAME]


async def test_a_rematch_by_dm_gets_a_new_thread_if_others_have_taken_the_old(club):
    await club.begin(scenario="duel")
    await concede(club, club.bob)
    await club.slash(club.cat, "battle new", scenario="duel")
    await club.ann.user.click(club.dms(club.ann)[-1], label="Rematch")
    assert len(club.channel.threads) == 2 and (await club.match(3)).venue.thread == club.thread.id


async def test_a_slow_rename_holds_up_no_rematch_and_never_archives_it(club):
    await club.begin(scenario="duel")
    edits = slow_renames(club)
    await concede(club, club.bob)
    await club.press(club.ann, "Rematch")
    assert "challenges you" in club.public_text()
    await club.slash(club.bob, "battle join")
    for _ in range(2):
        await club.env.advance_time(601)
    assert not any(edit["archived"] for edit in edits)
    assert state(club) == (NAME, False) and await nothing_is_left(club)


async def test_only_the_last_of_the_names_that_wait_their_turn_is_given(club):
    await club.begin(scenario="duel", computer=True)
    edits = slow_renames(club)
    await concede(club, club.ann)
    await club.press(club.ann, "Rematch")
    await club.slash(club.ann, "battle cancel")
    await club.press(club.ann, "Rematch")
    await concede(club, club.ann)
    for _ in range(3):
        await club.env.advance_time(601)
    assert [edit["name"] for edit in edits if "name" in edit] == [f"🏁 Blue won · {NAME}"] and state(club)[1]


async def test_a_thread_stays_open_while_another_battle_goes_on_in_it(club):
    await club.begin(scenario="duel", computer=True)
    await club.slash(club.ann, "battle new", scenario="duel", computer=True)
    question = shown(await club.slash(club.ann, "battle concede", battle="1"))
    await club.ann.click(question, label="Concede")
    assert len(club.channel.threads) == 1 and (await club.match()).closed and state(club) == (NAME, False)


async def test_a_cancelled_lobby_is_archived_even_across_a_restart(club, monkeypatch):
    monkeypatch.setattr("bot.delivery.outbox_worker.FIRST_RETRY", 60)
    await club.ann.slash(club.channel, "battle new", scenario="duel")
    club.env.inject_error("PATCH", f"/channels/{club.thread.id}", status=503, times=1)
    await club.slash(club.ann, "battle cancel")
    assert state(club) == (NAME, False)
    await club.restart(IN_THIS_PROCESS)
    assert state(club) == (f"🏁 Called off · {NAME}", True)


@pytest.mark.parametrize(
    ("status", "code", "times", "archived"),
    [(403, 50013, None, False), (404, 10003, None, False), (400, 200001, 1, True)],
    ids=["no permission", "deleted", "name refused"],
)
async def test_a_refusal_is_let_go(club, status, code, times, archived):
    await club.begin(scenario="duel")
    club.env.inject_error("PATCH", f"/channels/{club.thread.id}", status=status, code=code, times=times)
    await concede(club, club.bob)
    assert state(club) == (NAME, archived) and (await club.match()).has_thread and await nothing_is_left(club)


async def test_a_guided_battles_thread_stays_open_for_the_next(club):
    await club.ann.slash(club.channel, "tutorial")
    await concede(club, club.ann)
    assert "🏁" not in state(club)[0] and not state(club)[1]
    await club.press(club.ann, "Fight a duel")
    await concede(club, club.ann)
    assert state(club) == (f"🏁 Blue won · {NAME}", False)


def test_a_name_fits_and_keeps_what_a_league_or_a_person_gave():
    ended = ThreadState("Duel", "Draw")
    assert ended.name_after("🏁 Red won · Our grudge") == "🏁 Draw · Our grudge"
    assert ended.name_after("1.2 ann v bob · Cup (league 1)") == "🏁 Draw · 1.2 ann v bob · Cup (league 1)"
    assert len(ended.name_after("🚀" * 50).encode("utf-16-le")) <= 200
