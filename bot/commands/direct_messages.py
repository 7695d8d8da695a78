"""What arrives by DM: orders, fleet files and edits."""

from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.commands.base import Uploads
from bot.commands.dm_backlog import Backlog
from bot.commands.dm_files import contents_of
from bot.commands.replies import explain
from bot.delivery.discord_sender import REQUEST_FAILED, DiscordSender
from bot.display.message import Message
from bot.display.text.help import HELP
from bot.display.text.markup import code, split, well_formed
from bot.matches.model.change import Incoming
from bot.runtime.rate_limit import Allowance
from bot.runtime.tasks import Locks
from bot.service.wiring import Services
from bot.shipyard import importing
from rules.basics.errors import InputError
from rules.basics.text import fold

TOO_FAST = "You are sending too fast, so **that did not count**. Wait a minute, and send it again."
_EDITED = "An edit **does not count**: your orders stand as first sent. Send the change as a new message."
_NOTHING_TO_READ = "I read orders, and fleet files in UTF-8 text, and that holds neither. `/help` shows how."
_NOT_ORDERS = "The text beside the file was not read as orders."
_FRESH_EDIT = 300
"""Pinning a message is an update too, and it carries the time of any earlier edit."""
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


def _is_written_by_a_person(message: discord.Message) -> bool:
    """A pin or a call arrives as a message in the user's name."""
    return message.type in _WRITTEN and not message.author.bot


class DirectMessages:
    def __init__(self, sender: DiscordSender, services: Services, uploads: Uploads, allowance: Allowance) -> None:
        self._services, self._mail, self._uploads, self._allowance = services, services.dm_orders, uploads, allowance
        self._locks = Locks()
        self.backlog = Backlog(sender, services, self._locks, self._read)

    async def arrived(self, message: discord.Message) -> None:
        if not _is_written_by_a_person(message):
            return
        user = message.author.id
        async with self._locks(user):
            # Anything older comes first, so that the later order is the one that stands.
            await self.backlog.read_of(user)
            await self._read(message, too_fast=not self._allowance.take(user))

    async def edited(self, message: discord.Message) -> None:
        age = self._services.now() - message.edited_at.timestamp() if message.edited_at else _FRESH_EDIT
        if _is_written_by_a_person(message) and age < _FRESH_EDIT:
            await self._services.battles.write_to(message.author.id, Message(_EDITED))

    async def _read(self, message: discord.Message, too_fast: bool = False) -> None:
        incoming = _incoming(message)
        try:
            if (
                not _is_written_by_a_person(message)
                or (so_far := await self._mail.correspondence(incoming)).already_read
            ):
                return
            if so_far.channel != message.channel.id:
                await self._services.dm_channels.remember(incoming.user, message.channel.id)
            if so_far.refused_mail:
                await self._mail.note_open_dms(incoming.user)
            if too_fast:
                await self._mail.answer(incoming, Message(f"{TOO_FAST}\n{code(incoming.text or 'a file')}"))
            elif fold(incoming.text).strip("/!?") == "help" and not message.attachments:
                await self._mail.answer(incoming, Message(HELP))
            else:
                await self._take(message, incoming)
        except Exception as error:
            answer = explain(error)
            try:
                await self._mail.answer(incoming, Message(answer))
            except Exception:
                # With the disk full the outbox cannot say so.
                with suppress(*REQUEST_FAILED):
                    await message.channel.send(split(answer)[0])

    async def _take(self, message: discord.Message, incoming: Incoming) -> None:
        """Text beside a fleet is a caption. Beside anything else, it is orders."""
        user = incoming.user
        orders, fleets, faults = await contents_of(message, incoming.text, self._uploads, self._services.workers)
        if fleets:
            try:
                answer = await self._services.libraries.edit(user, partial(importing.import_fleets, texts=fleets))
            except InputError as error:
                faults.append(f"Nothing was imported. {explain(error)}")
            else:
                lines = [answer.text, *faults, *([_NOT_ORDERS] if orders else [])]
                await self._mail.answer(incoming, replace(answer, text="\n".join(lines)))
                return
        if not orders:
            await self._mail.answer(incoming, Message("\n".join(faults) or _NOTHING_TO_READ))
            return
        await self._mail.receive(incoming._replace(text="\n".join(orders)))
        if faults:
            await self._services.battles.write_to(user, Message("\n".join(faults)))


def _incoming(message: discord.Message) -> Incoming:
    reply_to = message.reference.message_id if message.reference else None
    text = well_formed(message.content)
    return Incoming(message.id, message.author.id, text, message.created_at.timestamp(), reply_to)
