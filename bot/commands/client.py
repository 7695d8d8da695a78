"""What a command can reach from its interaction."""

import discord
from discord.ext import commands

from bot.delivery.recent_interactions import RecentInteractions
from bot.runtime.refusal import Refused
from bot.runtime.tasks import RateLimit
from bot.service.wiring import Services
from rules.files.document import MAX_BYTES, decode

UPLOAD_BURST, UPLOAD_INTERVAL = 30, 120


class Client(commands.AutoShardedBot):
    services: Services
    uploads: RateLimit
    recent_interactions: RecentInteractions

    async def read_upload(self, user: int, attachment: discord.Attachment) -> str:
        if attachment.size > MAX_BYTES:
            raise Refused(f"That file is larger than {MAX_BYTES // 1_000_000} MB.")
        if not self.uploads.take(user):
            raise Refused("That is too many files at once. Wait a few minutes.")
        return decode(await attachment.read())


Interaction = discord.Interaction[Client]
