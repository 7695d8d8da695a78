"""`/admin`, for those who manage the server. Nothing here shows a side's view."""

from functools import partial
from typing import Annotated

import discord
from discord import TextChannel, app_commands

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import SERVER_INSTALL, Commands, Help
from bot.commands.options import BattleNumber, PaceOption
from bot.commands.threads import missing_permissions
from bot.display.text.limits import LIMITS_HELP
from bot.leagues import access
from bot.matches import saved_sets
from bot.matches.actions import votes
from bot.matches.deadlines import read_deadline
from bot.matches.messages import accounts
from bot.matches.messages.lookups import league_of
from rules.basics.text import listed
from rules.files.terms_table import Reports

COMMANDS = Commands(
    app_commands.Group(
        name="admin",
        description="Settings for those who manage this server",
        # This only hides the commands, and a server can override it, so each checks for itself.
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        allowed_installs=SERVER_INSTALL,
    )
)


async def _choices_of_rules(_: Caller, typed: str) -> list[tuple[str, str]]:
    return saved_sets.rule_offers([], typed)


async def _saved_sets(caller: Caller, typed: str) -> list[tuple[str, str]]:
    settings = await caller.services.servers.settings(caller.managed_server().id)
    return saved_sets.set_offers(settings.sets, typed)


_Rules = Annotated[str | None, Help("High Resolution or the standard turn, with sensors or without", _choices_of_rules)]


@COMMANDS.slash(
    "channels",
    "Choose the channels where battles may start",
    allow="Add this channel",
    remove="Remove this channel",
    anywhere="Allow every channel again",
)
async def channels(
    caller: Caller, allow: TextChannel | None = None, remove: TextChannel | None = None, anywhere: bool = False
) -> Answer:
    async with caller.services.servers.changing(caller.managed_server().id) as settings:
        if anywhere:
            settings.channels = []
        if remove and remove.id in settings.channels:
            settings.channels.remove(remove.id)
        if allow and allow.id not in settings.channels:
            settings.channels.append(allow.id)
    return accounts.server_summary(settings, caller.services.now())


@COMMANDS.slash(
    "defaults",
    "Set what a new battle gets unless its organiser says otherwise",
    deadline="Such as 10 minutes, 2 days, weekly, 20:00 UTC, Mon Thu 8pm London, or none",
    reports="Where each report's summary goes",
)
async def defaults(
    caller: Caller,
    rules: _Rules = None,
    deadline: str | None = None,
    reports: Reports | None = None,
    pace: PaceOption = None,
) -> Answer:
    async with caller.services.servers.changing(caller.managed_server().id) as settings:
        if rules:
            settings.rules = saved_sets.read_default(rules, settings)
        if deadline:
            settings.deadline, settings.schedule = read_deadline(deadline)
        if reports:
            settings.channel_reports = reports == "channel"
        settings.pace = pace or settings.pace
    return accounts.server_summary(settings, caller.services.now())


@COMMANDS.slash("sets", "List this server's saved sets of rules and limits")
async def sets(caller: Caller) -> Answer:
    return saved_sets.listing(await caller.services.servers.settings(caller.managed_server().id))


@COMMANDS.slash("save-set", "Save rules and limits under a name, for organisers to pick", limits=LIMITS_HELP)
async def save_set(
    caller: Caller,
    name: Annotated[str, Help("A new name, or that of a set to change", _saved_sets)],
    rules: _Rules = None,
    limits: str | None = None,
) -> Answer:
    async with caller.services.servers.changing(caller.managed_server().id) as settings:
        new = await caller.services.workers.run(caller.payer, saved_sets.read_set, settings, name, rules, limits)
        return saved_sets.save(settings, new)


@COMMANDS.slash("delete-set", "Delete a saved set. Battles and leagues that use it keep their terms")
async def delete_set(caller: Caller, name: Annotated[str, Help("The set", _saved_sets)]) -> Answer:
    async with caller.services.servers.changing(caller.managed_server().id) as settings:
        return saved_sets.delete(settings, name)


@COMMANDS.slash("check", "Check the bot's permissions, here and in each battle channel")
async def check(caller: Caller) -> Answer:
    guild, here = caller.managed_server(), caller.interaction.channel_id or 0
    settings = await caller.services.servers.settings(guild.id)
    lines = []
    for key in dict.fromkeys([here, *settings.channels]):
        channel = guild.get_channel(key)
        if key == here:
            have = caller.interaction.app_permissions
        else:
            have = channel.permissions_for(guild.me) if channel else discord.Permissions.none()
        missing = missing_permissions(have)
        lines.append(f"<#{key}>: " + (f"I lack {listed(missing)}." if missing else "I have all that I need."))
    return "\n".join([*lines, accounts.server_summary(settings, caller.services.now())])


@COMMANDS.slash("close", "End a battle in this server, with no result")
async def close(caller: Caller, battle: BattleNumber) -> Answer:
    guild = caller.managed_server()
    if league := await caller.battles.look(battle, league_of, caller.user):
        await caller.ask_league(league, access.require_neutral)
    return await caller.act(battle, partial(votes.close_by_manager, guild=guild.id))
