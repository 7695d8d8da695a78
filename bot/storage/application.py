"""Which Discord application a database belongs to. It is read before any migration, so from any schema."""

from typing import NamedTuple

from sqlalchemy import Connection, inspect, select

from bot.display.message import read_destination
from bot.storage.database import Database
from bot.storage.migrate import revision_of
from bot.storage.schema import battles, dm_channels, leagues, sent, server_libraries, server_scenarios, settings

APPLICATION = "application"
SERVER_PREFIX = "server/"
"""And the server's id, for the name of its settings."""
_SAMPLE = 5


class Traces(NamedTuple):
    """What the bot that used a database left in Discord."""

    dm_channels: list[int]
    posts: list[tuple[int, int]]
    """Each with its channel first."""
    servers: set[int]


async def application_of(database: Database) -> int | None:
    return await database.setting(APPLICATION, int) if await revision_of(database) else None


def servers_with_settings(connection: Connection) -> set[int]:
    names = connection.scalars(select(settings.c.name).where(settings.c.name.startswith(SERVER_PREFIX)))
    return {int(name.removeprefix(SERVER_PREFIX)) for name in names}


def _traces(connection: Connection) -> Traces:
    tables = inspect(connection).get_table_names()
    servers = servers_with_settings(connection)
    for table in (battles, leagues, server_libraries, server_scenarios):
        if table.name in tables:
            servers.update(connection.scalars(select(table.c.guild_id).where(table.c.guild_id > 0).distinct()))
    posted = select(sent.c.destination, sent.c.message_id).where(sent.c.destination.startswith("channel:"))
    latest = connection.execute(posted.order_by(sent.c.message_id.desc()).limit(_SAMPLE))
    posts = [(read_destination(destination).id, message) for destination, message in latest]
    oldest = select(dm_channels.c.channel_id).order_by(dm_channels.c.channel_id).limit(_SAMPLE)
    return Traces(list(connection.scalars(oldest)) if dm_channels.name in tables else [], posts, servers)


async def traces_in(database: Database) -> Traces:
    return await database.read(_traces) if await revision_of(database) else Traces([], [], set())
