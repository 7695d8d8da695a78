"""Fixtures import the bot when they are used, so that a run of the rules' tests alone does not load it."""

import asyncio
import gc
import logging
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import pytest
import simcord
from hypothesis import settings

pytest.register_assert_rewrite("tests.examples")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_collection_modifyitems(items):
    """The longest go first, so that no core is left waiting for one at the end."""
    longest = ("test_random_battles.py", "test_fog.py", "test_kills.py", "test_walk.py")
    items.sort(key=lambda item: item.path.name not in longest)


def pytest_collection_finish():
    # As `halfturn run` does. The collector would otherwise keep walking every module that is loaded.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """discord.py and the background workers only log what goes wrong."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Copying it is many times quicker than migrating."""
    from bot.storage.backup import make_current
    from bot.storage.database import Database

    async def migrate():
        database = Database(f"sqlite:///{file}")
        await make_current(database, 0)
        await database.close()

    file = tmp_path_factory.mktemp("template") / "migrated.db"
    # In a thread, since an event loop may be running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate()).result()
    return file


@pytest.fixture
async def new_database(tmp_path, migrated_file):
    """Makes databases with no rows: SQLite files or, where TEST_POSTGRES_URL is set, PostgreSQL ones."""

    async def make():
        name = f"test_{uuid.uuid4().hex}"
        if not POSTGRES:
            if migrated_file:
                shutil.copy(migrated_file, tmp_path / f"{name}.db")
            return f"sqlite:///{tmp_path / name}.db"
        connection = await asyncpg.connect(POSTGRES)
        await connection.execute(f"CREATE DATABASE {name}")
        await connection.close()
        return f"{POSTGRES.rpartition('/')[0]}/{name}"

    return make


@pytest.fixture
async def database_url(new_database):
    return await new_database()


@pytest.fixture
def simcord_bot(database_url):
    from tests.bot.club import new_bot

    return new_bot(database_url)


@pytest.fixture
async def club(request, simcord_env: simcord.Env, database_url):
    from tests.bot.club import Club

    simcord_env.settle_timeout = 60
    club = Club(simcord_env, database_url)
    await simcord_env.settle()
    yield club
    await club.close()
    assert not club.faults() or request.node.get_closest_marker("logs_errors")
