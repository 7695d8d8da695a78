"""Copies of the database. A backup is always a SQLite file, whatever it was taken from."""

import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import MetaData, func, insert, select, text

from bot.storage.database import Database, StorageError
from bot.storage.migrate import revision_of, revisions, upgrade
from bot.storage.schema import STORED_FORMAT, battles, leagues, libraries, offers, quiet_times, server_libraries
from bot.storage.scrubbing import rebuild

log = logging.getLogger(__name__)

_BATCH = 200


async def copy_database(source: Database, target: Database) -> None:
    """One consistent moment of `source`, into a target that holds nothing yet."""
    revision = await revision_of(source)
    if not revision:
        raise StorageError("There is no Halfturn database to copy from.")
    if await revision_of(target):
        raise StorageError("The target already holds a Halfturn database. Move it away, or name a new one.")
    await upgrade(target, revision)
    await target.call(lambda: _copy_rows(source, target))


def _copy_rows(source: Database, target: Database) -> None:
    tables = MetaData()
    with source.engine.connect() as reader, target.transaction() as writer:
        if source.is_sqlite:
            reader.exec_driver_sql("BEGIN")
        else:
            reader.execution_options(isolation_level="REPEATABLE READ")
        tables.reflect(writer)
        for table in tables.sorted_tables:
            if table.name != "alembic_version":
                rows = reader.execute(select(table).execution_options(yield_per=_BATCH))
                for batch in rows.mappings().partitions():
                    writer.execute(insert(table), [dict(row) for row in batch])
        if not target.is_sqlite:
            for name in (table.name for table in tables.sorted_tables if "id" in table.c):
                writer.execute(text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}"))


async def back_up(database: Database, path: Path) -> None:
    """The file appears only once it is whole."""
    if path.exists():  # noqa: ASYNC240
        raise StorageError(f"{path} already exists; name a new file.")
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    async with Database(f"sqlite:///{partial}") as target:
        await copy_database(database, target)
    partial.rename(path)


async def restore_into(database: Database, path: Path) -> None:
    """Through a private copy, since SQLite writes beside any file that it opens and a backup's folder may forbid it."""
    with TemporaryDirectory() as folder:
        copy, log_beside = Path(folder, "backup.db"), path.with_name(f"{path.name}-wal")
        shutil.copyfile(path, copy)
        if log_beside.exists():
            shutil.copyfile(log_beside, f"{copy}-wal")
        async with Database(f"sqlite:///{copy}") as source:
            await copy_database(source, database)


async def make_current(database: Database, now: float) -> None:
    """Migrates the database, after taking a copy of it if it holds anything."""
    revision, latest = await revision_of(database), revisions()[0]
    if revision and revision != latest:
        folder = database.file.parent if database.file else Path("data")
        copy = folder / f"before-{latest}-{int(now)}.db"
        await back_up(database, copy)
        log.info("Copied the database to %s before migrating it", copy)
        # Its free pages may hold rows that were deleted without being overwritten.
        await rebuild(database)
    if revision != latest:
        await upgrade(database, latest)
    for table in (battles, leagues, libraries, server_libraries, quiet_times, offers):
        if (await database.value(select(func.max(table.c.format))) or 0) > STORED_FORMAT:
            raise StorageError("The database is from a newer Halfturn, and is untouched. Upgrade Halfturn.")
