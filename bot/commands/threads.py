"""Where a new battle is played: checks the channel, opens the thread, and tests a player's DMs."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord

from bot.commands.client import Interaction
from bot.commands.replies import reply
from bot.delivery.discord_sender import LONGEST_UNARCHIVED, REQUEST_FAILED, cause_of
from bot.delivery.posts import Post
from bot.delivery.sender import THREAD_PATIENCE, Rejected, Unreachable
from bot.display.message import Destination
from bot.display.text.thread_names import thread_name
from bot.matches.messages import lobby_news
from bot.matches.model.meeting import Venue
from bot.runtime.refusal import Refused
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.service.starting import FindVenue
from bot.service.wiring import Services
from rules.basics.text import listed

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


def _require_answerable(interaction: Interaction) -> None:
    """Someone who was told that the command failed will send it again, and must not get two battles."""
    if not interaction.response.is_done() or interaction.is_expired():
        raise Refused("That reached me too late, so nothing was started. Send it again.")


async def battle_channel(interaction: Interaction, or_parent: bool) -> discord.TextChannel:
    """The interaction's, if battles can be played there. With `or_parent`, a thread stands for its channel."""
    _require_answerable(interaction)
    channel = interaction.channel
    if or_parent and isinstance(channel, discord.Thread):
        channel = channel.parent
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise Refused("Start that in an ordinary text channel of a server, where I can open a thread for each battle.")
    allowed = (await interaction.client.services.servers.settings(channel.guild.id)).channels
    if allowed and channel.id not in allowed:
        names = [f"#{one.name}" for one in map(channel.guild.get_channel, allowed) if one]
        where = listed(names, "or") or "channels that no longer exist: see /admin"
        raise Refused(f"In this server, battles start in {where}.")
    have = interaction.app_permissions if channel == interaction.channel else channel.permissions_for(channel.guild.me)
    if missing := missing_permissions(have):
        raise Refused(f"I lack permission to {listed(missing)} here. Someone who manages the server can grant it.")
    return channel


@asynccontextmanager
async def telling_of_a_wait(interaction: Interaction, if_stopped: str = _STOPPED_WAITING) -> AsyncIterator[None]:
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
        await reply(interaction, if_stopped)
        raise


async def _open_thread(interaction: Interaction, title: str, or_parent: bool) -> Venue:
    channel = await battle_channel(interaction, or_parent)
    try:
        async with telling_of_a_wait(interaction):
            thread = await channel.create_thread(
                name=thread_name(title, interaction.user.display_name),
                type=discord.ChannelType.public_thread,
                auto_archive_duration=LONGEST_UNARCHIVED,
            )
    except REQUEST_FAILED as error:
        why = f"Discord would not let me open a thread here ({cause_of(error)})."
        raise Refused(f"{why} Nothing was started.") from None
    return Venue(channel.guild.id, channel.id, thread.id)


async def thread_to_reuse(interaction: Interaction, title: str) -> Venue:
    """This battle thread, if no other person is playing or expected in it; else a new one."""
    _require_answerable(interaction)
    services, thread = interaction.client.services, interaction.channel_id or 0
    here = await services.battles.store.in_thread(thread)
    if here and await services.starting.claim_thread(thread, interaction.user.id):
        return Venue(interaction.guild_id or 0, here[0].channel_id or 0, thread)
    return await _open_thread(interaction, title, or_parent=bool(here))


def venue_finder(interaction: Interaction) -> FindVenue | None:
    return partial(thread_to_reuse, interaction) if interaction.guild_id else None


async def takes_dms(services: Services, user: int) -> bool:
    """A passing fault is no sign that they are closed."""
    test = Post(lobby_news.DM_TEST, rows=[], uploads=[], silent=True, mentions=())
    try:
        with suppress(Rejected, *REQUEST_FAILED, *COULD_NOT_SAVE):
            await services.sender.send(Destination("user", user), test, secrets.token_hex(8))
    except Unreachable:
        return False
    return True
