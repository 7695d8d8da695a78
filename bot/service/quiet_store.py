"""Loads and saves players' quiet hours and days away."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import Select, delete, select

from bot.matches.model.quiet import NO_QUIET_TIMES, QuietTimes
from bot.storage.database import Database, replacing
from bot.storage.schema import STORED_FORMAT, league_people, people, quiet_times


class QuietStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _of(self, users: list[int] | Select[tuple[int]]) -> dict[int, QuietTimes]:
        rows = await self._database.rows(select(quiet_times).where(quiet_times.c.user_id.in_(users)))
        return {row.user_id: msgspec.json.decode(row.body, type=QuietTimes) for row in rows}

    async def of(self, user: int) -> QuietTimes:
        return (await self._of([user])).get(user, NO_QUIET_TIMES)

    async def of_each(self, users: Iterable[int]) -> dict[int, QuietTimes]:
        wanted = list(users)
        return await self._of(wanted) if wanted else {}

    async def in_battle(self, battle_id: int) -> dict[int, QuietTimes]:
        return await self._of(select(people.c.user_id).where(people.c.battle_id == battle_id))

    async def in_league(self, league_id: int) -> dict[int, QuietTimes]:
        return await self._of(select(league_people.c.user_id).where(league_people.c.league_id == league_id))

    async def save(self, user: int, times: QuietTimes) -> None:
        if times == NO_QUIET_TIMES:
            await self._database.run(delete(quiet_times).where(quiet_times.c.user_id == user))
        else:
            body = msgspec.json.encode(times)
            await self._database.run(*replacing(quiet_times, user_id=user, format=STORED_FORMAT, body=body))
