import asyncio
import json
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.commands import admin
from bot.service.starting import MAX_OPEN_BATTLES
from bot.storage.schema import metadata
from tests.bot.club import said, shown


async def test_managers_set_channels_and_defaults(club):
    mod, other = club.add_manager(), club.guild.create_text_channel("chat")
    assert not any(name.startswith("admin") for name in club.ann.available_commands(club.channel))
    await mod.slash(other, "admin channels", allow=club.channel)
    await mod.slash(other, "admin defaults", deadline="3 days")
    assert "battles start in #battles" in said(await club.ann.slash(other, "battle new"))
    await club.ann.slash(club.channel, "battle new")
    assert "3 days to answer each time" in club.public_text()
    assert said(await mod.slash(other, "admin check")).count("all that I need") == 2


@pytest.mark.races
async def test_two_changes_of_the_settings_at_once_are_both_kept(club, monkeypatch):
    servers, save = club.services.servers, club.services.servers.save
    # The simulated Discord takes one command at a time.
    manager = SimpleNamespace(services=club.services, managed_server=lambda: club.guild)

    async def save_slowly(guild, settings):
        await asyncio.sleep(0.05)
        await save(guild, settings)

    monkeypatch.setattr(servers, "save", save_slowly)
    await asyncio.gather(admin.channels(manager, allow=club.channel), admin.defaults(manager, pace="turn"))
    settings = await servers.settings(club.guild.id)
    assert (settings.channels, settings.pace) == ([club.channel.id], "turn")


async def test_a_manager_closes_a_battle_of_their_own_server_and_sees_no_view(club):
    await club.begin()
    mod = club.add_manager()
    assert "What spectators see" in await club.ask(mod, "picture")
    elsewhere = club.env.create_guild("Elsewhere", owner=club.cat.user)
    stranger = elsewhere.add_member(club.cat.user)
    assert "no battle 1" in said(await stranger.slash(elsewhere.create_text_channel("x"), "admin close", battle="1"))
    assert await club.ask(mod, "admin close", battle="1") == "Battle 1 is closed."
    assert await club.moment() == "over"


async def test_privacy_shows_and_then_erases_every_trace(club):
    await club.begin()
    await club.play(until="5.plot")
    await club.dm(club.ann, 'name = "Mine"\nmass = 10\nhull = 3\nthrust = 2')
    disclosure = shown(await club.slash(club.ann, "privacy"))
    data = json.loads(await disclosure.attachments[0].read())
    assert (len(data["battles"]), len(data["designs"])) == (1, 1)

    async def erase():
        return said(
            await club.ann.click(
                shown(await club.ann.click(disclosure, label="Erase my data")), label="Yes, erase it all"
            )
        )

    assert "Nothing has been erased" in await erase()
    await club.ann.click(shown(await club.slash(club.ann, "battle concede")), label="Concede")
    await erase()
    for table in metadata.sorted_tables:
        assert str(club.ann.id) not in repr([tuple(row) for row in await club.services.database.rows(select(table))]), (
            table
        )
    assert "1 won" in await club.ask(club.bob, "stats")
    assert shown(await club.slash(club.bob, "battle replay")).attachments


async def test_open_battles_are_limited(club):
    for _ in range(MAX_OPEN_BATTLES):
        await club.ann.slash(club.channel, "battle new")
    assert "the limit" in said(await club.ann.slash(club.channel, "battle new"))
    assert len(club.channel.threads) == MAX_OPEN_BATTLES


async def test_commands_are_synced_only_when_they_change(club):
    await club.restart()
    assert sum(request.method == "PUT" for request in club.env.http_requests) == 1


async def test_a_restart_does_not_import_an_erased_design_again(club):
    await club.dm(club.ann, 'name = "Mine"\nmass = 10\nhull = 3\nthrust = 2')
    disclosure = shown(await club.ann.slash(club.channel, "privacy"))
    await club.ann.click(shown(await club.ann.click(disclosure, label="Erase my data")), label="Yes, erase it all")
    await club.ann.slash(club.channel, "battle new")
    await club.restart()
    assert "Mine" not in await club.ask(club.ann, "fleet list")
