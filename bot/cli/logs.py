"""Logs that hold no token, seed or order."""

import logging
import traceback
from typing import Any

import discord
from sqlalchemy.exc import OperationalError


class DiscreetFormatter(logging.Formatter):
    """An exception's message may quote anything that was in hand, so only its place and type are logged."""

    def formatException(self, ei: Any) -> str:
        error = ei[1]
        lines = [*traceback.format_tb(error.__traceback__), *getattr(error, "worker_frames", ()), type(error).__name__]
        if isinstance(error, discord.HTTPException):
            lines.append(f": HTTP {error.status}, code {error.code}")
        elif isinstance(error, OperationalError | OSError):
            lines.append(f": {getattr(error, 'orig', None) or getattr(error, 'strerror', '')}")
        return "".join(lines)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Never DEBUG: at that level the libraries log whole payloads and SQL parameters.
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("alembic.runtime.plugins").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
