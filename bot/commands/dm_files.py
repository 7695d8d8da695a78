"""Sorts what came with a DM into orders, fleets, scenarios and what is none of those."""

import re
from typing import NamedTuple

import discord

from bot.commands.client import Client
from bot.commands.replies import explain
from bot.delivery.discord_sender import REQUEST_FAILED
from bot.display.text.markup import code
from bot.display.text.reasons.files import HOW_TO_USE, WHAT_TO_SEND
from bot.runtime.workers import Payer
from bot.shipyard import pasting
from rules.basics.errors import InputError

MOST_FILES = 5
_MEDIA = ("image/", "video/", "audio/")
_FLEET_ENDINGS = (".toml", ".json", ".ftdesign", ".ftfleet")
_LONG_PASTE = "message.txt"
"""What Discord turns one into. It may as well hold orders."""
_RECORD_NAME = re.compile(r"halfturn-\d+\.json(?:\.gz)?")
"""A record is often too large to open."""


class Contents(NamedTuple):
    orders: list[str]
    fleets: list[str]
    scenarios: list[str]
    unused: list[str]
    """What to do with each battle file or record."""
    faults: list[str]

    def add(self, kind: pasting.Kind, text: str) -> None:
        if kind == "fleet":
            self.fleets.append(text)
        elif kind == "scenario":
            self.scenarios.append(text)
        else:
            self.unused.append(f"That is a {kind}. {HOW_TO_USE[kind]}")


def attachments_of(message: discord.Message) -> list[discord.Attachment]:
    return [*message.attachments, *(file for forwarded in message.message_snapshots for file in forwarded.attachments)]


async def contents_of(message: discord.Message, text: str, client: Client) -> Contents:
    """Pictures are passed over. A file that cannot be read costs the message nothing else."""
    user, workers = message.author.id, client.services.workers
    found = Contents([], [], [], [], [])
    if paste := await workers.run(Payer(user), pasting.recognise, text):
        found.add(paste.kind, paste.text)
        text = paste.beside
    if text.strip():
        found.orders.append(text)
    files = [one for one in attachments_of(message) if not (one.content_type or "").startswith(_MEDIA)]
    if len(files) > MOST_FILES:
        found.faults.append(f"None of the files was read. Send at most {MOST_FILES} at a time.")
        return found
    for file in files:
        if _RECORD_NAME.fullmatch(file.filename):
            found.add("record", "")
            continue
        try:
            body = await client.read_upload(user, file)
        except InputError as error:
            found.faults.append(_unread(file, explain(error)))
            continue
        except REQUEST_FAILED:
            found.faults.append(_unread(file, "Discord would not hand it over. Send it again."))
            continue
        if paste := await workers.run(Payer(user), pasting.recognise, body):
            found.add(paste.kind, paste.text if file.filename == _LONG_PASTE else body)
        elif file.filename.lower().endswith(_FLEET_ENDINGS):
            found.fleets.append(body)
        elif file.filename == _LONG_PASTE:
            found.orders.append(body)
        else:
            found.faults.append(_unread(file, f"It is not a fleet file. {WHAT_TO_SEND}"))
    return found


def _unread(file: discord.Attachment, why: str) -> str:
    return f"{code(file.filename)} was not read. {why}"
