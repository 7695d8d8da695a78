"""Posts, as Discord takes them: classic messages, or panels of Components V2."""

import asyncio
import logging
import zlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from typing import Any, Final, TypeVar

import aiohttp
import discord

from bot.delivery.posts import Post, with_fewer_files, with_line, without_notes
from bot.delivery.recent_interactions import RecentInteractions
from bot.delivery.sender import Rejected, TryLater, Unreachable
from bot.display.message import Button, Destination, Menu, Note, Row
from bot.storage.players import DmChannels

log = logging.getLogger(__name__)

T = TypeVar("T")

_Control = discord.ui.Button[Any] | discord.ui.Select[Any]
REQUEST_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)
_NO_WAY_IN = {10003, 10004, 10013, 20026, 50001, 50007, 50013, 50278, 160005}
"""Unknown channel, server or user; the bot quarantined; no access or permission; DMs closed; thread locked."""
_NO_FILES = {20009, 400001}
"""Taken for explicit content, or uploads are restricted in that server."""
_BAD_REQUEST = (400, 413)
_OPENING_DMS_TOO_FAST = 40003
_NOT_EDITABLE = {10008, 50005, 50083}
"""The message is deleted, was sent by the application that had the database before, or its thread is archived."""
_UNKNOWN_MEMBER = 10007
_CLOCK_SKEW = 60
PERMISSIONS = discord.Permissions(309237763072)
LONGEST_UNARCHIVED: Final = 10080
_SHORTEST_UNARCHIVED = 60


def _clip(text: str, limit: int) -> str:
    """At the end of a word, unless that would lose most of it."""
    if len(text) <= limit:
        return text
    end = text.rfind(" ", limit // 2, limit)
    return text[: limit - 1 if end < 0 else end] + "…"


def _control(item: Button | Menu, post: Post) -> _Control:
    if isinstance(item, Button):
        style = discord.ButtonStyle[item.style]
        return discord.ui.Button(label=_clip(item.label, 80), custom_id=item.route, style=style, disabled=item.disabled)
    options = [
        discord.SelectOption(
            label=_clip(one.label, 100), value=one.value, description=_clip(one.detail, 100) or None, default=one.chosen
        )
        for one in item.options
    ]
    # A client keeps the last choice of a menu whose id is unchanged, so any change to the post changes the id.
    fresh_id = 1000 + zlib.crc32(f"{item.route}{post.text}{post.rows}".encode()) % 2**30
    return discord.ui.Select(id=fresh_id, custom_id=item.route, placeholder=_clip(item.prompt, 150), options=options)


def _controls(row: Row, post: Post) -> list[_Control]:
    return [_control(item, post) for item in row if not isinstance(item, Note)]


def _classic(post: Post) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(post.rows):
        for control in _controls(row, post):
            control.row = number
            view.add_item(control)
    return view


def _panel(post: Post) -> discord.ui.LayoutView:
    view = discord.ui.LayoutView(timeout=None)
    view.add_item(discord.ui.TextDisplay(post.text))
    for upload in post.uploads:
        address = f"attachment://{upload.name}"
        if upload.description:
            view.add_item(discord.ui.MediaGallery(discord.MediaGalleryItem(address, description=upload.description)))
        else:
            view.add_item(discord.ui.File(address))
    for row in post.rows:
        if isinstance(row[0], Note):
            view.add_item(discord.ui.TextDisplay(row[0].text))
        else:
            view.add_item(discord.ui.ActionRow(*_controls(row, post)))
    return view


def _arguments(post: Post) -> dict[str, Any]:
    pinged = [discord.Object(user) for user in post.mentions]
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged or False)
    view = None
    if post.panel or post.rows:
        view = _panel(post) if post.panel else _classic(post)
        # Stopped, so that discord.py keeps nothing: every click is routed by its custom_id.
        view.stop()
    return {"content": None if post.panel else post.text, "view": view, "allowed_mentions": mentions}


def _files(post: Post) -> list[discord.File]:
    return [discord.File(BytesIO(one.data), one.name, description=one.description or None) for one in post.uploads]


