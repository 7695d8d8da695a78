"""The real `halfturn run`, from its start to its exit."""

import asyncio
import os

import pytest

from bot.storage.application import APPLICATION
from bot.storage.database import Database
from bot.storage.migrate import upgrade
from tests.bot.cli.fake_discord import BOT, GUILD, dm_channel, text_of, until
from tests.bot.cli.host import new_host
from tests.bot.cli.launcher import LOOPBACK, loopback_only
from tests.bot.club import HOUR


@pytest.fixture
async def host(tmp_path):
    async with new_host(tmp_path) as host:
        yield host


async def last_words(host):
    code, log = await host.exit_code(), host.log()
    assert (code, "Traceback" in log) == (2, False), log
    assert log.splitlines()[-1].startswith("halfturn: ")
    return log.splitlines()[-1]


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
async def test_a_restart_finishes_work_in_hand_and_one_players_dms_hold_only_their_battle(host):
    discord = host.discord
    await host.start()
    quarantined, unreadable = await host.duel(), await host.duel()
    await host.ask(unreadable.red, "admin defaults", deadline="3 days")
    before = {duel: host.match(duel.id) for duel in (quarantined, unreadable)}

    gate = discord.gates["POST /channels/.*/threads"] = asyncio.Event()
    in_hand = await discord.slash(next(host.users), "battle new")
    await until(lambda: len(discord.seen("POST /channels/.*/threads")) == 3)
    host.process.terminate()
    await until(lambda: "Stopping" in host.log())
    assert "restarting" in await host.ask(next(host.users), "battle new")
    gate.set()
    assert await host.exit_code() == 0
    assert "Battle 3 is open" in text_of(discord.seen(rf"\w+ /webhooks/\d+/{in_hand}.*")[-1].body)

    host.value("INSERT INTO settings VALUES ('server/1', ?)", b'{"channels": []}')
    discord.ahead += HOUR
    discord.requests.clear()
    discord.fail(rf"\w+ /channels/{dm_channel(quarantined.red)}/messages", 403, code=20026)
    discord.fail(f"GET /channels/{dm_channel(unreadable.red)}/messages", 503)
    await discord.dm(unreadable.red, "lantern deploy 16,32 heading 9")
    await host.start()
    for duel in (unreadable, quarantined):
        for user in (duel.red, duel.blue)[::-1]:
            await host.ask(user, "ready", battle=str(duel.id))
    await until(lambda: host.match(quarantined.id).stage != before[quarantined].stage)
    await until(lambda: any("I cannot DM you" in text for text in discord.texts(quarantined.thread)))
    await until(lambda: host.match(unreadable.id).clock.due > before[unreadable].clock.due + HOUR)
    assert host.match(unreadable.id).stage == before[unreadable].stage
    discord.faults.pop()
    await host.live_through(31)
    await until(lambda: host.match(unreadable.id).stage != before[unreadable].stage)
    assert host.value("SELECT count(*) FROM inbox WHERE user_id = ?", unreadable.red) == 1
    assert not discord.seen("POST /users/@me/channels"), "each DM channel's id was kept"

    # Server 1 removed the bot while it was away.
    assert host.setting("server/1") and host.setting("out of/1") and not host.setting(f"out of/{GUILD}")

    await discord.session.socket.close(code=4004)
    assert "rejected the token" in await last_words(host)


async def test_another_applications_token_gets_one_line_before_any_migration(host):
    database = Database(f"sqlite:///{host.folder / 'bot.db'}")
    await upgrade(database, "0005")
    await database.set_setting(APPLICATION, 5)
    await database.close()
    await host.launch()
    assert f"belongs to Discord application 5, but the token is for application {BOT}" in await last_words(host)
    assert host.value("SELECT version_num FROM alembic_version") == "0005" and not list(host.folder.glob("before-*"))
    assert {request.line for request in host.discord.requests} == {"GET /users/@me", "GET /oauth2/applications/@me"}


@pytest.mark.parametrize(("path", "words"), [("/users/@me", "HTTP 503"), ("/gateway/bot", "cannot be reached")])
async def test_a_503_at_login_gets_one_line(host, path, words):
    host.discord.fail(f"GET {path}", 503)
    await host.launch()
    assert words in await last_words(host)


async def test_settings_that_are_not_utf_8_get_one_line(host):
    (host.folder / ".env").write_text("DISCORD_TOKEN=made-up", encoding="utf-16")
    await host.launch()
    assert ".env is not UTF-8" in await last_words(host)


def test_the_launchers_guard_allows_loopback_alone():
    """The hook is called as a plain function: no socket is opened."""
    loopback_only("socket.connect", (None, (LOOPBACK, 80)))
    for event, arguments in (("socket.connect", (None, ("elsewhere", 80))), ("socket.getaddrinfo", ("elsewhere", 80))):
        with pytest.raises(PermissionError):
            loopback_only(event, arguments)
