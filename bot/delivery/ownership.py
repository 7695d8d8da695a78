"""Keeps a bot off another application's database, where it would write to people who have never heard of it."""

from contextlib import suppress

import discord

from bot.storage.application import Traces, application_of, traces_in
from bot.storage.database import Database, StorageError

_MISSING_ACCESS = 50001


async def _left(client: discord.Client, traces: Traces) -> bool | None:
    """Whether this bot left those traces, by the surest test that can tell."""
    assert client.user
    # A DM channel is open to its own bot for good, and to no other.
    shut_out = False
    for channel in traces.dm_channels:
        try:
            await client.http.get_channel(channel)
            return True
        except (discord.Forbidden, discord.NotFound) as error:
            shut_out |= error.code == _MISSING_ACCESS
    if shut_out:
        return False
    for channel, message in traces.posts:
        with suppress(discord.Forbidden, discord.NotFound):
            post = await client.http.get_message(channel, message)
            return int(post["author"]["id"]) == client.user.id
    if not traces.servers:
        return True
    joined = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    return bool(joined & traces.servers) if joined else None


def _refusal(whose: str, application: int | None) -> StorageError:
    return StorageError(
        f"This database {whose}, but the token is for application {application}. Nothing was changed. "
        f"Use the other token or another DATABASE_URL; or, to move it on purpose, run: halfturn move-to {application}"
    )


async def check_ownership(client: discord.Client, database: Database) -> bool:
    """It only reads, and raises for another's. False if the database does not say whose it is and nothing shows it."""
    if owner := await application_of(database):
        if owner != client.application_id:
            raise _refusal(f"belongs to Discord application {owner}", client.application_id)
        return True
    verdict = await _left(client, await traces_in(database))
    if verdict is False:
        raise _refusal("seems to belong to another Discord application", client.application_id)
    return bool(verdict)
