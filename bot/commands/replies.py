"""Answering an interaction. Every answer is private, and every error passes through `explain`."""

import logging
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import aiohttp
import discord
from msgspec.structs import replace

from bot.commands.client import Interaction
from bot.delivery import discord_sender
from bot.delivery.discord_sender import REQUEST_FAILED, cause_of, even_without_files, refuses_the_message
from bot.delivery.posts import Post, posts_of
from bot.delivery.preparing import prepare
from bot.display.message import Message
from bot.display.routes import Route
from bot.display.text.markup import escape, small, split
from bot.display.text.reasons import worded
from bot.runtime.refusal import Refused
from bot.runtime.worker_process import OverBudget
from bot.runtime.workers import Overloaded, Payer
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.shipyard.panels import NameBox
from rules.basics.errors import InputError

log = logging.getLogger(__name__)

BOX_FIELD = 4000
_BOX_FIELDS = 5
_LONGEST_REFUSAL = 4000
_ANSWERED = "answered"
LOST = "Discord did not answer me, so **that did not count**. Please try again."
_ONLY_WORDS = small("Discord refused this answer as I made it, so here are its words alone.")


async def defer(interaction: Interaction, in_place: bool = False) -> None:
    """Always ephemeral: a public defer would make the private answer public. If it fails, the work still goes ahead."""
    if not interaction.response.is_done():
        with suppress(*REQUEST_FAILED):
            await interaction.response.defer(ephemeral=True, thinking=not in_place)


async def _posts(interaction: Interaction, message: Message) -> list[Post]:
    try:
        return await prepare(interaction.client.services.workers, Payer(interaction.user.id), message)
    except Overloaded:
        # What it reports has been done, so it must still be said.
        return posts_of(message, with_picture=False)


async def _edit_original(interaction: Interaction, post: Post) -> None:
    await interaction.edit_original_response(**discord_sender.edited_message(post))
    interaction.extras[_ANSWERED] = True


async def _send(interaction: Interaction, post: Post) -> None:
    """The first answer takes the place of "thinking…"."""
    thinking = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    if thinking and _ANSWERED not in interaction.extras:
        await _edit_original(interaction, post)
    else:
        await interaction.followup.send(**discord_sender.new_message(post), ephemeral=True)


async def _send_at_least_its_words(interaction: Interaction, post: Post) -> None:
    """Or "thinking…" would stay."""
    try:
        await even_without_files(partial(_send, interaction), post)
    except discord.HTTPException as error:
        if not refuses_the_message(error):
            raise
        log.warning("Discord refused a reply (%s); trying its words alone", cause_of(error))
        for words in posts_of(Message(f"{post.text}\n{_ONLY_WORDS}")):
            await _send(interaction, words)


async def reply(interaction: Interaction, answer: Message | str) -> None:
    await defer(interaction)
    message = Message(answer) if isinstance(answer, str) else answer
    try:
        for post in await _posts(interaction, message):
            await _send_at_least_its_words(interaction, post)
    except REQUEST_FAILED as error:
        log.warning("A reply could not be sent (%s); what it reported stands", cause_of(error))
        # A wait for a thread can outlast the interaction.
        if interaction.is_expired():
            await interaction.client.services.battles.write_to(interaction.user.id, message)


async def replace_message(interaction: Interaction, answer: Message | str) -> None:
    """Edits the pressed message, after `defer(in_place=True)`. One that others can see is never edited."""
    message = Message(answer) if isinstance(answer, str) else answer
    pressed = interaction.message
    if pressed and pressed.flags.components_v2:
        # Discord has no way back to a classic message.
        message = replace(message, panel=True)
    is_private = pressed and (pressed.flags.ephemeral or not interaction.guild_id)
    posts = await _posts(interaction, message) if is_private else []
    if len(posts) == 1:
        try:
            await even_without_files(partial(_edit_original, interaction), posts[0])
            return
        except REQUEST_FAILED as error:
            log.warning("A message could not be changed (%s); answering beneath it", cause_of(error))
    await reply(interaction, message)


def is_lost(error: BaseException | None) -> bool:
    """Whether Discord failed a request through no fault of ours. One that it finds malformed is our fault."""
    if isinstance(error, discord.HTTPException):
        return error.status != HTTPStatus.BAD_REQUEST
    return isinstance(error, aiohttp.ClientError)


def _note_lost(error: BaseException | None) -> None:
    status = f", HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else ""
    log.warning("A request to Discord failed (%s%s)", type(error).__name__, status)


def unless_lost(record: logging.LogRecord) -> bool:
    """A log filter. discord.py sends an autocomplete's choices itself, and logs an error if they are late or lost."""
    error = record.exc_info[1] if record.exc_info else None
    if is_lost(error):
        _note_lost(error)
    return not is_lost(error)


def explain(error: BaseException) -> str:
    """A player's mistake is said as it is; a fault of ours is logged."""
    if isinstance(error, InputError):
        text = worded(error.reason)[:_LONGEST_REFUSAL]
        # A full stop after a command would look like part of it.
        needs_a_stop = text[-1:] not in ".?" and "/" not in text[-20:]
        return escape(text[:1].upper() + text[1:] + ("." if needs_a_stop else ""))
    if isinstance(error, Overloaded):
        return "I am still working on your earlier requests, so **that did not count**. Send it again in a moment."
    if is_lost(error):
        _note_lost(error)
        return LOST
    log.error("A request failed", exc_info=error)
    if isinstance(error, COULD_NOT_SAVE):
        return "I could not save that, so **it did not count**. Everything earlier stands. Please try again shortly."
    if isinstance(error, OverBudget):
        return "That was too much work for one request, so **it did not count**. Everything earlier stands."
    return "Something went wrong on my side, so **that did not count**. Everything earlier stands."


_Field = discord.ui.TextInput[discord.ui.Modal]


def _box(title: str, route: Route, label: str, fields: list[_Field]) -> discord.ui.Modal:
    box = discord.ui.Modal(title=title[:45], custom_id=str(route))
    for number, field in enumerate(fields):
        box.add_item(discord.ui.Label(text="Continued" if number else label, component=field))
    # Stopped, so that discord.py keeps nothing: it is routed by its custom_id, and outlives a restart.
    box.stop()
    return box


def text_box(title: str, route: Route, label: str, text: str, hint: str = "") -> discord.ui.Modal:
    parts = split(text, BOX_FIELD)
    if len(parts) > _BOX_FIELDS:
        raise Refused("That is too long for a box. Send your changes as a message instead.")
    field = partial(
        _Field, style=discord.TextStyle.paragraph, placeholder=hint[:100] or None, required=False, max_length=BOX_FIELD
    )
    fields = [field(custom_id=f"text{number or ''}", default=part or None) for number, part in enumerate(parts)]
    return _box(title, route, label, fields)


def line_box(route: Route, title: str, hint: str, longest: int) -> discord.ui.Modal:
    return _box(title, route, title, [_Field(custom_id="text", placeholder=hint, max_length=longest)])


def name_box(wanted: NameBox) -> discord.ui.Modal:
    field = _Field(custom_id="text", default=wanted.name or None, required=wanted.required, max_length=wanted.longest)
    return _box(wanted.title, wanted.route, "Name" if wanted.required else "Name (blank for none)", [field])
