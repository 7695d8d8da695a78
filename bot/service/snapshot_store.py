"""What battles and leagues share: a row with a snapshot, a time to wake, and a revision that backs up its lock."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from bot.storage.database import Database
from bot.storage.schema import STORED_FORMAT
from rules.basics.errors import InputError

COULD_NOT_SAVE = (SQLAlchemyError, OSError)
L = TypeVar("L")

MOST_LISTED = 200
"""Open ones come first, and then the newest. Any other can still be named by its number."""


def could_be_an_id(number: int) -> bool:
    return 0 < number < 2**31


class SnapshotStore(ABC, Generic[L]):
    """`L` is what a list shows of one."""

    table: Table
    blanks: Mapping[str, object]
    """For the columns of its own that may not be null."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @abstractmethod
    def no_such(self, key: int) -> InputError: ...

    @abstractmethod
    async def due(self, now: float) -> list[int]: ...

    @abstractmethod
    async def _listings(self, *conditions: ColumnElement[bool]) -> list[L]: ...

    async def listing(self, key: int) -> L:
        found = await self._listings(self.table.c.id == key) if could_be_an_id(key) else []
        if not found:
            raise self.no_such(key)
        return found[0]

    async def next_due(self, after: float) -> float | None:
        wake_at = self.table.c.wake_at
        return await self._database.value(select(func.min(wake_at)).where(wake_at > after))

    async def new_id(self) -> int:
        """One that has never been used. Its row is written only when its snapshot is whole."""
        table = self.table
        blank = insert(table).values(format=STORED_FORMAT, revision=0, title="", stage="", snapshot=b"", **self.blanks)

        def take(connection: Connection) -> int:
            key: int = connection.execute(blank.returning(table.c.id)).scalar_one()
            connection.execute(delete(table).where(table.c.id == key))
            return key

        return await self._database.write(take)


def write_row(connection: Connection, table: Table, revision: int, columns: Mapping[str, object]) -> None:
    """`revision` is that of the row that the change began from, or 0 for a new one."""
    row = {"format": STORED_FORMAT, "revision": revision + 1, **columns}
    key = row.pop("id")
    unchanged = (table.c.id == key) & (table.c.revision == revision)
    if not revision:
        connection.execute(insert(table).values(id=key, **row))
    elif connection.execute(update(table).where(unchanged), row).rowcount != 1:
        raise RuntimeError(f"row {key} of {table.name} was changed by another process")
