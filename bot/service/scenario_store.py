"""The scenarios that a server keeps."""

from sqlalchemy import delete, insert, select, update

from bot.matches.typed_terms import SavedText
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks
from bot.setup import saving
from bot.setup.form import SavedListing
from bot.setup.saving import ScenarioFile
from bot.storage.database import Database
from bot.storage.schema import server_scenarios
from rules.basics.text import fold

_SAVED = server_scenarios.c


class ScenarioStore:
    def __init__(self, database: Database) -> None:
        self._database, self._servers = database, Locks()

    async def listings(self, guild: int) -> list[SavedListing]:
        query = select(_SAVED.id, _SAVED.name, _SAVED.about, _SAVED.user_id).where(_SAVED.guild_id == guild)
        return sorted((SavedListing(*row) for row in await self._database.rows(query)), key=lambda one: fold(one.name))

    async def listing(self, guild: int, key: int) -> SavedListing:
        found = next((one for one in await self.listings(guild) if one.id == key), None)
        if not found:
            raise Refused("That scenario has been deleted.")
        return found

    async def text(self, guild: int, key: int, user: int) -> SavedText | None:
        """Its secrets are open only to whoever saved it."""
        rows = await self._database.rows(select(server_scenarios).where(_SAVED.guild_id == guild, _SAVED.id == key))
        if not rows:
            return None
        if not rows[0].secret:
            return SavedText(rows[0].text, "open")
        return SavedText(rows[0].text, "author" if rows[0].user_id == user else "sealed")

    async def add(self, guild: int, file: ScenarioFile, user: int, manager: bool) -> SavedListing | None:
        """Never overwrites: it gives the one that already has the name, which the user may replace."""
        async with self._servers(guild):
            listings = await self.listings(guild)
            if taken := next((one for one in listings if fold(one.name) == fold(file.name)), None):
                saving.require_may_change(taken, user, manager)
                return taken
            saving.require_room(listings, user, manager)
            await self._database.run(insert(server_scenarios).values(guild_id=guild, user_id=user, **file._asdict()))
        return None

    async def replace(self, guild: int, key: int, file: ScenarioFile, user: int, manager: bool) -> None:
        async with self._servers(guild):
            saving.require_may_change(await self.listing(guild, key), user, manager)
            await self._database.run(
                update(server_scenarios).where(_SAVED.id == key).values(user_id=user, **file._asdict())
            )

    async def delete(self, guild: int, key: int, user: int, manager: bool) -> SavedListing:
        async with self._servers(guild):
            listing = await self.listing(guild, key)
            saving.require_may_change(listing, user, manager)
            await self._database.run(delete(server_scenarios).where(_SAVED.id == key))
        return listing
