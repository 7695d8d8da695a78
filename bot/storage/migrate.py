"""Brings a database to a schema revision. Alembic is large, so it is loaded only to migrate."""

from importlib.resources import files

from sqlalchemy import Connection, inspect, text

from bot.storage.database import Database, StorageError


def revisions() -> list[str]:
    """Those that this version knows, newest first. Each script's name begins with its own."""
    names = [script.name for script in files("migrations").joinpath("versions").iterdir()]
    return sorted((name.removesuffix(".py").partition("_")[0] for name in names if name.endswith(".py")), reverse=True)


def _stamped(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


async def revision_of(database: Database) -> str | None:
    """None for a new database. One from a newer version is refused before anything touches it."""
    if database.file and not database.file.exists():
        return None
    revision = await database.read(_stamped)
    if revision and revision not in revisions():
        newer = f"The database is from a newer Halfturn (schema {revision}), and is untouched."
        raise StorageError(f"{newer} Upgrade Halfturn.")
    return revision


async def upgrade(database: Database, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    def run(connection: Connection) -> None:
        config = Config()
        config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
        config.attributes["connection"] = connection
        command.upgrade(config, revision)

    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        # It holds every seed and order.
        database.file.touch(mode=0o600)
        await database.read(lambda connection: connection.exec_driver_sql("PRAGMA journal_mode=WAL").all())
    await database.write(run)
