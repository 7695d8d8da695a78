"""Who has agreed to the terms of a lobby or a sign-up, as its organiser changes them."""

from collections.abc import Collection, Iterable
from typing import Self

import msgspec
from msgspec.structs import replace

from bot.matches.model.terms import PublicTerms, Terms
from bot.runtime.durations import MINUTE

PATIENCE = 10 * MINUTE
"""How long after the organiser's last tap everyone still waits for them to finish."""
_NO_EDITION = -1


class Particulars(msgspec.Struct, frozen=True):
    """All that people agree to."""

    terms: Terms
    league_lines: tuple[str, ...] = ()
    """A league's format, allowance and missions, as its entrants read them."""
    missions: dict[int, Terms] = {}
    """By round, since two may have the same name."""

    def is_like(self, other: "Particulars") -> bool:
        """However its terms were arrived at."""
        is_same_league = (self.league_lines, self.missions) == (other.league_lines, other.missions)
        return is_same_league and self.terms.as_played == other.terms.as_played


class Amendments(msgspec.Struct, frozen=True, omit_defaults=True):
    edition: int = 0
    """The terms are 0 as they were opened. A number never stands for two sets of terms."""
    latest: int = 0
    editing_until: float | None = None
    agreed: dict[int, int] = {}
    """The edition that each person agreed to last, where it is not 0."""
    asked: tuple[int, ...] = ()
    """Those who have been asked to agree and have yet to. They are not asked twice."""
    settled: tuple[int, Particulars] | None = None
    """The last edition that everyone agreed to. Going back to it before the editing is done asks nobody."""

    @property
    def settled_terms(self) -> PublicTerms | None:
        terms = self.settled[1].terms if self.settled else None
        return terms.public(terms.sides) if terms else None

    def unagreed(self, users: Iterable[int]) -> list[int]:
        return [user for user in users if self.agreed.get(user, 0) != self.edition]

    def unasked(self, users: Iterable[int]) -> list[int]:
        return [user for user in self.unagreed(users) if user not in self.asked]

    def editing(self, now: float) -> Self:
        return replace(self, editing_until=now + PATIENCE)

    def has_lapsed(self, now: float) -> bool:
        return self.editing_until is not None and now >= self.editing_until

    def changed(self, old: Particulars, new: Particulars) -> Self:
        if new.is_like(old):
            return self
        edition, last = self.settled or (self.edition, old)
        if edition != _NO_EDITION and new.is_like(last):
            return replace(self, edition=edition)
        return replace(self, edition=self.latest + 1, latest=self.latest + 1, settled=(edition, last))

    def done_editing(self) -> Self:
        """There is then no way back, which would show who had agreed in private with a fleet that does not fit."""
        settled = self.settled and (_NO_EDITION, self.settled[1])
        return replace(self, editing_until=None, settled=settled) if self.editing_until else self

    def asking(self, users: Iterable[int]) -> Self:
        unasked = self.unasked(users)
        return replace(self, asked=(*self.asked, *unasked)) if unasked else self

    def agreed_by(self, user: int, edition: int) -> Self:
        others = {other: number for other, number in self.agreed.items() if other != user}
        asked = tuple(other for other in self.asked if other != user)
        return replace(self, agreed=others | ({user: edition} if edition else {}), asked=asked)

    def joined_by(self, user: int, edition: int) -> Self:
        """One who has not seen this edition is asked in the answer to their joining, unless it may yet change."""
        if edition == self.edition:
            return self.agreed_by(user, edition) if self.latest else self
        joined = self.unagreed_by(user) if self.unagreed([user]) else self
        return joined if self.editing_until else joined.asking([user])

    def unagreed_by(self, user: int) -> Self:
        """Whatever the edition, unless there has only been one."""
        return replace(self, agreed=self.agreed | {user: _NO_EDITION}) if self.latest else self

    def fleet_picked_by(self, user: int) -> Self:
        """It may not fit the terms that they last agreed to, so going back to those must ask them."""
        return self.unagreed_by(user) if self.unagreed([user]) else self

    def without(self, user: int) -> Self:
        return self.agreed_by(user, 0) if user in (*self.agreed, *self.asked) else self

    def settling(self, users: Collection[int]) -> Self:
        is_agreed = not self.editing_until and not self.unagreed(users)
        return replace(self, settled=None) if self.settled and is_agreed else self


UNAMENDED = Amendments()
