"""A post as discord.py's arguments: a classic message, or a panel of Components V2."""

import zlib
from io import BytesIO
from typing import Any

import discord

from bot.delivery.posts import Post
from bot.display.message import Button, Menu, Note, Row

_Control = discord.ui.Button[Any] | discord.ui.Select[Any]


def _clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _control(item: Button | Menu, text: str) -> _Control:
    if isinstance(item, Button):
        return discord.ui.Button(
            label=_clip(item.label, 80),
            custom_id=item.route,
            style=discord.ButtonStyle[item.style],
            disabled=item.disabled,
        )
    options = [
        discord.SelectOption(
            label=_clip(one.label, 100), value=one.value, description=_clip(one.detail, 100) or None, default=one.chosen
        )
        for one in item.options
    ]
    # A client keeps the last choice of a menu whose id is unchanged, and will not send it again.
    fresh_id = 1000 + zlib.crc32(f"{item.route}{text}".encode()) % 2**30
    return discord.ui.Select(id=fresh_id, custom_id=item.route, placeholder=_clip(item.prompt, 150), options=options)


def _controls(row: Row, text: str) -> list[_Control]:
    return [_control(item, text) for item in row if not isinstance(item, Note)]


def _classic(post: Post) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(post.rows):
        for control in _controls(row, post.text):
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
            view.add_item(discord.ui.ActionRow(*_controls(row, post.text)))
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
