"""A database knows its Discord application, and is moved to another only on purpose."""

import pytest
from sqlalchemy import select

from bot.delivery.ownership import check_ownership
from bot.storage.application import APPLICATION, application_of
from bot.storage.database import StorageError
from bot.storage.schema import dm_channels, outbox
from bot.storage.sole_process import sole_process
from tests.bot.club import DAY, IN_THIS_PROCESS, labels, new_bot, shown, words
from tests.bot.service.harness import halfturn
from tests.bot.storage.test_operations import contents


@pytest.fixture
def simcord_bot(database_url):
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


async def assert_refused(club, complaint):
    before, asked = await contents(club.services.database), len(club.env.http_requests)
    with pytest.raises(StorageError, match=f"{complaint}.*halfturn move-to {club.env.bot.application_id}$"):
        await club.env.bot.setup_hook()
    assert await contents(club.services.database) == before
    assert {request.method for request in club.env.http_requests[asked:]} <= {"GET"}


async def as_released(club, *tables):
    """It did not record its application. Those tables are emptied too."""
    await club.services.database.run(*(table.delete() for table in tables))
    await club.services.database.drop_setting(APPLICATION)


async def test_another_application_is_refused_and_so_is_it_on_a_restored_backup(club, new_database, tmp_path):
    ours = club.env.backend.application_id
    await halfturn(club.url, "backup", tmp_path / "backup.db")
    club.url = await new_database()
    await halfturn(club.url, "restore", tmp_path / "backup.db")
    await club.restart(IN_THIS_PROCESS)
    assert await application_of(club.services.database) == ours
    club.env.bot._connection.application_id = 77
    await assert_refused(club, f"belongs to Discord application {ours}")


async def test_an_older_database_is_known_by_its_dms_or_else_by_its_posts(club):
    await club.ann.slash(club.channel, "battle new")
    for emptied in ((), (dm_channels,)):
        await as_released(club, *emptied)
        await club.restart(IN_THIS_PROCESS)
        assert await application_of(club.services.database) == club.env.backend.application_id

    await as_released(club, dm_channels)
    user, club.env.bot._connection.user = club.env.bot.user, club.ann.user
    await assert_refused(club, "seems to belong to another")
    club.env.bot._connection.user = user

    await club.services.dm_channels.remember(club.ann.id, 5)
    club.env.inject_error("GET", "/channels/5", status=403, code=50001)
    await assert_refused(club, "seems to belong to another")


async def test_with_only_settings_it_is_known_by_its_servers_and_a_bot_in_none_deletes_nothing(club):
    database = club.services.database
    await club.add_manager().slash(club.channel, "admin defaults", deadline="3 days")
    await as_released(club)
    assert await check_ownership(club.env.bot, database)

    await club.close()
    club.env.backend.remove_guild(club.guild.id)
    await club.restart(IN_THIS_PROCESS)
    await club.env.advance_time(40 * DAY)
    assert (await club.services.servers.settings(club.guild.id)).deadline == 3 * DAY
    assert await application_of(club.services.database) is None

    club.env.create_guild("Another")
    await club.env.settle()
    await assert_refused(club, "seems to belong to another")


async def test_a_move_keeps_every_battle_and_tells_its_players_once(club):
    await club.begin()
    await club.dm(club.ann, "lantern P1")
    await club.cat.slash(club.channel, "league new", name="Cup")
    await club.cat.slash(club.channel, "battle new", points=300)
    duel, lobby = club.channel.threads
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50005, times=None)
    await club.services.dm_channels.remember(club.ann.id, 5)
    async with sole_process(club.services.database):
        assert "already running" in (await halfturn(club.url, "move-to", 7)).output
    await club.close()
    club.env.backend.application_id = 77
    for application in (7, 77):
        assert f"client_id={application}&" in (await halfturn(club.url, "move-to", application)).output
    assert "already belongs" in (await halfturn(club.url, "move-to", 77)).output

    asked = len(club.env.http_requests)
    await club.restart(IN_THIS_PROCESS)
    assert ("PUT", "/applications/77/commands") in [(one.method, one.path) for one in club.env.http_requests[asked:]]
    for messages in (club.dms(club.ann), duel.history(), lobby.history(), club.channel.history()):
        assert sum("taken over from another bot" in words(message) for message in messages) == 1
    assert "Pick a fleet" in labels(lobby.history()[-1])
    assert "Ready" in labels(shown(await club.ann.slash(duel, "picture"))) and (await club.sheet("red"))["plot"]

    await club.bob.slash(club.channel, "league join")
    assert sum(words(message).startswith("### Cup") for message in club.channel.history()) == 2
    assert not await club.services.database.rows(select(outbox))


async def test_there_is_no_moving_a_database_that_does_not_exist(database_url):
    result = await halfturn(database_url, "move-to", 7)
    assert (result.exit_code, "no Halfturn database" in result.output) == (2, True)