def new_message(post: Post) -> dict[str, Any]:
    given = _arguments(post) | {"files": _files(post), "suppress_embeds": not post.panel}
    return {key: value for key, value in given.items() if value}


def edited_message(post: Post) -> dict[str, Any]:
    return _arguments(post) | {"attachments": _files(post)}


def text_of(message: discord.Message) -> str:
    """What the message's post had as its text."""
    # Discord may leave the field out, and discord.py then never sets the attribute.
    first = next(iter(getattr(message, "components", ())), None)
    return first.content if isinstance(first, discord.TextDisplay) else message.content


def is_unreachable(error: Exception) -> bool:
    """By the code alone: a bare 403 or 404 may be a passing fault in front of Discord."""
    return isinstance(error, discord.HTTPException) and error.code in _NO_WAY_IN


def refuses_the_message(error: Exception) -> bool:
    """For what it holds, and not for where or when it was sent."""
    if not isinstance(error, discord.HTTPException):
        return False
    elsewhere = error.code in (*_NO_WAY_IN, *_NOT_EDITABLE, _OPENING_DMS_TOO_FAST)
    return error.code in _NO_FILES or (error.status in _BAD_REQUEST and not elsewhere)


def cause_of(error: Exception) -> str:
    """For the log. Discord's own words may quote the message."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


async def even_without_files(send: Callable[[Post], Awaitable[T]], post: Post) -> T:
    """Discord refuses a whole message for one file, and does not always say that the file is why."""
    *with_files, bare = post, *with_fewer_files(post)
    for attempt in with_files:
        try:
            return await send(attempt)
        except discord.HTTPException as error:
            if not refuses_the_message(error):
                raise
            log.warning("Discord refused a message with a file (%s); trying without it", cause_of(error))
    return await send(bare)


@contextmanager
def _sorting_errors() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if is_unreachable(error):
            raise Unreachable(cause_of(error)) from None
        if refuses_the_message(error) or error.code in _NOT_EDITABLE:
            raise Rejected(cause_of(error)) from None
        raise TryLater(cause_of(error)) from None
    except aiohttp.ClientError as error:
        raise TryLater(cause_of(error)) from None


async def _follow_up(webhook: discord.Webhook, post: Post) -> int:
    async def send(one: Post) -> discord.WebhookMessage:
        return await webhook.send(wait=True, silent=one.silent, **new_message(one))

    with _sorting_errors():
        return (await even_without_files(send, post)).id


class DiscordSender:
    """Never put a time-out round a request: one that is cancelled during a global 429 shuts discord.py's gate for
    good. aiohttp already gives up on a silent server after five minutes."""

    def __init__(self, client: discord.Client, dm_channels: Callable[[], DmChannels]) -> None:
        self._client, self._dm_channels = client, dm_channels
        self._opening = asyncio.Lock()
        self.recent_interactions = RecentInteractions()

    async def channel(self, destination: Destination) -> discord.PartialMessageable:
        """Never from the cache, which drops archived threads."""
        kind, target = destination
        if kind == "user":
            target = await self._dm_channels().of(target) or await self._open_dm(target)
        return self._client.get_partial_messageable(target)

    async def _open_dm(self, user: int) -> int:
        async with self._opening:
            channel = await self._client.create_dm(discord.Object(user))
        await self._dm_channels().remember(user, channel.id)
        return channel.id

    async def send(self, destination: Destination, post: Post, nonce: str) -> int:
        try:
            return await self._send_to_channel(destination, post, nonce)
        except Unreachable:
            webhooks = await self.recent_interactions.webhooks(destination.id) if destination.kind == "user" else []
            for webhook in webhooks:
                with suppress(Rejected, Unreachable):
                    return await _follow_up(webhook, post)
            raise

    async def _send_to_channel(self, destination: Destination, post: Post, nonce: str) -> int:
        with _sorting_errors():
            channel = await self.channel(destination)
            send = partial(channel.send, nonce=nonce, silent=post.silent)
            return (await even_without_files(lambda one: send(**new_message(one)), post)).id

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        with _sorting_errors():
            message = (await self.channel(destination)).get_partial_message(message_id)
            try:
                await even_without_files(lambda one: message.edit(**edited_message(one)), post)
            except discord.HTTPException as error:
                if error.code not in _NOT_EDITABLE:
                    raise
                return False
        return True

    async def delete(self, destination: Destination, message_id: int) -> None:
        with _sorting_errors():
            await (await self.channel(destination)).get_partial_message(message_id).delete()

    async def set_line(self, destination: Destination, message_id: int, line: str) -> None:
        """An edit of the text alone leaves the picture and the buttons as they are."""
        with _sorting_errors():
            message = (await self.channel(destination)).get_partial_message(message_id)
            text = (await message.fetch()).content
            if (changed := with_line(text, line)) != text:
                await message.edit(content=changed, allowed_mentions=discord.AllowedMentions.none())

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        text = without_notes(post.text)
        with _sorting_errors():
            channel = await self.channel(destination)
            history = channel.history(after=datetime.fromtimestamp(since - _CLOCK_SKEW, UTC), limit=200)
            ours = [message async for message in history if message.author == self._client.user]
        return [message.id for message in ours if without_notes(text_of(message)) == text]

    async def open_thread(self, channel: int, name: str) -> int | None:
        """One of ours with that name and no message is taken over: it was opened just before a fault.

        The cache may have missed a thread's messages, so one that is in use may look empty too."""
        for thread in getattr(self._client.get_channel(channel), "threads", ()):
            is_ours = thread.owner_id == getattr(self._client.user, "id", 0)
            if is_ours and thread.name == name and not thread.message_count and not thread.last_message_id:
                return int(thread.id)
        start = self._client.http.start_thread_without_message
        public: Final = discord.ChannelType.public_thread
        try:
            with _sorting_errors():
                opened = await start(channel, name=name, auto_archive_duration=LONGEST_UNARCHIVED, type=public.value)
        except (Rejected, Unreachable) as error:
            log.info("No thread can be opened in channel %d: %s", channel, error)
            return None
        return int(opened["id"])

    async def rename(self, thread: int, name_after: Callable[[str], str]) -> None:
        """Its creator needs no Manage Threads for this. An archived thread takes no change that does not reopen it."""
        with _sorting_errors():
            name = str(dict(await self._client.http.get_channel(thread))["name"])
            if name_after(name) != name:
                await self._client.http.edit_channel(thread, name=name_after(name), archived=False)

    async def set_archived(self, thread: int, archived: bool) -> None:
        """A press or a word reopens a finished thread, which should then soon go out of sight again."""
        minutes = _SHORTEST_UNARCHIVED if archived else LONGEST_UNARCHIVED
        with _sorting_errors():
            await self._client.http.edit_channel(thread, archived=archived, auto_archive_duration=minutes)

    def can_host(self, guild: int, channel: int) -> bool:
        server = self._client.get_guild(guild)
        if server and server.unavailable:
            raise TryLater("the server is unavailable")
        place = self._client.get_channel(channel)
        return isinstance(place, discord.TextChannel) and place.permissions_for(place.guild.me) >= PERMISSIONS

    async def name_in(self, channel: int, user: int) -> str | None:
        """Asked afresh, since only a privileged intent tells of members who leave."""
        place = self._client.get_channel(channel)
        if not isinstance(place, discord.TextChannel):
            return None
        try:
            member = await place.guild.fetch_member(user)
        except REQUEST_FAILED as error:
            if is_unreachable(error) or (isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_MEMBER):
                return None
            raise TryLater(cause_of(error)) from None
        return member.display_name if place.permissions_for(member).view_channel else None

    def lists_server(self, guild: int) -> bool:
        return self._client.get_guild(guild) is not None

    async def is_out_of(self, guild: int) -> bool:
        try:
            await self._client.http.get_guild(guild, with_counts=False)
        except REQUEST_FAILED as error:
            if is_unreachable(error):
                return True
            raise TryLater(cause_of(error)) from None
        return False

    async def add_to_thread(self, thread: int, user: int) -> None:
        """A thread is listed only for its members. The player has its link in any case."""
        try:
            await self._client.http.add_user_to_thread(thread, user)
        except REQUEST_FAILED as error:
            log.warning("A player could not be added to thread %d (%s)", thread, cause_of(error))
