"""Nothing stored is lost: each row that a step changes or deletes is one that its doer had the right to."""

from typing import NamedTuple

import msgspec
from discord.utils import snowflake_time

from bot.display.message import NEW_LINE, STAND_IN
from bot.leagues.views import NOBODY
from bot.service.upkeep import KEPT_FOR
from bot.storage.outbox_entries import THREAD_STATE
from rules.referee.record import make_record, read_record
from rules.verify import verify


class Deed(NamedTuple):
    user: int | None = None
    name: str = ""
    """A command, or the class of a route."""

    def erases(self, user):
        return self == (user, "Erase")


def _names(library):
    return {(kind, one.name) for kind in ("designs", "fleets") for one in getattr(library, kind, ())}


class Losses:
    def __init__(self, host, wire, ledger):
        self._host, self._wire, self._ledger = host, wire, ledger
        self.verified = 0

    def check(self, changes, deed, writers):
        """`writers` are those whose DMs may have been read in this step."""
        self._changes, self._deed, self._doers = changes, deed, {deed.user, *writers}
        for one in changes:
            if one.old is not None:
                getattr(self, f"_{one.table}")(one.key, one.old, one.new)

    def _journal(self, key, battle, _):
        raise AssertionError(f"lost: entry {key} in the journal of battle {battle}")

    def _results(self, key, *_):
        assert self._deed.erases(int(key.split(":")[1])), f"lost: the result {key}"

    def _ratings(self, key, old, new):
        assert (new or 0) > old or self._deed.erases(int(key.split(":")[1])), f"lost: the rating {key}"

    def _inbox(self, message, user, _):
        read_long_ago = snowflake_time(message).timestamp() < self._host.now - KEPT_FOR
        assert read_long_ago or self._deed.erases(user), f"lost: the note that DM {message} was read"

    def _held(self, token, old, _):
        user, written_at = old
        assert user in self._doers or written_at < self._host.now - KEPT_FOR, f"lost: the held orders {token}"

    def _settings(self, name, *_):
        assert not name.startswith("server/") or self._deed.name.startswith("/admin"), f"lost: the settings {name}"

    def _server_libraries(self, guild, old, new):
        assert self._deed.name in ("/fleet share", "/fleet withdraw"), f"lost: the library of server {guild}"
        assert self._deed.name == "/fleet withdraw" or _names(old) <= _names(new), "lost: something that was shared"

    def _libraries(self, user, old, new):
        if self._deed.erases(user):
            return
        assert user in self._doers and new, f"lost: the library of {user}"
        gone, come = _names(old) - _names(new), _names(new) - _names(old)
        renamed_or_scrapped = len(gone) == 1 and (len(come) == 1 or self._deed.name == "Scrap")
        assert not gone or renamed_or_scrapped, f"lost: {sorted(gone)} from the library of {user}"

    def _outbox(self, key, old, new):
        address, battle, slot, given_up = old
        # A line or a thread that is already right needs no request.
        if given_up or slot in (NEW_LINE, STAND_IN, THREAD_STATE) or (new and not new[-1]):
            return
        kind, target = address.split(":")
        unseated = kind == "user" and battle and not self._ledger.match(battle).seat_of(int(target))
        replaced = slot and any(one.table == "outbox" and one.key > key and one.old[2] == slot for one in self._changes)
        sent = key in self._wire.delivered
        self._wire.delivered.discard(key)
        assert sent or address in self._wire.just_refused or unseated or replaced or self._deed.erases(int(target)), (
            f"lost: message {key}, for {address}"
        )

    def _battles(self, key, old, new):
        assert new, f"lost: battle {key}"
        amended = old.stage == "lobby" and self._deed in ((old.organiser, "SetTerm"), (old.organiser, "TypeTerm"))
        kept = new.terms.as_played == old.terms.as_played
        assert new.seed == old.seed and (kept or amended), f"lost: the terms of battle {key}"
        assert not amended or {one.user for one in old.players} == {one.user for one in new.players}, "lost: a seat"
        if old.stage == "lobby" and new.battle:
            unasked = set(old.to_agree) - self._doers
            assert kept and not unasked, f"lost: a say in the terms of battle {key}"
        if old.closed:
            assert new.closed and new.battle == old.battle, f"lost: the end of battle {key}"
        elif old.live:
            self._check_orders(old, new)
        if old.live and new.closed:
            self._check_record(new)

    def _check_orders(self, old, new):
        """Whatever a side had written is still on its sheet, or was carried out."""
        entries = [one.key for one in self._changes if one.table == "journal" and one.new == old.id]
        played = {done.moment: done.orders for done in map(self._ledger.resolution, entries)}
        for side in old.fighting:
            if any(seat.user in self._doers or not seat.present for seat in (*old.team(side), *new.team(side))):
                continue
            lost = f"lost: {side}'s orders in battle {old.id}"
            if not played and new.live:
                assert new.battle.sheet(side) == old.battle.sheet(side), lost
            elif str(old.moment) in played and old.moment.deploying in (None, side):
                carried_out = played[str(old.moment)].get(side, [])
                assert all(order in carried_out for order in old.battle.sheet(side).get(old.moment.window, [])), lost

    def _check_record(self, match):
        record = make_record(match.seed, match.sealed_setup, self._ledger.history(match.id))
        faults = verify(read_record(msgspec.json.encode(record).decode())).faults
        assert not faults, f"lost: the record of battle {match.id} does not verify: {faults}"
        self.verified += 1

    def _leagues(self, key, old, new):
        assert new, f"lost: league {key}"
        assert len(new.pairings) >= len(old.pairings), f"lost: a round of league {key}"
        for was, now in zip(old.pairings, new.pairings, strict=False):
            ruled = self._deed.name == "SetResult"
            assert was.decision in (None, now.decision) or ruled, f"lost: a result in league {key}"
        for entrant in old.entrants:
            left_out = self._deed.name == "StartWithout" and entrant.user in old.to_agree
            if entrant.user not in (NOBODY, *self._doers) and self._deed.name != "TakePlace" and not left_out:
                still = new.entrant(entrant.user)
                assert still, f"lost: an entrant of league {key}"
                is_idle = not old.terms.points or entrant.user in old.unfit
                assert old.campaign or is_idle or not entrant.fleet or still.fleet == entrant.fleet, (
                    f"lost: a fleet in league {key}"
                )
