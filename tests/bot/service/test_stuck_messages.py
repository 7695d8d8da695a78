"""No one message holds up those behind it for good, and no passing failure loses one."""

import asyncio
import time

import pytest
from sqlalchemy import select

from bot.delivery import outbox_worker
from bot.delivery.outbox_worker import MOST_FAULTS, NONCE_MEMORY
from bot.delivery.sender import TryLater, Unreachable
from bot.display.message import Message
from bot.runtime.worker_process import OverBudget
from bot.storage.schema import outbox
from tests.bot.club import IN_THIS_PROCESS
from tests.bot.service.harness import RED, FileSender, open_services


@pytest.fixture
async def services(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(outbox_worker, "FIRST_RETRY", 0)
    services = await open_services(database_url, FileSender(tmp_path / "posts"), lanes=IN_THIS_PROCESS)
    yield services
    await services.close()


async def what_arrives(services):
    for text in ("first", "second"):
        await services.battles.write_to(RED, Message(text))
    async with asyncio.timeout(60):
        while await services.database.rows(select(outbox.c.id).where(outbox.c.failure.is_(None))):
            await services.tasks.idle()
    return [post["text"] for post in services.sender.posts]


@pytest.mark.logs_errors
@pytest.mark.parametrize("error", [AttributeError(), Unreachable("no permission")])
async def test_a_history_that_cannot_be_read_stops_nothing(services, monkeypatch, error):
    async def find(*_):
        raise error

    monkeypatch.setattr(services.outbox_worker, "_now", lambda: time.time() + 2 * NONCE_MEMORY)
    services.sender.find = find
    assert await what_arrives(services) == ["first", "second"]


@pytest.mark.logs_errors
async def test_a_message_that_is_always_killed_at_its_budget_is_set_aside(services, monkeypatch):
    prepare = outbox_worker.prepare

    async def all_but_the_first(workers, payer, body):
        if b"first" in body:
            raise OverBudget
        return await prepare(workers, payer, body)

    monkeypatch.setattr(outbox_worker, "prepare", all_but_the_first)
    assert await what_arrives(services) == ["second"]
    assert await services.database.value(select(outbox.c.failure)) == "OverBudget"


@pytest.mark.parametrize(
    ("error", "times"),
    [(TimeoutError(), 2 * MOST_FAULTS), (TryLater(), 2 * MOST_FAULTS), (ValueError(), MOST_FAULTS - 1)],
)
async def test_a_failure_that_passes_loses_nothing(services, error, times):
    send, tries = services.sender.send, []

    async def failing_at_first(destination, post, nonce):
        tries.append(post.text)
        if tries.count(post.text) <= times:
            raise error
        return await send(destination, post, nonce)

    services.sender.send = failing_at_first
    assert await what_arrives(services) == ["first", "second"]
