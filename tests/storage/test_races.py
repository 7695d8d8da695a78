import asyncio
import time
from functools import partial

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from bot.service import advance, ordering
from bot.storage.schema import journal
from tests.storage.harness import BLUE, RED, FileSender, open_hub, prompt_of, reply, start_duel


class Clock:
    def __init__(self):
        self.time = time.time()

    def __call__(self):
        return self.time


def press_ready(hub, user, moment):
    return hub.battles.act(1, partial(ordering.give_in, user=user, moment=moment, text="ready"))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sender(tmp_path):
    return FileSender(tmp_path / "posts")


@pytest.fixture
async def hub(database_url, sender, clock):
    """With a duel at its first plot."""
    hub = await open_hub(database_url, sender, clock)
    await start_duel(hub)
    for user in (RED, BLUE):
        await press_ready(hub, user, (await hub.battles.read(1)).moment)
        await hub.tasks.idle()
    yield hub
    await hub.close()


async def moments(hub):
    await hub.tasks.idle()
    return [row.moment for row in await hub.database.rows(select(journal.c.moment).order_by(journal.c.id))][3:]


@pytest.mark.parametrize("deadline_comes", [0, 1, 2])
async def test_both_ready_at_the_instant_of_the_deadline(hub, clock, deadline_comes):
    clock.time = (await hub.battles.read(1)).clock.due
    racers = [press_ready(hub, user, "1.plot") for user in (RED, BLUE)]
    racers.insert(deadline_comes, hub.battles.act(1, advance.advance))
    await asyncio.gather(*racers)
    assert await moments(hub) == ["1.plot"]
    assert len((await hub.battles.read(1)).owing) == 2


async def test_double_clicks(hub):
    await asyncio.gather(*(press_ready(hub, user, "1.plot") for user in (RED, BLUE) * 5))
    assert await moments(hub) == ["1.plot"]


async def test_one_dm_delivered_many_times_at_once(hub, sender):
    deliver = reply(hub, RED, await prompt_of(hub, 1, RED, "1.plot"), "lantern P1")
    await asyncio.gather(*(deliver() for _ in range(5)))
    await hub.tasks.idle()
    assert sum("turns 1 to port" in post["text"] for post in sender.posts) == 1


async def test_a_dm_that_is_overtaken_does_not_overwrite_the_later_one(hub):
    prompt = await prompt_of(hub, 1, RED, "1.plot")
    earlier, later = reply(hub, RED, prompt, "lantern P1"), reply(hub, RED, prompt, "lantern S1")
    await later()
    await earlier()
    assert (await hub.battles.read(1)).battle.sheet("red")["plot"][0].course.turn == 1


async def test_a_writer_that_missed_a_change_cannot_commit(hub):
    loaded = await hub.battles.store.load(1)
    await press_ready(hub, RED, "1.plot")
    with pytest.raises(RuntimeError, match="another process"):
        async with hub.database.write() as connection:
            await hub.battles.store.save(connection, loaded, advance.Change(loaded.match, 0))


async def test_the_journal_refuses_a_window_twice_and_the_whole_change_with_it(hub):
    def resolve_without_moving_on(change):
        state = change.match.battle.state
        change.steps.append((1, change.match.battle.resolve()))
        change.match.battle.state = state
        change.match.sheet_versions["red"] = change.match.sheet_versions.get("red", 0) + 1

    await hub.battles.act(1, resolve_without_moving_on)
    with pytest.raises(IntegrityError):
        await hub.battles.act(1, resolve_without_moving_on)
    assert (await hub.battles.read(1)).sheet_versions == {"red": 1}


async def test_a_send_whose_answer_was_lost_is_found_in_the_history_once_its_nonce_is_forgotten(
    hub, sender, clock, database_url
):
    real_send = sender.send

    async def send_and_drop(*arguments):
        await real_send(*arguments)
        raise ConnectionResetError

    sender.send = send_and_drop
    await reply(hub, RED, await prompt_of(hub, 1, RED, "1.plot"), "lantern P1")()
    await hub.tasks.idle()
    await hub.close()
    clock.time += 3600
    forgetful = FileSender(sender.path, honours_nonces=False)
    restarted = await open_hub(database_url, forgetful, clock)
    await restarted.tasks.idle()
    await restarted.close()
    assert sum("turns 1 to port" in post["text"] for post in forgetful.posts) == 1
