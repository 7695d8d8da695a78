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


def server_lacks_the_bot(interaction: Interaction) -> bool:
    """Someone who has installed the bot for themselves is offered its commands in every server."""
    is_personal = interaction.is_user_integration() and not interaction.is_guild_integration()
    return is_personal and interaction.guild_id is not None and not interaction.client.get_guild(interaction.guild_id)
