"""Answering an interaction. Every answer is private, and every error passes through `explain`."""

import logging
from contextlib import suppress
from functools import partial
from typing import Protocol, cast

import discord
from msgspec.structs import replace

from bot.commands import lost_requests
from bot.delivery.discord_sender import REQUEST_FAILED, cause_of, even_without_files, refuses_the_message
from bot.delivery.layout import edited_message, new_message
from bot.delivery.posts import Post, posts_of
from bot.delivery.preparing import prepare
from bot.display.message import Message
from bot.display.routes import Route
from bot.display.text.markup import escape, small, split
from bot.display.text.reasons import worded
from bot.runtime.worker_process import OverBudget
from bot.runtime.workers import Overloaded, Payer
from bot.service.faults import COULD_NOT_SAVE
from bot.service.wiring import Services
from rules.basics.errors import InputError

log = logging.getLogger(__name__)

BOX_FIELD = 4000
_BOX_FIELDS = 5
_LONGEST_REFUSAL = 4000
_ANSWERED = "answered"
_ONLY_WORDS = small("Discord refused this answer as I made it, so here are its words alone.")


class _HasServices(Protocol):
    services: Services


def _services(interaction: discord.Interaction) -> Services:
    return cast(_HasServices, interaction.client).services


async def defer(interaction: discord.Interaction, in_place: bool = False) -> None:
    """Always ephemeral: a public defer would make the private answer public. If it fails, the work still goes ahead."""
    if not interaction.response.is_done():
        with suppress(*REQUEST_FAILED):
            await interaction.response.defer(ephemeral=True, thinking=not in_place)


def is_private(interaction: discord.Interaction) -> bool:
    """Whether the message that was pressed is seen by the presser alone."""
    return bool(interaction.message and (interaction.message.flags.ephemeral or not interaction.guild_id))


async def _posts(interaction: discord.Interaction, message: Message) -> list[Post]:
    try:
        return await prepare(_services(interaction).workers, Payer(interaction.user.id), message)
    except Overloaded:
        # What it reports has been done, so it must still be said.
        return posts_of(message, with_picture=False)


async def _edit_original(interaction: discord.Interaction, post: Post) -> None:
    await interaction.edit_original_response(**edited_message(post))
    interaction.extras[_ANSWERED] = True


async def _send(interaction: discord.Interaction, post: Post) -> None:
    """The first answer takes the place of "thinking…"."""
    thinking = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    if thinking and _ANSWERED not in interaction.extras:
        await _edit_original(interaction, post)
    else:
        await interaction.followup.send(**new_message(post), ephemeral=True)


async def _send_at_least_its_words(interaction: discord.Interaction, post: Post) -> None:
    """Or "thinking…" would stay."""
    try:
        await even_without_files(partial(_send, interaction), post)
    except discord.HTTPException as error:
        if not refuses_the_message(error):
            raise
        log.warning("Discord refused a reply (%s); trying its words alone", cause_of(error))
        for words in posts_of(Message(f"{post.text}\n{_ONLY_WORDS}")):
            await _send(interaction, words)


async def reply(interaction: discord.Interaction, answer: Message | str) -> None:
    await defer(interaction)
    message = Message(answer) if isinstance(answer, str) else answer
    try:
        for post in await _posts(interaction, message):
            await _send_at_least_its_words(interaction, post)
    except REQUEST_FAILED as error:
        log.warning("A reply could not be sent (%s); what it reported stands", cause_of(error))
        # A wait for a thread can outlast the interaction.
        if interaction.is_expired():
            await _services(interaction).battles.write_to(interaction.user.id, message)


async def replace_message(interaction: discord.Interaction, answer: Message | str) -> None:
    """Edits the pressed message, after `defer(in_place=True)`. One that others can see is never edited."""
    message = Message(answer) if isinstance(answer, str) else answer
    if interaction.message and interaction.message.flags.components_v2:
        # Discord has no way back to a classic message.
        message = replace(message, panel=True)
    posts = await _posts(interaction, message) if is_private(interaction) else []
    if len(posts) == 1:
        try:
            await even_without_files(partial(_edit_original, interaction), posts[0])
            return
        except REQUEST_FAILED as error:
            log.warning("A message could not be changed (%s); answering beneath it", cause_of(error))
    await reply(interaction, message)


def explain(error: BaseException) -> str:
    """A player's mistake is said as it is; a fault of ours is logged."""
    if isinstance(error, InputError):
        text = worded(error.reason)[:_LONGEST_REFUSAL]
        return escape(text[:1].upper() + text[1:] + ("." if text[-1:] not in ".?" and "/" not in text[-20:] else ""))
    if isinstance(error, Overloaded):
        return "I am still working on your earlier requests, so **that did not count**. Send it again in a moment."
    if lost_requests.is_lost(error):
        lost_requests.note_lost(error)
        return lost_requests.LOST
    log.error("A request failed", exc_info=error)
    if isinstance(error, COULD_NOT_SAVE):
        return "I could not save that, so **it did not count**. Everything earlier stands. Please try again shortly."
    if isinstance(error, OverBudget):
        return "That was too much work for one request, so **it did not count**. Everything earlier stands."
    return "Something went wrong on my side, so **that did not count**. Everything earlier stands."


async def open_box(
    interaction: discord.Interaction, title: str, route: Route, label: str, text: str, hint: str = ""
) -> None:
    """A pre-filled modal. It is routed by its custom_id, so it outlives a restart."""
    parts = split(text, BOX_FIELD)
    if len(parts) > _BOX_FIELDS:
        raise InputError("That is too long for a box. Send your changes as a message instead.")
    box = discord.ui.Modal(title=title[:45], custom_id=str(route))
    for number, part in enumerate(parts):
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"text{number or ''}",
            style=discord.TextStyle.paragraph,
            default=part or None,
            placeholder=hint[:100] or None,
            required=False,
            max_length=BOX_FIELD,
        )
        box.add_item(discord.ui.Label(text="Continued" if number else label, component=field))
    box.stop()
    await interaction.response.send_modal(box)
