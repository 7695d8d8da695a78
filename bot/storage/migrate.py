"""Brings a database to a schema revision."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.storage.database import Database, StorageError


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Those that this version knows, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


async def revision_of(database: Database) -> str | None:
    """None for a new database. One from a newer version is refused before anything touches it."""
    if database.file and not database.file.exists():
        return None
    revision = await database.read(lambda connection: MigrationContext.configure(connection).get_current_revision())
    if revision and revision not in revisions():
        raise StorageError(
            f"The database is from a newer Halfturn (schema {revision}), and is untouched. Upgrade Halfturn."
        )
    return revision


async def upgrade(database: Database, revision: str) -> None:
    def run(connection: Connection) -> None:
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, revision)

    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        # It holds every seed and order.
        database.file.touch(mode=0o600)
        await database.read(lambda connection: connection.exec_driver_sql("PRAGMA journal_mode=WAL").all())
    await database.write(run)
