"""Many battles at once, by copying the rows of a few."""

from collections.abc import Iterable
from functools import partial

from sqlalchemy import Connection, func, insert, select

from benchmarks.stage import ids_of
from bot.matches.stored import read_match, write_match
from bot.storage.database import Database
from bot.storage.schema import battles, journal, people

ORIGINALS = 10**15
"""An original's number starts here, so that its ids can be found in its snapshot by their digits."""


def _copy(original: int, numbers: Iterable[int], connection: Connection) -> list[int]:
    row = connection.execute(select(battles).where(battles.c.id == original)).one()._asdict()
    history = [one._asdict() for one in connection.execute(select(journal).where(journal.c.battle_id == original))]
    old_ids, keys = (row["channel_id"], row["thread_id"]), []
    for key, number in enumerate(numbers, connection.execute(select(func.max(battles.c.id))).scalar_one() + 1):
        snapshot, ids = row["snapshot"], ids_of(number)
        for old, new in zip(old_ids, ids, strict=True):
            snapshot = snapshot.replace(b"%d" % old, b"%d" % new)
        match = read_match(snapshot)
        match.id = key
        own = {"id": key, "channel_id": ids[0], "thread_id": ids[1], "snapshot": write_match(match)}
        connection.execute(insert(battles), row | own)
        connection.execute(insert(people), [{"battle_id": key, "user_id": user, "seated": True} for user in ids])
        if history:
            connection.execute(insert(journal), [entry | {"id": None, "battle_id": key} for entry in history])
        keys.append(key)
    return keys


async def copies_of(database: Database, original: int, numbers: Iterable[int]) -> list[int]:
    """One for each number, with players and a thread of its own."""
    return await database.write(partial(_copy, original, numbers))
