import asyncio
import time
from functools import partial

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from bot.matches.actions import advance, order_entry
from bot.matches.model.change import StepTaken
from bot.matches.snapshots import perform
from bot.storage.schema import journal
from rules.basics.windows import Moment
from tests.bot.club import load_match
from tests.bot.service.harness import BLUE, RED, FileSender, open_services, prompt_of, reply, start_duel

PLOT = Moment(1, "plot")


class Clock:
    def __init__(self):
        self.time = time.time()

    def __call__(self):
        return self.time


def press_ready(services, user, moment):
    return services.battles.act(1, partial(order_entry.press, user=user, moment=moment, order="ready"))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sender(tmp_path):
    return FileSender(tmp_path / "posts")


@pytest.fixture
async def services(database_url, sender, clock):
    """With a duel at its first plot."""
    services = await open_services(database_url, sender, clock)
    await start_duel(services)
    for user in (RED, BLUE):
        await press_ready(services, user, (await load_match(services, 1)).moment)
        await services.tasks.idle()
    yield services
    await services.close()


async def moments(services):
    await services.tasks.idle()
    return [row.moment for row in await services.database.rows(select(journal.c.moment).order_by(journal.c.id))][3:]


@pytest.mark.parametrize("deadline_comes", [0, 1, 2])
async def test_both_ready_at_the_instant_of_the_deadline(services, clock, deadline_comes):
    clock.time = (await load_match(services, 1)).clock.due
    racers = [press_ready(services, user, PLOT) for user in (RED, BLUE)]
    racers.insert(deadline_comes, services.battles.act(1, advance.advance))
    await asyncio.gather(*racers)
    assert await moments(services) == ["1.plot"]
    assert len((await load_match(services, 1)).owing) == 2


async def test_double_clicks(services):
    await asyncio.gather(*(press_ready(services, user, PLOT) for user in (RED, BLUE) * 5))
    assert await moments(services) == ["1.plot"]


async def test_one_dm_delivered_many_times_at_once(services, sender):
    deliver = reply(services, RED, await prompt_of(services, 1, RED, "1.plot"), "lantern P1")
    await asyncio.gather(*(deliver() for _ in range(5)))
    await services.tasks.idle()
    assert sum("turns 1 to port" in post["text"] for post in sender.posts) == 1


async def test_a_dm_that_is_overtaken_does_not_overwrite_the_later_one(services):
    prompt = await prompt_of(services, 1, RED, "1.plot")
    earlier, later = reply(services, RED, prompt, "lantern P1"), reply(services, RED, prompt, "lantern S1")
    await later()
    await earlier()
    assert (await load_match(services, 1)).battle.sheet("red")["plot"][0].manoeuvre.turn == 1


async def test_a_writer_that_missed_a_change_cannot_commit(services):
    loaded = await services.battles.store.load(1)
    await press_ready(services, RED, PLOT)
    with pytest.raises(RuntimeError, match="another process"):
        await services.battles.store.save([perform(loaded.snapshot, advance.advance, 0)], loaded.revision, 0)


def resolve_without_moving_on(change):
    state = change.match.battle.state
    change.steps.append(StepTaken(1, change.match.battle.resolve(), change.match.battle))
    change.match.battle.state = state
    change.match.window.sheet_versions["red"] = change.match.window.sheet_versions.get("red", 0) + 1


async def test_the_journal_refuses_a_window_twice_and_the_whole_change_with_it(services):
    await services.battles.act(1, resolve_without_moving_on)
    with pytest.raises(IntegrityError):
        await services.battles.act(1, resolve_without_moving_on)
    assert (await load_match(services, 1)).window.sheet_versions == {"red": 1}


async def test_a_send_whose_answer_was_lost_is_found_in_the_history_once_its_nonce_is_forgotten(
    services, sender, clock, database_url
):
    real_send = sender.send

    async def send_and_drop(*arguments):
        await real_send(*arguments)
        raise ConnectionResetError

    sender.send = send_and_drop
    await reply(services, RED, await prompt_of(services, 1, RED, "1.plot"), "lantern P1")()
    await services.tasks.idle()
    await services.close()
    clock.time += 3600
    forgetful = FileSender(sender.path, honours_nonces=False)
    restarted = await open_services(database_url, forgetful, clock)
    await restarted.tasks.idle()
    await restarted.close()
    assert sum("turns 1 to port" in post["text"] for post in forgetful.posts) == 1
