"""Orders as they arrive, before they count."""

import secrets
from typing import NamedTuple


class Incoming(NamedTuple):
    """A DM."""

    id: int
    user: int
    text: str
    written_at: float
    reply_to: int | None = None


class HeldOrders(NamedTuple):
    """Orders that count only once their writer confirms them."""

    token: str
    user: int
    text: str

    @classmethod
    def of(cls, user: int, text: str) -> "HeldOrders":
        return cls(secrets.token_hex(6), user, text.replace("\0", ""))
