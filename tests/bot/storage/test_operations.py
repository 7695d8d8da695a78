import asyncio
import logging
import os
import shutil
import signal
import time
from pathlib import Path

import discord
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text, update

from bot.cli import hosting
from bot.cli.logs import DiscreetFormatter
from bot.matches.actions import lobby, seating
from bot.matches.model.terms import Terms
from bot.runtime.workers import Payer
from bot.service import upkeep
from bot.service.wiring import Services
from bot.storage import backup, heartbeat, migrate
from bot.storage.database import Database, StorageError
from bot.storage.schema import battles, metadata
from bot.storage.sole_process import sole_process
from rules.basics.errors import InputError
from rules.files.stock import stock_scenario
from tests.bot.club import HOUR, load_match, new_bot
from tests.bot.service.harness import RED, FileSender, halfturn, open_services, start_duel


async def contents(database):
    return {
        table.name: sorted(map(tuple, await database.rows(select(table))), key=repr) for table in metadata.sorted_tables
    }


@pytest.fixture
async def services(database_url, tmp_path):
    services = await open_services(database_url, FileSender(tmp_path / "posts"))
    await start_duel(services)
    await services.tasks.idle()
    yield services
    await services.close()


async def test_the_migrations_build_the_tables_that_the_code_uses(services):
    assert await services.database.read(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []


async def test_a_backup_taken_while_running_restores_whole_and_plays_on(services, database_url, new_database, tmp_path):
    file, elsewhere = tmp_path / "backup.db", await new_database()
    async with sole_process(services.database):
        assert (await halfturn(database_url, "backup", file)).exit_code == 0
    assert "already exists" in (await halfturn(database_url, "backup", file)).output
    assert "already holds" in (await halfturn(database_url, "restore", file)).output
    assert (await halfturn(elsewhere, "restore", file)).exit_code == 0
    restored = await open_services(elsewhere, FileSender(tmp_path / "later"))
    assert await contents(restored.database) == await contents(services.database)
    assert await start_duel(restored, 2) == 2
    await restored.close()


async def test_a_backup_is_restored_from_a_read_only_folder(services, database_url, new_database, tmp_path):
    file = tmp_path / "shelf" / "backup.db"
    assert (await halfturn(database_url, "backup", file)).exit_code == 0
    file.parent.chmod(0o555)
    # Permissions do not bind root, but any file made there, however briefly, would change this.
    os.utime(file.parent, (0, 0))
    result = await halfturn(await new_database(), "restore", file)
    file.parent.chmod(0o755)
    assert (result.exit_code, file.parent.stat().st_mtime) == (0, 0)


async def test_a_copy_is_taken_before_a_migration(services, tmp_path, monkeypatch):
    scripts = shutil.copytree(Path(migrate.__file__).parents[2] / "migrations", tmp_path / "scripts")
    latest = migrate.revisions()[0]
    (scripts / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision = 'next'\ndown_revision = '{latest}'\n"
        "def upgrade(): op.drop_table('people')\n"
    )
    monkeypatch.setattr(migrate, "files", lambda _: scripts)
    monkeypatch.chdir(tmp_path)
    before = await contents(services.database)
    await backup.make_current(services.database, 7)
    copy = Database(f"sqlite:///{next(tmp_path.rglob('before-next-7.db'))}")
    assert (await migrate.revision_of(services.database), await migrate.revision_of(copy)) == ("next", latest)
    assert await contents(copy) == before
    await copy.close()


@pytest.mark.parametrize(
    "newer", [text("UPDATE alembic_version SET version_num = '9999'"), update(battles).values(format=99)]
)
async def test_a_database_from_a_newer_version_is_refused_untouched(services, newer):
    await services.database.run(newer)
    before = await contents(services.database)
    with pytest.raises(StorageError, match="newer"):
        await services.open()
    assert await contents(services.database) == before


async def test_a_second_process_refuses_to_start(services, database_url, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    monkeypatch.setattr(hosting, "start_logging", lambda: None)
    monkeypatch.setattr(hosting, "serve", lambda *_: pytest.fail("it started"))
    async with sole_process(services.database):
        result = await halfturn(database_url, "run")
    assert (result.exit_code, "already running" in result.output) == (2, True)


async def test_the_health_check_follows_the_heartbeat(services, database_url):
    codes = []
    for age in (1000, 0):
        await heartbeat.beat(services.database, services.now() - age)
        codes.append((await halfturn(database_url, "health")).exit_code)
    assert codes == [1, 0]


def strangers(change):
    lobby.open_lobby(change)
    seating.join(change, 202)


async def test_lost_time_is_owed_across_a_restart_and_no_battle_waits_for_another(services, database_url, tmp_path):
    await services.battles.create(Terms(stock_scenario("duel")), None, 201, strangers)
    await services.tasks.idle()
    dues = [(await load_match(services, battle)).clock.due for battle in (1, 2)]
    await heartbeat.beat(services.database, services.now())
    services.now = services.battles.now = lambda: time.time() + HOUR
    await services.give_back_outage()
    await heartbeat.beat(services.database, services.now())
    restarted = Services(database_url, FileSender(tmp_path / "later"), services.now)
    async with restarted.workers.turn(Payer(RED, background=True)), asyncio.timeout(30):
        restarted.deadlines.release()
        while await restarted.battles.store.owed_since(2) is not None:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert await restarted.battles.store.owed_since(1) is not None
    await restarted.tasks.idle()
    for battle, due in enumerate(dues, 1):
        assert (await load_match(restarted, battle)).clock.due >= due + HOUR
    await restarted.close()


async def test_old_rows_are_cleared_but_a_live_battles_prompts_are_kept(services):
    await services.database.run(
        metadata.tables["inbox"].insert().values(message_id=1, user_id=1, read_at=services.now())
    )
    await upkeep.clear_old_rows(services.database, services.now() + upkeep.KEPT_FOR + 60)
    rows = await contents(services.database)
    assert (bool(rows["inbox"]), bool(rows["sent"])) == (False, True)


async def test_dms_that_are_yet_to_be_read_again_stay_known(services):
    now = services.now()
    await services.database.run(metadata.tables["inbox"].insert().values(message_id=1, user_id=1, read_at=now))
    await services.database.set_setting(upkeep.UNREAD_SINCE, now - 60)
    await upkeep.clear_old_rows(services.database, now + 2 * upkeep.KEPT_FOR)
    assert (await contents(services.database))["inbox"]


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
async def test_sigterm_lets_work_in_hand_finish(database_url):
    bot, finished = new_bot(database_url), []

    async def work():
        await asyncio.sleep(0.1)
        finished.append(True)

    async def start(_token):
        bot.services.tasks.start(work())
        os.kill(os.getpid(), signal.SIGTERM)
        await asyncio.Event().wait()

    bot.start = start
    await asyncio.create_task(hosting.serve(bot, "unused"))
    asyncio.get_running_loop().remove_signal_handler(signal.SIGTERM)
    assert (finished, bot.is_closed()) == ([True], True)


async def test_a_rejected_token_says_what_to_do(database_url):
    async def start(_token):
        raise discord.LoginFailure

    bot = new_bot(database_url)
    bot.start = start
    with pytest.raises(InputError, match=r"rejected the token.*Reset Token"):
        await hosting.serve(bot, "unused")


def test_logs_leave_out_what_an_exception_quotes():
    order = "R14 S1+2"
    try:
        {}[order]
    except KeyError as error:
        line = DiscreetFormatter().format(logging.makeLogRecord({"msg": "failed", "exc_info": (KeyError, error, None)}))
    assert ("KeyError" in line, order in line) == (True, False)
