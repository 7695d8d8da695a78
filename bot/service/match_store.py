from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Executable, Text, bindparam, delete, exists, insert, literal, select

from bot.display.message import Destination
from bot.display.text.markup import well_formed
from bot.matches.messages import refusals
from bot.matches.model.incoming import HeldOrders, Incoming
from bot.matches.model.meeting import Listing, read_stage
from bot.matches.snapshots import Commit
from bot.runtime.refusal import Refused
from bot.service.snapshot_store import MOST_LISTED, SnapshotStore, could_be_an_id, write_row
from bot.service.stats import rate_battle
from bot.storage.database import execute_all
from bot.storage.outbox_entries import THREAD_STATE, OutboxEntry, enqueue, queued_for
from bot.storage.schema import battles, held, inbox, journal, league_reports, lost_time, outbox, people, results, sent
from rules.basics.errors import InputError

Also = Callable[[Connection], None]
"""Whatever else is written in a battle's transaction."""
MOST_HELD = 100
_SNAPSHOT = select(battles.c.snapshot, battles.c.revision).where(battles.c.id == bindparam("battle"))


class Stored(NamedTuple):
    snapshot: bytes
    revision: int


def mark_read(incoming: Incoming, now: float) -> Executable:
    return insert(inbox).values(message_id=incoming.id, user_id=incoming.user, read_at=now)


def keep_held(orders: HeldOrders, now: float) -> list[Executable]:
    theirs = held.c.user_id == orders.user
    newest = select(held.c.token).where(theirs).order_by(held.c.created_at.desc()).limit(MOST_HELD - 1)
    return [
        delete(held).where(theirs, held.c.token.not_in(newest)),
        insert(held).values(token=orders.token, user_id=orders.user, text=well_formed(orders.text), created_at=now),
    ]


class MatchStore(SnapshotStore[Listing]):
    table, blanks = battles, {"open": False}

    def no_such(self, key: int) -> InputError:
        return Refused(refusals.no_such_battle(key))

    async def load(self, battle_id: int) -> Stored:
        rows = await self._database.rows(_SNAPSHOT, battle=battle_id) if could_be_an_id(battle_id) else []
        if not rows:
            raise self.no_such(battle_id)
        return Stored(*rows[0])

    async def save(self, commits: Sequence[Commit], revision: int, now: float, also: Also | None = None) -> None:
        def write(connection: Connection) -> None:
            write_match(connection, commits, revision, now)
            if also:
                also(connection)

        await self._database.write(write)

    async def people_in(self, battle_id: int) -> dict[int, bool]:
        """Everyone whom it names, and whether they are seated."""
        rows = await self._database.rows(select(people).where(people.c.battle_id == battle_id))
        return {row.user_id: row.seated for row in rows}

    async def journal(self, battle_id: int, turns: tuple[int, int] | None = None) -> list[bytes]:
        """All of it, or from one turn to another."""
        query = select(journal.c.body).where(journal.c.battle_id == battle_id).order_by(journal.c.id)
        return await self._database.column(query.where(journal.c.turn.between(*turns)) if turns else query)

    async def _listings(self, *conditions: ColumnElement[bool], limit: int | None = MOST_LISTED) -> list[Listing]:
        query = select(*(battles.c[name] for name in Listing._fields)).where(*conditions)
        rows = await self._database.rows(query.order_by(battles.c.open.desc(), battles.c.id.desc()).limit(limit))
        return [Listing(row.id, row.title, read_stage(row.stage), row.channel_id, row.thread_id) for row in rows]

    async def of_user(self, user: int, *, only_open: bool = True) -> list[Listing]:
        """Those in which the user has a seat."""
        seated = select(people.c.battle_id).where(people.c.user_id == user, people.c.seated)
        return await self._listings(battles.c.id.in_(seated), battles.c.open if only_open else literal(True))

    async def organised_by(self, user: int, *, only_open: bool = True) -> list[Listing]:
        """Those in which the user does not play."""
        return await self._listings(battles.c.neutral_organiser == user, battles.c.open if only_open else literal(True))

    async def all_that_name(self, user: int) -> list[Listing]:
        named = select(people.c.battle_id).where(people.c.user_id == user)
        return await self._listings(battles.c.id.in_(named), limit=None)

    async def in_thread(self, thread: int) -> list[Listing]:
        return await self._listings(battles.c.thread_id == thread)

    async def in_guild(self, guild: int) -> list[Listing]:
        return await self._listings(battles.c.guild_id == guild, battles.c.open)

    async def note_outage(self, since: float) -> None:
        """Every open battle is owed the time since then, unless it is still owed more."""
        already = select(lost_time.c.battle_id)
        newly = select(battles.c.id, literal(since)).where(battles.c.open, battles.c.id.not_in(already))
        await self._database.run(insert(lost_time).from_select(["battle_id", "since"], newly))

    async def owed_since(self, battle_id: int) -> float | None:
        return await self._database.value(select(lost_time.c.since).where(lost_time.c.battle_id == battle_id))

    async def note_time_given(self, battle_id: int) -> None:
        await self._database.run(delete(lost_time).where(lost_time.c.battle_id == battle_id))

    async def with_quiet_threads(self, since: float) -> list[Listing]:
        """Open battles that have posted nothing in their thread since then, and have nothing waiting to be."""
        thread = literal("channel:") + battles.c.thread_id.cast(Text)
        posted = exists().where(sent.c.battle_id == battles.c.id, sent.c.destination == thread, sent.c.sent_at > since)
        queued = exists().where(queued_for(thread))
        has_one = battles.c.thread_id.is_not(None)
        return await self._listings(battles.c.open.is_(True), has_one, ~posted, ~queued, limit=None)

    async def active_players(self) -> list[int]:
        query = select(people.c.user_id).join(battles, battles.c.id == people.c.battle_id)
        return await self._database.column(query.where(battles.c.open, people.c.seated).distinct())

    async def due(self, now: float) -> list[int]:
        """And those that are owed the time of an outage."""
        query = select(battles.c.id).where(battles.c.wake_at <= now).order_by(battles.c.wake_at)
        return await self._database.column(query) + await self._database.column(select(lost_time.c.battle_id))


