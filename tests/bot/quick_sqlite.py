"""Takes out of SQLite what a test of the game pays for and does not look at. `.ci/run` leaves it all in."""

import aiosqlite
from sqlalchemy.util import LRUCache

from bot.storage import database


class SharedStatements(LRUCache):
    """SQLAlchemy begins each key with the engine's own dialect, so every test would compile each statement again."""

    def get(self, key, default=None):
        return super().get(key[1:], default)

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


STATEMENTS = SharedStatements(2000)


async def in_this_thread(_connection, function, *arguments, **options):
    return function(*arguments, **options)


def quicken(monkeypatch):
    create_engine, prepare = database.create_engine, database._prepare_sqlite

    def sharing_statements(url, **options):
        if url.get_backend_name() == "sqlite":
            options["execution_options"] = {"compiled_cache": STATEMENTS}
        return create_engine(url, **options)

    def without_waiting_for_the_disk(connection, record):
        prepare(connection, record)
        connection.cursor().execute("PRAGMA synchronous=OFF")

    monkeypatch.setattr(aiosqlite.Connection, "_execute", in_this_thread)
    monkeypatch.setattr(database, "create_engine", sharing_statements)
    monkeypatch.setattr(database, "_prepare_sqlite", without_waiting_for_the_disk)
