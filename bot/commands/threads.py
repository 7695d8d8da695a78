"""Where a new battle is played: checks the channel, opens the thread, and tests a player's DMs."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.commands.replies import reply
from bot.delivery.discord_sender import LONGEST_UNARCHIVED, REQUEST_FAILED, cause_of
from bot.delivery.outbox_worker import THREAD_PATIENCE, Rejected, Unreachable
from bot.delivery.posts import Post
from bot.display.message import Destination
from bot.matches.messages import lobby_news
from bot.matches.model.match import Venue
from bot.service.faults import COULD_NOT_SAVE
from bot.service.wiring import Services
from rules.basics.errors import InputError
from rules.basics.text import listed

PERMISSIONS = discord.Permissions(309237763072)
_NAMES = {
    "read_messages": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
_WAITING = (
    "Discord is making me wait before I can open a thread here, which can take a few minutes. "
    "**There is no need to ask again**: I will open the battle as soon as I can, and tell you."
)
_STOPPED_WAITING = "I am restarting, so **that battle was not opened**. Ask for it again in a minute."


def missing_permissions(have: discord.Permissions) -> list[str]:
    return [label for name, label in _NAMES.items() if not getattr(have, name)]


def _require_answerable(interaction: discord.Interaction) -> None:
    """Someone who was told that the command failed will send it again, and must not get two battles."""
    if not interaction.response.is_done() or interaction.is_expired():
        raise InputError("That reached me too late, so nothing was started. Send it again.")


async def battle_channel(
    services: Services, interaction: discord.Interaction, channel: object = None
) -> discord.TextChannel:
    """The interaction's, or that one, if battles can be played there."""
    _require_answerable(interaction)
    channel = channel or interaction.channel
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise InputError(
            "Start that in an ordinary text channel of a server, where I can open a thread for each battle."
        )
    allowed = (await services.servers.settings(channel.guild.id)).channels
    if allowed and channel.id not in allowed:
        names = [f"#{one.name}" for key in allowed if (one := channel.guild.get_channel(key))]
        raise InputError(
            f"In this server, battles start in {listed(names, 'or') or 'channels that no longer exist: see /admin'}."
        )
    have = interaction.app_permissions if channel == interaction.channel else channel.permissions_for(channel.guild.me)
    if missing := missing_permissions(have):
        raise InputError(f"I lack permission to {listed(missing)} here. Someone who manages the server can grant it.")
    return channel


@asynccontextmanager
async def _telling_of_a_wait(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Tells the user if it is slow, since discord.py sleeps through a 429 of any length in silence."""
    notices: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        THREAD_PATIENCE, lambda: notices.append(asyncio.create_task(reply(interaction, _WAITING)))
    )
    try:
        try:
            yield
        finally:
            timer.cancel()
            await asyncio.gather(*notices)
    except asyncio.CancelledError:
        await reply(interaction, _STOPPED_WAITING)
        raise


async def open_thread(services: Services, interaction: discord.Interaction, title: str, parent: object = None) -> Venue:
    channel = await battle_channel(services, interaction, parent)
    try:
        async with _telling_of_a_wait(interaction):
            thread = await channel.create_thread(
                name=f"{title} · {interaction.user.display_name}"[:100],
                type=discord.ChannelType.public_thread,
                auto_archive_duration=LONGEST_UNARCHIVED,
            )
    except REQUEST_FAILED as error:
        raise InputError(
            f"Discord would not let me open a thread here ({cause_of(error)}). Nothing was started."
        ) from None
    return Venue(channel.guild.id, channel.id, thread.id)


async def thread_to_reuse(services: Services, interaction: discord.Interaction, title: str) -> Venue:
    """This battle thread, if no other person is playing or expected in it; else a new one."""
    _require_answerable(interaction)
    thread = interaction.channel_id or 0
    if not (here := await services.battles.store.in_thread(thread)):
        return await open_thread(services, interaction, title)
    if await services.starting.claim_thread(thread, interaction.user.id):
        return Venue(interaction.guild_id or 0, here[0].channel_id or 0, thread)
    return await open_thread(services, interaction, title, getattr(interaction.channel, "parent", None))


async def takes_dms(services: Services, user: int) -> bool:
    """A passing fault is no sign that they are closed."""
    test = Post(lobby_news.DM_TEST, rows=[], uploads=[], silent=True, mentions=())
    try:
        with suppress(Rejected, *REQUEST_FAILED, *COULD_NOT_SAVE):
            await services.sender.send(Destination("user", user), test, secrets.token_hex(8))
    except Unreachable:
        return False
    return True
