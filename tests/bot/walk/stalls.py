"""No stall: every request is answered, and whatever is due is done as soon as Discord allows."""

from bot.delivery.outbox_worker import LONGEST_RETRY
from bot.matches.model.meeting import read_stage

_GRACE = 1


class Stalls:
    def __init__(self, host, wire, ledger):
        self._host, self._wire, self._ledger = host, wire, ledger
        self.unread = {}
        """The DMs that the bot owes an answer, each with its writer."""
        self._missed = {}
        """Those that it does not owe one, but may yet come across."""
        self._asked = set()

    def note_restart(self):
        """The bot goes back only for the DMs of those who are in a battle."""
        seated = self._ledger.rows("SELECT user_id FROM people JOIN battles ON id = battle_id WHERE open AND seated")
        for message, user in list(self.unread.items()):
            if (user,) not in seated:
                self._missed[message] = self.unread.pop(message)

    def writers(self, changes):
        """Those whose DMs were read in this step, or may have been in part."""
        read = {one.key: one.new for one in changes if one.table == "inbox" and one.new}
        for message in read:
            assert self.unread.pop(message, None) or self._missed.pop(message, None), "error: a DM was read twice"
        return {*read.values(), *self.unread.values()}

    def _troubled(self, address):
        """Whether the bot may rightly still be waiting to try it again."""
        return self._host.now <= self._wire.failed_at.get(address, 0) + LONGEST_RETRY + _GRACE

    def check_answer(self, result):
        if self._wire.answer_failed:
            return
        assert result.acknowledged, "stall: the interaction got no answer"
        assert not result._interaction.loading, 'stall: the answer stays at "thinking"'
        if result.deferred:
            assert any(one.reader for one in self._wire.sent), "stall: the press was acknowledged, and nothing came"

    def check(self):
        assert not self._host.env.unfinished, f"stall: these wait for ever: {self._host.env.unfinished}"
        self._check_mail()
        self._check_prompts()
        self._check_offers()
        for match in self._ledger.battles.values():
            self._check_battle(match)
        for league in self._ledger.leagues.values():
            self._check_league(league)

    def _check_mail(self):
        for (address,) in self._ledger.rows("SELECT DISTINCT destination FROM outbox WHERE failure IS NULL"):
            assert self._troubled(address), f"stall: a message for {address} is stuck in the outbox"
        for user in self.unread.values():
            assert self._troubled(f"user:{user}"), f"stall: a DM from {user} was never read"

    def _check_offers(self):
        overdue = self._ledger.rows("SELECT offer_id FROM offers WHERE wake_at < ?", self._host.now - _GRACE)
        assert not overdue, f"stall: the offers {overdue} are overdue"

    def _wake_at(self, table, key):
        return self._ledger.rows(f"SELECT wake_at FROM {table} WHERE id=?", key)[0][0]

    def _check_battle(self, match):
        wake_at = self._wake_at("battles", match.id)
        assert not match.clock.faulted, f"stall: battle {match.id} is paused by a fault"
        assert wake_at is not None, f"stall: nothing will ever wake battle {match.id}"
        overdue = wake_at < self._host.now - _GRACE or (match.live and not match.owing)
        unheard = any(self._troubled(f"user:{seat.user}") for seat in match.players)
        assert unheard or not overdue, f"stall: battle {match.id} is overdue"

    def _check_prompts(self):
        """Nobody is waited for without having been asked."""
        asked, self._asked = self._asked, set()
        for match in self._ledger.battles.values():
            for seat in match.players if match.live else ():
                key = (match.id, match.moment, seat.user)
                if key in asked or self._was_asked(match, seat):
                    self._asked.add(key)
                elif seat in match.owing and not self._troubled(f"user:{seat.user}"):
                    raise AssertionError(f"stall: battle {match.id} waits for {seat.user}, who was never asked")

    def _was_asked(self, match, seat):
        """By DM; or else in the thread, where that is the way."""
        address = f"user:{seat.user}"
        if seat.dm_closed or address in self._wire.just_refused or (match.terms.is_guided and match.has_thread):
            return True
        if any(one.battle == match.id and seat.user in one.message.ping_user_ids for one in self._wire.sent):
            return True
        moments = self._ledger.rows("SELECT moment FROM sent WHERE battle_id=? AND destination=?", match.id, address)
        return any(match.is_open(read_stage(moment)) for (moment,) in moments if moment not in ("lobby", "over"))

    def _check_league(self, league):
        if self._troubled(f"channel:{league.channel}"):
            return
        wake_at = self._wake_at("leagues", league.id)
        assert wake_at is None or wake_at > self._host.now - _GRACE, f"stall: league {league.id} is overdue"
        under_way = [pairing.battle in self._ledger.battles for pairing in league.undecided if pairing.battle]
        assert all(under_way), f"stall: league {league.id} waits for a battle that is over"
        assert wake_at or under_way, f"stall: nothing will ever wake league {league.id}"
