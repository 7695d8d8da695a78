import time

import discord

from bot.delivery.discord_sender import PERMISSIONS
from bot.runtime.settings import read_settings
from bot.service.moving import move_to
from bot.storage.application import application_of
from bot.storage.backup import make_current
from bot.storage.database import Database, StorageError
from bot.storage.migrate import revision_of
from bot.storage.sole_process import sole_process


async def move(application: int) -> None:
    async with Database(read_settings().database_url) as database:
        if not await revision_of(database):
            raise StorageError("There is no Halfturn database to move. Check DATABASE_URL.")
        async with sole_process(database):
            if await application_of(database) == application:
                print(f"The database already belongs to application {application}.")
                return
            await make_current(database, time.time())
            await move_to(database, application, time.time())
    print(f"The database now belongs to application {application}.")
    print("Before you start its bot, invite it to each server, or it cannot reach the battles there:")
    print(discord.utils.oauth_url(application, permissions=PERMISSIONS))
