import asyncio
import os

import pytest
from sqlalchemy import event, text

from bot.runtime.settings import FEWEST_CONNECTIONS, USUAL_CONNECTIONS
from bot.storage.database import Database, StorageError
from bot.storage.sole_process import sole_process
from tests.bot.cli.fake_discord import until
from tests.bot.service.harness import halfturn

pytestmark = pytest.mark.skipif(not os.environ.get("TEST_POSTGRES_URL"), reason="needs PostgreSQL")

LOCKS = "FROM pg_locks JOIN pg_database ON oid = database AND datname = current_database() AND locktype = 'advisory'"
HOLDER = text(f"SELECT pid {LOCKS}")
CUT_OFF = text(f"SELECT pg_terminate_backend(pid, 5000) {LOCKS}")


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    yield database
    await database.close()


async def test_a_url_as_hosts_hand_it_out(database_url):
    options = "sslmode=prefer&channel_binding=prefer&connect_timeout=10&application_name=half%20turn"
    database = Database(f"{database_url.replace('postgresql:', 'postgres:')}?{options}")
    assert await database.value(text("SHOW application_name")) == "half turn"
    await database.close()


@pytest.mark.parametrize(
    ("tail", "words"),
    [
        ("?channel_binding=require", "SSL"),
        ("?connect_timeout=soon", "DATABASE_URL"),
        ("?sslmode=maybe", "sslmode"),
        ("?nonsense=1", "nonsense"),
        ("_missing", "does not exist"),
    ],
)
async def test_a_url_that_cannot_be_honoured_gets_one_line(database_url, tmp_path, tail, words):
    result = await halfturn(database_url + tail, "backup", tmp_path / "copy.db")
    assert (result.exit_code, result.stderr.count("\n"), words in result.stderr) == (2, 1, True), result.exception
    assert (await halfturn(database_url + tail, "health")).exit_code == 1


async def test_the_lock_is_taken_again_when_its_connection_is_cut(database, monkeypatch):
    monkeypatch.setattr("bot.storage.sole_process.LOCK_RENEWAL", 0.05)
    async with sole_process(database), asyncio.timeout(30):
        first = await database.value(HOLDER)
        await database.rows(CUT_OFF)
        while await database.value(HOLDER) in (None, first):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        with pytest.raises(StorageError, match="already running"):
            async with sole_process(database):
                pytest.fail("it started")


async def test_a_process_stops_if_another_took_its_lock_meanwhile(database, monkeypatch):
    monkeypatch.setattr("bot.storage.sole_process.LOCK_RENEWAL", 1)
    started = asyncio.Event()

    async def run():
        async with sole_process(database):
            started.set()
            await asyncio.Event().wait()

    first = asyncio.create_task(run())
    await started.wait()
    await database.rows(CUT_OFF)
    async with sole_process(database):
        with pytest.raises(StorageError, match="took this database"):
            await asyncio.wait_for(first, 30)


async def test_an_idle_lock_leaves_the_database_alone_and_is_checked_when_it_is_used(database, monkeypatch):
    monkeypatch.setattr("bot.storage.sole_process.LOCK_RENEWAL", 0.01)
    statements = []
    async with sole_process(database):
        event.listen(database.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
        await asyncio.sleep(0.3)
        assert statements == []
        await database.value(text("SELECT 1"))
        await until(lambda: any("advisory_lock" in statement for statement in statements))


async def test_an_idle_process_notices_that_its_connection_was_cut(database, database_url):
    async with Database(database_url) as other, sole_process(database), asyncio.timeout(30):
        first = await other.value(HOLDER)
        await other.rows(CUT_OFF)
        while await other.value(HOLDER) in (None, first):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("most", [FEWEST_CONNECTIONS, USUAL_CONNECTIONS])
async def test_a_crowd_shares_the_connections_that_are_allowed(database_url, most):
    database = Database(database_url, most)
    busy = text("SELECT pg_backend_pid(), pg_sleep(0.01)")
    async with sole_process(database):
        used = await asyncio.gather(*(database.value(busy) for _ in range(30)))
        assert len({*used, await database.value(HOLDER)}) == most
    await database.close()
