import asyncio
import os

import pytest
from sqlalchemy import text

from bot.storage.database import Database, StorageError
from bot.storage.sole_process import sole_process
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
