import logging
import os
import uuid

import asyncpg
import pytest
import simcord
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_addoption(parser):
    parser.addoption("--in-one-process", action="store_true", help="start no workers, which would never see a mutant")


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """discord.py and the background workers only log what goes wrong."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)


@pytest.fixture
async def new_database(tmp_path):
    """Makes empty databases: SQLite files or, where TEST_POSTGRES_URL is set, PostgreSQL ones."""

    async def make():
        name = f"test_{uuid.uuid4().hex}"
        if not POSTGRES:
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
def simcord_bot(request, database_url, monkeypatch):
    # Here, so that a run of the rules' tests alone does not load the whole bot.
    from tests.bot.club import IN_THIS_PROCESS, new_bot

    if request.config.getoption("--in-one-process"):
        monkeypatch.setattr("bot.service.wiring.standing_crew", lambda: IN_THIS_PROCESS)
    return new_bot(database_url)


@pytest.fixture
async def club(request, simcord_env: simcord.Env, database_url):
    from tests.bot.club import Club

    simcord_env.settle_timeout = 60
    club = Club(simcord_env, database_url)
    yield club
    await club.close()
    assert not club.faults() or request.node.get_closest_marker("logs_errors")
