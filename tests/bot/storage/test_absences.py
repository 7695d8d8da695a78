"""What outlasts the bot's being out of a server, or off altogether."""

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.storage import heartbeat
from tests.bot.club import DAY, HOUR, IN_THIS_PROCESS, new_bot, said
from tests.bot.leagues.season import Season


@pytest.fixture
def simcord_bot(database_url):
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


class Server:
    """With settings and a shared design."""

    def __init__(self, club):
        self.club, self.env, self.id = club, club.env, club.guild.id

    async def stock(self):
        manager = self.club.add_manager()
        await self.club.dm(manager, 'name = "Tug"\nmass = 10\nhull = 1\nthrust = 2')
        await manager.slash(self.club.channel, "fleet share", name="Tug")
        await manager.slash(self.club.channel, "admin defaults", deadline="3 days")
        return self

    async def remove_bot(self):
        self._guild = self.env.backend.guilds.pop(self.id)
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.id)})
        await self.env.settle()

    async def invite_bot(self):
        self.env.backend.guilds[self.id] = self._guild
        self.env.backend.emit("GUILD_CREATE", guild_create_payload(self.env.backend, self._guild))
        await self.env.settle()

    async def kept(self):
        services = self.club.services
        shared = await services.libraries.look(1, lambda library: library.shared, self.id)
        has_settings = (await services.servers.settings(self.id)).deadline == 3 * DAY
        assert bool(shared) == has_settings
        return has_settings


@pytest.fixture
async def server(club):
    return await Server(club).stock()


async def switch_off(club):
    await heartbeat.beat(club.services.database, club.services.now())
    await club.close()


async def test_data_goes_only_after_30_days_running_out_of_the_server(club, server):
    for _ in range(2):
        await server.remove_bot()
        await club.env.advance_time(29 * DAY)
        await server.invite_bot()
    await club.env.advance_time(40 * DAY)
    assert "This server shares 1 design" in said(await club.ann.slash(club.channel, "fleet list"))
    await server.remove_bot()
    await club.env.advance_time(20 * DAY)
    await club.restart(IN_THIS_PROCESS)
    await club.env.advance_time(10 * DAY - 60)
    assert await server.kept()
    await club.env.advance_time(61)
    assert not await server.kept()


async def test_a_return_while_the_bot_was_off_counts(club, server):
    await server.remove_bot()
    await switch_off(club)
    await server.invite_bot()
    await club.env.advance_time(40 * DAY)
    await club.restart(IN_THIS_PROCESS)
    assert await server.kept()
    await switch_off(club)
    await club.env.advance_time(40 * DAY)
    await server.remove_bot()
    await club.restart(IN_THIS_PROCESS)
    assert await server.kept(), "the first absence was forgotten"


async def test_a_removal_while_the_bot_was_off_counts_from_when_it_learns_of_it(club, server):
    await switch_off(club)
    await server.remove_bot()
    await club.env.advance_time(40 * DAY)
    await club.restart(IN_THIS_PROCESS)
    await club.env.advance_time(29 * DAY)
    assert await server.kept()
    await club.env.advance_time(DAY + 1)
    assert not await server.kept()


async def test_absence_from_the_gateways_list_is_no_proof(club, server):
    club.env.backend.emit("GUILD_DELETE", {"id": str(server.id)})
    await club.env.advance_time(70 * DAY)
    assert await server.kept()


async def test_nothing_goes_while_discord_cannot_be_asked(club, server):
    await server.remove_bot()
    club.env.inject_error("GET", f"/guilds/{server.id}", status=503)
    await club.env.advance_time(30 * DAY + 1)
    assert await server.kept()
    await club.env.advance_time(HOUR)
    assert not await server.kept()


async def test_a_long_outage_closes_no_sign_up_and_drops_no_order(club):
    season = Season(club, 3)
    await season.open()
    await club.begin()
    await switch_off(club)
    await club.env.advance_time(HOUR)
    await club.ann.user.send_dm("lantern P1")
    await club.env.advance_time(40 * DAY)
    await club.restart(IN_THIS_PROCESS)
    assert (await season.league()).stage == "signing up"
    assert (await club.sheet("red"))["plot"]
