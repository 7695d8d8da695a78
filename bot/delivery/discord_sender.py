"""Posts, as Discord takes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import aiohttp
import discord

from bot.delivery.outbox_worker import Rejected, Unreachable
from bot.delivery.posts import Post
from bot.display.message import Button, Destination, Row

REQUEST_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)
_NO_WAY_IN = {10003, 10004, 10013, 50001, 50007, 50013, 50278, 160005}
"""Unknown channel, server or user; no access or permission; DMs closed; thread locked."""
_OPENING_DMS_TOO_FAST = 40003
_NOT_EDITABLE = {10008, 50083}
"""The message is deleted, or its thread archived."""
_CLOCK_SKEW = 60


def _clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def view_of(rows: list[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            if isinstance(item, Button):
                style = discord.ButtonStyle[item.style]
                view.add_item(
                    discord.ui.Button(label=_clip(item.label, 80), custom_id=item.route, style=style, row=number)
                )
            else:
                options = [
                    discord.SelectOption(
                        label=_clip(o.label, 100),
                        value=o.value,
                        description=_clip(o.detail, 100) or None,
                        default=o.chosen,
                    )
                    for o in item.options
                ]
                view.add_item(
                    discord.ui.Select(custom_id=item.route, placeholder=item.prompt, options=options, row=number)
                )
    # Stopped, so that discord.py keeps nothing: every click is routed by its custom_id.
    view.stop()
    return view


def _files(post: Post) -> list[discord.File]:
    return [discord.File(BytesIO(one.data), one.name, description=one.description or None) for one in post.uploads]


def _common(post: Post) -> dict[str, Any]:
    pinged = [discord.Object(user) for user in post.mentions]
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged or False)
    return {"content": post.text, "allowed_mentions": mentions}


def new_message(post: Post) -> dict[str, Any]:
    optional = {"files": _files(post), "view": post.rows and view_of(post.rows)}
    return _common(post) | {"suppress_embeds": True} | {key: value for key, value in optional.items() if value}


def edited_message(post: Post) -> dict[str, Any]:
    return _common(post) | {"attachments": _files(post), "view": view_of(post.rows) if post.rows else None}


def closes_the_door(error: Exception) -> bool:
    """By the code alone: a bare 403 or 404 may be a passing fault in front of Discord."""
    return isinstance(error, discord.HTTPException) and error.code in _NO_WAY_IN


@contextmanager
def _sorting_errors() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if closes_the_door(error):
            raise Unreachable(f"HTTP {error.status}, code {error.code}") from None
        if error.status in (400, 413) and error.code != _OPENING_DMS_TOO_FAST:
            raise Rejected(f"HTTP {error.status}, code {error.code}") from None
        raise


class DiscordSender:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # discord.py remembers only 128, and opening DMs too often is refused.
        self._dm_channels: dict[int, int] = {}

    async def channel(self, destination: Destination) -> discord.PartialMessageable:
        """Never from the cache, which drops archived threads."""
        kind, target = destination
        if kind == "user" and target not in self._dm_channels:
            self._dm_channels[target] = (await self._client.create_dm(discord.Object(target))).id
        return self._client.get_partial_messageable(self._dm_channels[target] if kind == "user" else target)

    async def send(self, destination: Destination, post: Post, nonce: str) -> int:
        with _sorting_errors():
            channel = await self.channel(destination)
            return (await channel.send(**new_message(post), nonce=nonce, silent=post.silent)).id

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        with _sorting_errors():
            try:
                await (await self.channel(destination)).get_partial_message(message_id).edit(**edited_message(post))
            except discord.HTTPException as error:
                if error.code not in _NOT_EDITABLE:
                    raise
                return False
        return True

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        with _sorting_errors():
            history = (await self.channel(destination)).history(
                after=datetime.fromtimestamp(since - _CLOCK_SKEW, UTC), limit=200
            )
            return [
                m.id async for m in history if m.author == self._client.user and m.content.strip() == post.text.strip()
            ]
