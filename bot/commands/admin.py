"""`/admin`, for those who manage the server. Nothing here shows a side's view."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.commands.base import Feature, manages_server
from bot.commands.battle_option import BattleOption
from bot.commands.replies import defer, reply
from bot.commands.threads import missing_permissions
from bot.leagues import entering
from bot.matches.actions import votes
from bot.matches.deadline_option import read_deadline
from bot.matches.messages import accounts
from bot.matches.model.server_settings import ServerSettings
from bot.matches.snapshots import league_of
from rules.basics.errors import InputError
from rules.basics.pace import Pace
from rules.basics.text import listed


class AdminCommands(Feature):
    group = app_commands.Group(
        name="admin",
        description="Settings for those who manage this server",
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    async def _server(self, interaction: discord.Interaction) -> tuple[discord.Guild, ServerSettings]:
        # The default permission only hides the command, and a server can override it.
        if not interaction.guild or not manages_server(interaction):
            raise InputError("That needs the Manage Server permission.")
        await defer(interaction)
        return interaction.guild, await self.services.servers.settings(interaction.guild.id)

    @group.command(description="Choose the channels where battles may start")
    @app_commands.describe(allow="Add this channel", remove="Remove this channel", anywhere="Allow every channel again")
    async def channels(
        self,
        interaction: discord.Interaction,
        allow: discord.TextChannel | None = None,
        remove: discord.TextChannel | None = None,
        anywhere: bool = False,
    ) -> None:
        guild, settings = await self._server(interaction)
        kept = [channel for channel in settings.channels if not anywhere and not (remove and channel == remove.id)]
        settings.channels = list(dict.fromkeys(kept + ([allow.id] if allow else [])))
        await self.services.servers.save(guild.id, settings)
        await reply(interaction, accounts.server_summary(settings))

    @group.command(description="Set what a new battle gets unless its organiser says otherwise")
    @app_commands.describe(
        deadline="Such as 10 minutes, 2 days, 20:00 UTC, or none",
        reports="Where each half-turn's summary goes",
        pace="half asks twice a turn, turn once, and full before every fire phase too",
    )
    async def defaults(
        self,
        interaction: discord.Interaction,
        deadline: str | None = None,
        reports: Literal["thread", "channel"] | None = None,
        pace: Pace | None = None,
    ) -> None:
        guild, settings = await self._server(interaction)
        if deadline:
            settings.deadline, settings.daily = read_deadline(deadline)
        settings.pace = pace or settings.pace
        settings.channel_reports = reports == "channel" if reports else settings.channel_reports
        await self.services.servers.save(guild.id, settings)
        await reply(interaction, accounts.server_summary(settings))

    @group.command(description="Check the bot's permissions, here and in each battle channel")
    async def check(self, interaction: discord.Interaction) -> None:
        guild, settings = await self._server(interaction)
        lines = []
        for key in dict.fromkeys([interaction.channel_id or 0, *settings.channels]):
            channel = guild.get_channel(key)
            have = (
                interaction.app_permissions
                if key == interaction.channel_id
                else channel and channel.permissions_for(guild.me)
            )
            missing = missing_permissions(have or discord.Permissions.none())
            lines.append(f"<#{key}>: " + (f"I lack {listed(missing)}." if missing else "I have all that I need."))
        await reply(interaction, "\n".join([*lines, accounts.server_summary(settings)]))

    @group.command(description="End a battle in this server, with no result")
    @app_commands.describe(battle="Its number")
    async def close(self, interaction: discord.Interaction, battle: BattleOption) -> None:
        guild, _ = await self._server(interaction)
        user = interaction.user.id
        if league := await self.battles.look(battle, league_of, user):
            await self.services.leagues.look(league, partial(entering.require_neutral, user=user), user)
        await reply(interaction, await self.act(interaction, battle, partial(votes.close_by_manager, guild=guild.id)))
