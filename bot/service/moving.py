"""Hands a database to another Discord application, when its operator asks."""

from collections.abc import Iterator

import msgspec
from sqlalchemy import Connection, delete, select

from bot.display.message import Destination, Message
from bot.display.text.sendable import stored
from bot.finding import notices
from bot.matches.actions import lobby
from bot.matches.snapshots import perform
from bot.service.offer_store import notice_entry, read_offer
from bot.service.servers import ABSENT_PREFIX
from bot.storage.application import APPLICATION
from bot.storage.database import Database, execute_all, replacing
from bot.storage.outbox_entries import OutboxEntry, enqueue
from bot.storage.schema import battles, dm_channels, leagues, offers, outbox, people, settings

_TAKEN_OVER = "I have taken over from another bot, and its buttons no longer work."
_IN_BATTLE = "Battle {} goes on as it was, and `/picture` brings new ones."
_IN_LOBBY = "Here is the lobby again."
_IN_LEAGUE = "League {} goes on as it was, and `/league standings` brings new ones."


def _notice(to: Destination, text: str, battle: int | None = None, stage: str | None = None) -> OutboxEntry:
    return OutboxEntry(str(to), stored(Message(f"{_TAKEN_OVER} {text}")), battle, stage)


def _notices(connection: Connection, now: float) -> Iterator[OutboxEntry]:
    under_way = select(battles.c.id, battles.c.stage, battles.c.thread_id).where(battles.c.open)
    seated = select(people.c.user_id).where(people.c.seated)
    for key, stage, thread in connection.execute(under_way).all():
        text = _IN_LOBBY if stage == "lobby" else _IN_BATTLE.format(key)
        if thread:
            yield _notice(Destination("channel", thread), text, key)
        if stage == "lobby":
            snapshot = connection.execute(select(battles.c.snapshot).where(battles.c.id == key)).scalar_one()
            for to, body, slot in perform(snapshot, lobby.show_again, now).mail:
                yield OutboxEntry(str(to), body, key, slot=slot)
        else:
            for player in connection.scalars(seated.where(people.c.battle_id == key)):
                yield _notice(Destination("user", player), text, key, stage)
    for key, channel in connection.execute(select(leagues.c.id, leagues.c.channel_id).where(leagues.c.stage != "over")):
        yield _notice(Destination("channel", channel), _IN_LEAGUE.format(key))
    for offer in map(read_offer, connection.scalars(select(offers.c.body)).all()):
        if offer.stands(now):
            yield notice_entry(offer, notices.notice(offer))


async def move_to(database: Database, application: int, now: float) -> None:
    """DM channels are the old bot's own, and so are its days out of any server."""

    def move(connection: Connection) -> None:
        connection.execute(delete(dm_channels))
        connection.execute(delete(settings).where(settings.c.name.startswith(ABSENT_PREFIX)))
        execute_all(connection, replacing(settings, name=APPLICATION, body=msgspec.json.encode(application)))
        # A mistyped id is put right by moving again, and nobody should be told twice.
        waiting = set(map(tuple, connection.execute(select(outbox.c.destination, outbox.c.body))))
        untold = [one for one in _notices(connection, now) if (one.destination, one.body) not in waiting]
        enqueue(connection, untold, now)

    await database.write(move)
