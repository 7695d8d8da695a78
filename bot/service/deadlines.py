"""Moves each match on when it falls due, once every order that was sent in time has been read."""

import logging
import math
from collections.abc import Iterable
from functools import partial

from bot.matches.actions import advance
from bot.matches.actions.advance import ConnectionInDoubt, advance_if_connected
from bot.matches.snapshots import Commit
from bot.runtime.tasks import Now, Tasks
from bot.service.faults import COULD_NOT_SAVE
from bot.service.match_runner import MatchRunner
from bot.service.waker import Waker

log = logging.getLogger(__name__)


class Deadlines:
    def __init__(self, battles: MatchRunner, leagues: Waker, tasks: Tasks, now: Now) -> None:
        self._battles, self._store = battles, battles.store
        self._matches, self._leagues = Waker(battles.store, self._attend, tasks, now), leagues
        self._heard_at = math.inf
        self._waiting_to_hear: dict[int, float] = {}
        """Battles past their deadline, and when Discord had last been heard as each was tried."""
        self._unread: dict[int, set[int]] = {}
        """Players whose DMs have yet to be read, and the battles that are waiting for that."""

    def hold(self) -> None:
        """Nothing resolves until `release`: orders may be waiting that have not been read."""
        self._matches.hold()
        self._leagues.hold()

    def release(self) -> None:
        self._matches.release()
        self._leagues.release()

    def hear(self, at: float) -> None:
        """The connection was alive then. Once this is in use, no later deadline is enforced."""
        self._heard_at = at
        for battle_id, asked_with in list(self._waiting_to_hear.items()):
            if asked_with < at:
                del self._waiting_to_hear[battle_id]
                self._matches.wake(battle_id)

    def hold_for(self, users: Iterable[int]) -> None:
        """Holds their battles alone, until `release_for` each."""
        for user in users:
            self._unread.setdefault(user, set())

    def release_for(self, user: int) -> None:
        for battle_id in self._unread.pop(user, ()):
            self._matches.wake(battle_id)

    def note(self, commit: Commit) -> None:
        self._matches.note(commit.listing.id, commit.wake_at)
        if commit.report:
            self._leagues.wake(commit.report.league)

    async def _attend(self, battle_id: int) -> None:
        await self._give_back(battle_id)
        if not await self._waits_for_dms(battle_id):
            await self._advance(battle_id)

    async def _give_back(self, battle_id: int) -> None:
        since = await self._store.owed_since(battle_id)
        if since is None:
            return
        try:
            await self._battles.act(battle_id, partial(advance.give_back, since=since))
        except COULD_NOT_SAVE:
            raise
        except Exception:
            log.exception("Battle %d could not be given its lost time", battle_id)
        await self._store.note_time_given(battle_id)

    async def _waits_for_dms(self, battle_id: int) -> bool:
        people = await self._store.people_in(battle_id) if self._unread else {}
        unread = [user for user, seated in people.items() if seated and user in self._unread]
        if unread:
            self._unread[unread[0]].add(battle_id)
        return bool(unread)

    async def _advance(self, battle_id: int) -> None:
        heard_at = self._heard_at
        try:
            await self._battles.act(battle_id, partial(advance_if_connected, heard_at=heard_at))
        except ConnectionInDoubt:
            self._waiting_to_hear[battle_id] = heard_at
        except COULD_NOT_SAVE:
            raise
        except Exception:
            log.exception("Battle %d is paused by a fault", battle_id)
            await self._battles.act(battle_id, advance.note_fault)