def write_match(connection: Connection, commits: Sequence[Commit], revision: int, now: float) -> None:
    last = commits[-1]
    listing = last.listing
    columns = listing._asdict() | {"stage": str(listing.stage), "open": listing.open, "guild_id": last.guild}
    columns |= {"neutral_organiser": last.neutral_organiser, "wake_at": last.wake_at, "snapshot": last.snapshot}
    write_row(connection, battles, revision, columns)
    for commit in commits:
        execute_all(connection, _statements(commit, now))
        rate_battle(connection, commit)
        mail = [
            OutboxEntry(str(to), body, listing.id, str(commit.listing.stage), slot) for to, body, slot in commit.mail
        ]
        if commit.thread_state and listing.thread_id:
            thread, body = Destination("channel", listing.thread_id), msgspec.json.encode(commit.thread_state)
            mail.append(OutboxEntry(str(thread), body, listing.id, slot=THREAD_STATE))
        enqueue(connection, mail, now)


def _statements(commit: Commit, now: float) -> Iterator[Executable]:
    battle = commit.listing.id
    if commit.people is not None:
        yield delete(people).where(people.c.battle_id == battle)
        for user, seated in commit.people.items():
            yield insert(people).values(battle_id=battle, user_id=user, seated=seated)
    for entry in commit.journal:
        yield insert(journal).values(battle_id=battle, **entry._asdict())
    for user in commit.unseated:
        yield delete(outbox).where(outbox.c.destination == str(Destination("user", user)), outbox.c.battle_id == battle)
    for orders in commit.held:
        yield from keep_held(orders, now)
    if commit.uses_token:
        yield delete(held).where(held.c.token == commit.uses_token)
    if commit.answers_dm:
        yield mark_read(commit.answers_dm, now)
    if report := commit.report:
        yield insert(league_reports).values(battle_id=battle, league_id=report.league, body=msgspec.json.encode(report))
    for result in commit.results:
        row = result._asdict()
        yield insert(results).values(battle_id=battle, guild_id=commit.guild, user_id=row.pop("user"), **row)
