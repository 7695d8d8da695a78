"""What a user writes can always be stored and sent, and only so much of it is kept."""

import time

import pytest
from sqlalchemy import func, select

from bot.delivery.posts import posts_of
from bot.display.message import Button, Menu, Message, Option
from bot.matches.model.incoming import Incoming
from bot.storage.schema import held
from tests.bot.service.harness import RED, FileSender, open_services, start_duel

HALF = "x\ud800y"


@pytest.fixture
async def services(database_url, tmp_path):
    """With two battles, so that every order is held."""
    services = await open_services(database_url, FileSender(tmp_path / "posts"))
    for number in (1, 2):
        await start_duel(services, number)
    await services.tasks.idle()
    yield services
    await services.close()


async def write(services, text):
    await services.dm_orders.receive(Incoming(time.time_ns(), RED, text, services.now()))
    await services.tasks.idle()


async def test_half_a_surrogate_pair_is_held_queued_and_sent(services):
    await write(services, HALF + "\0")
    assert await services.database.value(select(held.c.text)) == "x\ufffdy"
    assert "x\ufffdy" in services.sender.posts[-1]["text"]
    message = Message(HALF, [[Button(HALF, "a")], [Menu(HALF, "b", [Option(HALF, HALF, HALF)])]])
    await services.battles.write_to(RED, message)
    await services.tasks.idle()
    assert services.sender.posts[-1]["text"] == "x\ufffdy"
    assert "ud800" not in ascii(posts_of(message))


async def test_only_the_newest_held_orders_are_kept(services, monkeypatch):
    monkeypatch.setattr("bot.service.match_store.MOST_HELD", 2)
    for text in "abc":
        await write(services, text)
    assert await services.database.rows(select(func.count(), func.min(held.c.text))) == [(2, "b")]
