"""Sorts what came with a DM into fleets, orders and what is neither."""

from typing import NamedTuple

import discord

from bot.commands.base import Uploads
from bot.commands.replies import explain
from bot.delivery.discord_sender import REQUEST_FAILED
from bot.display.text.markup import code
from bot.runtime.workers import Payer, Workers
from bot.shipyard import importing
from rules.basics.errors import InputError
from rules.files.imported import WHAT_TO_SEND

MOST_FILES = 5
_MEDIA = ("image/", "video/", "audio/")
_FLEET_ENDINGS = (".toml", ".json", ".ftdesign", ".ftfleet")
_LONG_PASTE = "message.txt"
"""What Discord turns one into. It may as well hold orders."""


class Contents(NamedTuple):
    orders: list[str]
    fleets: list[str]
    faults: list[str]


async def contents_of(message: discord.Message, text: str, uploads: Uploads, workers: Workers) -> Contents:
    """Pictures are passed over. A file that cannot be read costs the message nothing else."""
    user, found = message.author.id, Contents([], [], [])
    is_fleet = await workers.run(Payer(user), importing.looks_like_a_fleet, text)
    if is_fleet:
        found.fleets.append(importing.pasted(text))
    elif text.strip():
        found.orders.append(text)
    files = [one for one in message.attachments if not (one.content_type or "").startswith(_MEDIA)]
    if len(files) > MOST_FILES:
        found.faults.append(f"None of the files was read. Send at most {MOST_FILES} at a time.")
        return found
    for file in files:
        try:
            body = await uploads.text_of(user, file)
        except InputError as error:
            found.faults.append(_unread(file, explain(error)))
            continue
        except REQUEST_FAILED:
            found.faults.append(_unread(file, "Discord would not hand it over. Send it again."))
            continue
        named_as_a_fleet = file.filename.lower().endswith(_FLEET_ENDINGS)
        if named_as_a_fleet or await workers.run(Payer(user), importing.looks_like_a_fleet, body):
            found.fleets.append(body)
        elif file.filename == _LONG_PASTE:
            found.orders.append(body)
        else:
            found.faults.append(_unread(file, f"It is not a fleet file. {WHAT_TO_SEND}"))
    return found


def _unread(file: discord.Attachment, why: str) -> str:
    return f"{code(file.filename)} was not read. {why}"
