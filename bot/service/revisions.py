"""Rows that hold a snapshot, and a revision that backs up their lock."""

from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select, update

from bot.storage.database import Database
from bot.storage.schema import STORED_FORMAT


def could_be_an_id(number: int) -> bool:
    return 0 < number < 2**31


async def unused_id(database: Database, table: Table, **blanks: Any) -> int:
    """One that has never been used. Its row is written only when its snapshot is whole."""
    blank = insert(table).values(format=STORED_FORMAT, revision=0, title="", stage="", snapshot=b"", **blanks)

    def take(connection: Connection) -> int:
        key: int = connection.execute(blank.returning(table.c.id)).scalar_one()
        connection.execute(delete(table).where(table.c.id == key))
        return key

    return await database.write(take)


def write_row(connection: Connection, table: Table, key: int, revision: int, columns: dict[str, Any]) -> None:
    """`revision` is that of the row that the change began from, or 0 for a new one."""
    columns = {"format": STORED_FORMAT, "revision": revision + 1, **columns}
    unchanged = (table.c.id == key) & (table.c.revision == revision)
    if not revision:
        connection.execute(insert(table).values(id=key, **columns))
    elif connection.execute(update(table).where(unchanged), columns).rowcount != 1:
        raise RuntimeError(f"row {key} of {table.name} was changed by another process")


async def next_waking(database: Database, table: Table, after: float) -> float | None:
    due: float | None = await database.value(select(func.min(table.c.wake_at)).where(table.c.wake_at > after))
    return due
