"""What a server's managers have set."""

import msgspec

from bot.matches.model.match import DAY
from bot.storage.database import Database


class ServerSettings(msgspec.Struct):
    channels: list[int] = []
    """Where battles may start; anywhere, if none is listed."""
    deadline: int | None = DAY
    channel_reports: bool = False


async def settings_of(database: Database, guild: int) -> ServerSettings:
    return await database.setting(f"server/{guild}", ServerSettings) or ServerSettings()


async def save_settings(database: Database, guild: int, settings: ServerSettings) -> None:
    await database.set_setting(f"server/{guild}", settings)
