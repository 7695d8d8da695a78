"""A request that Discord fails is no fault of ours, so it is a warning of one line, never an error."""

import logging
from http import HTTPStatus

import aiohttp
import discord

log = logging.getLogger(__name__)

LOST = "Discord did not answer me, so **that did not count**. Please try again."


def is_lost(error: BaseException | None) -> bool:
    """A request that Discord finds malformed is our fault."""
    if isinstance(error, discord.HTTPException):
        return error.status != HTTPStatus.BAD_REQUEST
    return isinstance(error, aiohttp.ClientError)


def note_lost(error: BaseException | None) -> None:
    status = f", HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else ""
    log.warning("A request to Discord failed (%s%s)", type(error).__name__, status)


def _unless_lost(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if is_lost(error):
        note_lost(error)
    return not is_lost(error)


def expect_lost_suggestions() -> None:
    """discord.py sends an autocomplete's choices itself, and logs an error if they are late or lost."""
    logging.getLogger("discord.app_commands.tree").addFilter(_unless_lost)
