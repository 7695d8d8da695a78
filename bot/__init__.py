"""Halfturn on Discord."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.app import create_bot

__all__ = ["create_bot"]


def __getattr__(name: str) -> Any:
    # On demand, so that the referee, the text and the maps load without discord.py or SQLAlchemy.
    if name == "create_bot":
        from bot.app import create_bot

        return create_bot
    raise AttributeError(name)
