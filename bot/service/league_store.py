from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from bot.display.message import Destination, read_destination
from bot.leagues.snapshots import LeagueCommit, StoredLeague
from bot.leagues.views import LeagueListing
from bot.runtime.refusal import Refused
from bot.service.match_store import write_match
from bot.service.quiet_store import QuietStore
from bot.service.snapshot_store import MOST_LISTED, SnapshotStore, could_be_an_id, write_row
from bot.storage.database import Database
from bot.storage.outbox_entries import OutboxEntry, enqueue
from bot.storage.schema import league_people, league_reports, leagues, outbox
from rules.basics.errors import InputError

STANDINGS_SLOT = "league:"
"""And the league's id."""


async def is_league_open(database: Database, league_id: int | None) -> bool:
    stage = select(leagues.c.stage).where(leagues.c.id == league_id)
    return league_id is not None and await database.value(stage) != "over"


class LeagueStore(SnapshotStore[LeagueListing]):
    table, blanks = leagues, {"guild_id": 0, "channel_id": 0}

    def no_such(self, key: int) -> InputError:
        return Refused(f"There is no league {key} that you can see.")

    async def load(self, league_id: int) -> StoredLeague:
        """In one query, so that a report is never both in the snapshot and beside it, or in neither."""
        query = (
            select(leagues.c.snapshot, leagues.c.revision, leagues.c.down_since, league_reports.c.body)
            .outerjoin(league_reports, league_reports.c.league_id == leagues.c.id)
            .where(leagues.c.id == league_id)
            .order_by(league_reports.c.battle_id)
        )
        rows = await self._database.rows(query) if could_be_an_id(league_id) else []
        if not rows:
            raise self.no_such(league_id)
        reports = [row.body for row in rows if row.body]
        quiet = await QuietStore(self._database).in_league(league_id)
        return StoredLeague(rows[0].snapshot, rows[0].revision, reports, rows[0].down_since, quiet)

    async def save(self, commit: LeagueCommit, revision: int, now: float) -> list[Destination]:
        """In one transaction, with any battle that it opens. Gives those who have been written to."""
        key, channel = commit.listing.id, commit.listing.channel_id
        columns = commit.listing._asdict() | {"guild_id": commit.guild, "down_since": None}
        columns |= {"wake_at": commit.wake_at, "snapshot": commit.snapshot}
        post, slot = Destination("channel", channel), f"{STANDINGS_SLOT}{key}"
        entries = [OutboxEntry(str(post), commit.standings, slot=slot)] if commit.standings else []
        entries += [OutboxEntry(str(to), body) for to, body in commit.mail]
        people = [{"league_id": key, "user_id": user, "involved": still} for user, still in commit.people.items()]

        def write(connection: Connection) -> None:
            write_row(connection, leagues, revision, columns)
            connection.execute(delete(league_reports).where(league_reports.c.battle_id.in_(commit.counted)))
            connection.execute(delete(league_people).where(league_people.c.league_id == key))
            if people:
                connection.execute(insert(league_people), people)
            if commit.standings:
                # One that has not gone yet is out of date, and may hold a name that has since been erased.
                connection.execute(delete(outbox).where(outbox.c.destination == str(post), outbox.c.slot == slot))
            enqueue(connection, entries, now)
            if commit.opened:
                write_match(connection, [commit.opened], 0, now)

        await self._database.write(write)
        return [read_destination(entry.destination) for entry in entries]

    async def _listings(self, *conditions: ColumnElement[bool], limit: int | None = MOST_LISTED) -> list[LeagueListing]:
        query = select(*(leagues.c[name] for name in LeagueListing._fields)).where(*conditions)
        rows = await self._database.rows(query.order_by(leagues.c.stage == "over", leagues.c.id.desc()).limit(limit))
        return [LeagueListing(*row) for row in rows]

    async def all_that_name(self, user: int) -> list[LeagueListing]:
        theirs = select(league_people.c.league_id).where(league_people.c.user_id == user)
        return await self._listings(leagues.c.id.in_(theirs), limit=None)

    async def open_with(self, user: int) -> list[LeagueListing]:
        """Those that they organise or are still in."""
        theirs = select(league_people.c.league_id).where(league_people.c.user_id == user, league_people.c.involved)
        return await self._listings(leagues.c.id.in_(theirs), leagues.c.stage != "over")

    async def guild_of(self, league_id: int) -> int:
        return await self._database.value(select(leagues.c.guild_id).where(leagues.c.id == league_id)) or 0

    async def in_guild(self, guild: int) -> list[LeagueListing]:
        return await self._listings(leagues.c.guild_id == guild)

    async def note_outage(self, since: float) -> None:
        owed = (leagues.c.stage != "over") & leagues.c.wake_at.is_not(None) & leagues.c.down_since.is_(None)
        await self._database.run(update(leagues).where(owed).values(down_since=since, wake_at=0))

    async def due(self, now: float) -> list[int]:
        timed = select(leagues.c.id).where(leagues.c.wake_at <= now)
        return [row.id for row in await self._database.rows(timed.union(select(league_reports.c.league_id)))]

    async def refitting_players(self) -> list[int]:
        """Everyone in a league that is between rounds: only then does a running one have a time to wake."""
        between_rounds = select(leagues.c.id).where(leagues.c.stage == "running", leagues.c.wake_at.is_not(None))
        involved = select(league_people.c.user_id).where(league_people.c.involved)
        return await self._database.column(involved.where(league_people.c.league_id.in_(between_rounds)).distinct())
