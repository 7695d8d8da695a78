"""Orders as they arrive, before they count."""

import secrets
from typing import NamedTuple

from bot.matches.model.meeting import Stage


class Typing(NamedTuple):
    """Discord's word that someone is writing a DM. It repeats every 8 to 10 seconds, and may not come at all."""

    after_message: int
    """The last that the bot had sent. Ids tell what came first where two clocks cannot."""
    at: float


class Incoming(NamedTuple):
    """A DM."""

    id: int
    user: int
    text: str
    written_at: float
    reply_to: int | None = None
    typing: tuple[Typing, ...] = ()
    """All since its writer's last."""


class Shown(NamedTuple):
    """The first message of a window that reached a player."""

    stage: Stage
    message_id: int
    at: float


class HeldOrders(NamedTuple):
    """Orders that count only once their writer confirms them."""

    token: str
    user: int
    text: str

    @classmethod
    def of(cls, user: int, text: str) -> "HeldOrders":
        return cls(secrets.token_hex(6), user, text.replace("\0", ""))
