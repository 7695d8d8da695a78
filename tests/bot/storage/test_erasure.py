"""What is erased cannot be read back out of SQLite's files."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing
from functools import partial

import pytest

from bot.matches.actions import votes
from bot.service import privacy
from bot.shipyard import importing
from bot.storage import migrate
from bot.storage.database import Database
from tests.bot.service.harness import BLUE, RED, FileSender, open_services, start_duel

SECRET = "Nightjar"
SHIPS = [f'name = "{SECRET} {mass}"\nmass = {mass}\nhull = 3\nthrust = 2' for mass in range(10, 110)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bot.db"


def readable(file):
    """By another process: closing the file in this one would drop SQLite's locks on it."""
    return subprocess.run(["grep", "-qs", SECRET, file, f"{file}-wal"]).returncode == 0


def leave_scraps(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete=FAST")
        connection.execute("INSERT INTO libraries VALUES (1, 2, ?)", [SECRET.encode() * 10_000])
        connection.execute("DELETE FROM libraries WHERE user_id = 1")
    assert readable(file)


@pytest.fixture
async def services(file, tmp_path):
    services = await open_services(f"sqlite:///{file}", FileSender(tmp_path / "posts"))
    await services.libraries.edit(RED, partial(importing.import_fleets, texts=SHIPS))
    await services.battles.act(await start_duel(services), partial(votes.concede, user=RED))
    await services.tasks.idle()
    yield services
    await services.close()


async def test_erased_data_is_in_neither_the_file_nor_its_log(services, file):
    leave_scraps(file)
    assert (await privacy.erase(services, RED)).text == "Your data is erased."
    assert not readable(file)


async def test_a_second_erasure_in_an_hour_overwrites_at_once_and_leaves_the_rebuild_for_later(services, file):
    await privacy.erase(services, BLUE)
    assert readable(file)
    assert "within an hour" in (await privacy.erase(services, RED)).text
    assert not readable(file)
    leave_scraps(file)
    await services.scrubber.catch_up()
    assert not readable(file)


async def test_erasure_waits_for_a_backup_and_holds_up_no_writer(services, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM libraries").fetchall()
        erasing = asyncio.create_task(privacy.erase(services, RED))
        assert not (await asyncio.wait([erasing], timeout=0.5))[0]
        await services.database.set_setting("another", "writer")
    await erasing
    assert not readable(file)


async def test_an_upgrade_clears_what_was_deleted_without_being_overwritten(file, tmp_path):
    old = Database(f"sqlite:///{file}")
    await migrate.upgrade(old, "0002")
    await old.close()
    leave_scraps(file)
    services = await open_services(f"sqlite:///{file}", FileSender(tmp_path / "posts"))
    assert not readable(file)
    await services.close()
