"""Connections to SQLite or PostgreSQL, and the one way to write."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from sqlalchemy import Executable, Select, Table, delete, event, insert, select
from sqlalchemy.engine import URL, Connection, Row, create_engine, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.util import greenlet_spawn

from bot.runtime.settings import USUAL_CONNECTIONS
from bot.storage.schema import settings

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}
_CONNECT_TIMEOUT = 60


class StorageError(Exception):
    """The database cannot be used. The message tells the operator what to do."""


def _asyncpg_arguments(url: URL) -> dict[str, Any]:
    """asyncpg reads libpq's options itself, all but these two, and sends the server those that it does not know."""
    seconds = int(str(url.query.get("connect_timeout", _CONNECT_TIMEOUT)))
    arguments: dict[str, Any] = {"timeout": seconds if seconds > 0 else None}
    if url.query.get("channel_binding") == "require":
        # asyncpg cannot bind the channel. A checked certificate keeps out the same impostor.
        if "sslrootcert" in url.query:
            url = url.update_query_dict({"sslmode": "verify-full"})
        else:
            arguments["ssl"] = True
    url = url.set(drivername="postgresql").difference_update_query(["connect_timeout", "channel_binding"])
    return arguments | {"dsn": url.render_as_string(hide_password=False)}


def _read_url(text: str) -> tuple[URL, dict[str, Any]]:
    """What SQLAlchemy is given, and what its driver is."""
    try:
        url = make_url(text)
        driver = _DRIVERS[url.get_backend_name()]
        if url.get_backend_name() == "sqlite":
            return url.set(drivername=driver), {}
        return URL.create(driver), _asyncpg_arguments(url)
    except (ArgumentError, KeyError, ValueError):
        raise StorageError("DATABASE_URL must look like sqlite:///data/halfturn.db or postgresql://...") from None


def _prepare_sqlite(connection: Any, _: object) -> None:
    # The driver's own BEGIN is deferred, and fails under contention; `transaction` issues its own.
    connection.isolation_level = None
    connection.cursor().execute("PRAGMA synchronous=FULL")
    connection.cursor().execute("PRAGMA secure_delete=ON")


def execute_all(connection: Connection, statements: Iterable[Executable]) -> None:
    for statement in statements:
        connection.execute(statement)


def as_json(row: AnyRow) -> dict[str, object]:
    """Its columns' names are a subclass of `str`, which msgspec will not take as keys."""
    return {str(name): value for name, value in row._asdict().items()}


def replacing(table: Table, **row: object) -> list[Executable]:
    """Writes the row, whether or not there is one with its key."""
    same_key = [column == row[column.name] for column in table.primary_key]
    return [delete(table).where(*same_key), insert(table).values(row)]


def _within(opening: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]) -> T:
    with opening() as connection:
        return work(connection)


class Database:
    """Work on a connection is a plain function, which SQLAlchemy runs over the asynchronous driver."""

    def __init__(self, url: str, connections: int = USUAL_CONNECTIONS) -> None:
        """`connections` is the most that it opens to PostgreSQL. A job uses one, and waits its turn for it."""
        self.url, arguments = _read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite and self.url.database in (None, "", ":memory:"):
            raise StorageError("DATABASE_URL must name a file: a database in memory would lose every battle")
        self.file = Path(self.url.database or "") if self.is_sqlite else None
        pool = {} if self.is_sqlite else {"pool_size": connections, "max_overflow": 0, "pool_pre_ping": True}
        try:
            # Not create_async_engine, which only wraps this one, and loads the whole ORM.
            # hide_parameters keeps seeds and orders out of error messages.
            self.engine = create_engine(self.url, connect_args=arguments, hide_parameters=True, **pool)
        except ImportError:
            raise StorageError('PostgreSQL needs its driver: pip install ".[postgres]"') from None
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
        self._one_writer = asyncio.Lock() if self.is_sqlite else nullcontext()

    async def call(self, job: Callable[[], T], writes: bool = True) -> T:
        """Only such a job may use `engine` or `transaction`."""
        async with self._one_writer if writes else nullcontext():
            return await greenlet_spawn(job)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    async def write(self, work: Callable[[Connection], T]) -> T:
        """One transaction."""
        return await self.call(lambda: _within(self.transaction, work))

    async def read(self, work: Callable[[Connection], T], between_writes: bool = False) -> T:
        """`between_writes` is for what SQLite does only outside a transaction."""
        return await self.call(lambda: _within(self.engine.connect, work), writes=between_writes)

    async def run(self, *statements: Executable) -> None:
        await self.write(lambda connection: execute_all(connection, statements))

    async def rows(self, query: Executable, **bound: object) -> list[AnyRow]:
        """A query that every order runs is built once, with `bindparam` for what is `bound` here."""
        return await self.read(lambda connection: list(connection.execute(query, bound)))

    async def column(self, query: Select[T], **bound: object) -> list[T]:
        return await self.read(lambda connection: list(connection.scalars(query, bound)))

    async def value(self, query: Select[T], **bound: object) -> T | None:
        return next(iter(await self.column(query, **bound)), None)

    async def setting(self, name: str, kind: type[T]) -> T | None:
        body = await self.value(select(settings.c.body).where(settings.c.name == name))
        return None if body is None else msgspec.json.decode(body, type=kind)

    async def set_setting(self, name: str, value: object) -> None:
        await self.run(*replacing(settings, name=name, body=msgspec.json.encode(value)))

    async def drop_setting(self, name: str) -> None:
        await self.run(delete(settings).where(settings.c.name == name))

    async def close(self) -> None:
        await self.call(self.engine.dispose)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
