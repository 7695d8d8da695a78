"""Offers as rows. Each is written in one transaction with what is said of it."""

from dataclasses import dataclass, field

import msgspec
from sqlalchemy import ColumnElement, Connection, Executable, delete, func, select

from bot.display.message import Destination, Message
from bot.display.text.sendable import stored
from bot.finding.offer import Offer
from bot.storage.database import Database, execute_all, replacing
from bot.storage.outbox_entries import OutboxEntry, enqueue
from bot.storage.schema import STORED_FORMAT, offers

_LARGEST_ID = 2**63 - 1


def read_offer(body: bytes) -> Offer:
    return msgspec.json.decode(body, type=Offer)


def notice_entry(offer: Offer, notice: Message) -> OutboxEntry:
    """It edits the offer's last."""
    return OutboxEntry(str(Destination("channel", offer.channel)), stored(notice), slot=f"offer:{offer.id}")


@dataclass
class OfferChange:
    statements: list[Executable] = field(default_factory=list)
    mail: list[OutboxEntry] = field(default_factory=list)
    kept: list[Offer] = field(default_factory=list)

    def keep(self, offer: Offer, notice: Message | None = None) -> None:
        self.kept.append(offer)
        self.statements += replacing(
            offers,
            offer_id=offer.id,
            format=STORED_FORMAT,
            guild_id=offer.guild,
            user_id=offer.user,
            taker_id=offer.taking.user if offer.taking else None,
            wake_at=offer.wake_at,
            body=msgspec.json.encode(offer),
        )
        self._show(offer, notice)

    def end(self, offer: Offer, notice: Message | None) -> None:
        self.statements.append(delete(offers).where(offers.c.offer_id == offer.id))
        self._show(offer, notice)

    def tell(self, user: int, message: Message) -> None:
        self.mail.append(OutboxEntry(str(Destination("user", user)), stored(message)))

    def _show(self, offer: Offer, notice: Message | None) -> None:
        if notice:
            self.mail.append(notice_entry(offer, notice))

    def write(self, connection: Connection, now: float) -> None:
        execute_all(connection, self.statements)
        enqueue(connection, self.mail, now)


class OfferStore:
    table = offers

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _offers(self, condition: ColumnElement[bool]) -> list[Offer]:
        query = select(offers.c.body).where(condition).order_by(offers.c.offer_id)
        return list(map(read_offer, await self._database.column(query)))

    async def load(self, key: int) -> Offer | None:
        found = await self._offers(offers.c.offer_id == key) if 0 < key <= _LARGEST_ID else []
        return found[0] if found else None

    async def in_guild(self, guild: int) -> list[Offer]:
        return await self._offers(offers.c.guild_id == guild)

    async def all_that_name(self, user: int) -> list[Offer]:
        return await self._offers((offers.c.user_id == user) | (offers.c.taker_id == user))

    async def due(self, now: float) -> list[int]:
        return await self._database.column(select(offers.c.offer_id).where(offers.c.wake_at <= now))

    async def next_due(self, after: float) -> float | None:
        return await self._database.value(select(func.min(offers.c.wake_at)).where(offers.c.wake_at > after))
