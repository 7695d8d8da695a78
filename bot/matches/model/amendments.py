"""Who has agreed to the terms of a lobby or a sign-up, as its organiser changes them."""

from collections.abc import Collection, Iterable
from typing import Self

import msgspec
from msgspec.structs import replace

from bot.matches.model.terms import Terms
from bot.runtime.durations import MINUTE

PATIENCE = 10 * MINUTE
"""How long after the organiser's last tap everyone still waits for them to finish."""
NO_EDITION = -1


class Offer(msgspec.Struct, frozen=True):
    """All that people agree to."""

    terms: Terms
    schedule: tuple[str | int | None, ...] = ()
    """A league's format, rounds and allowance."""

    def is_like(self, other: "Offer") -> bool:
        """However its terms were arrived at."""
        return self.schedule == other.schedule and self.terms.as_played == other.terms.as_played


class Amendments(msgspec.Struct, frozen=True, omit_defaults=True):
    edition: int = 0
    """The terms are 0 as they were opened. A number never stands for two sets of terms."""
    latest: int = 0
    editing_until: float | None = None
    agreed: dict[int, int] = {}
    """The edition that each person agreed to last, where it is not 0."""
    asked: tuple[int, ...] = ()
    """Those who have been asked to agree and have yet to. They are not asked twice."""
    settled: tuple[int, Offer] | None = None
    """The last edition that everyone agreed to, so that going back to it asks nobody."""

    def unagreed(self, users: Iterable[int]) -> list[int]:
        return [user for user in users if self.agreed.get(user, 0) != self.edition]

    def unasked(self, users: Iterable[int]) -> list[int]:
        return [user for user in self.unagreed(users) if user not in self.asked]

    def editing(self, now: float) -> Self:
        return replace(self, editing_until=now + PATIENCE)

    def has_lapsed(self, now: float) -> bool:
        return self.editing_until is not None and now >= self.editing_until

    def changed(self, old: Offer, new: Offer) -> Self:
        if new.is_like(old):
            return self
        edition, offer = self.settled or (self.edition, old)
        if new.is_like(offer):
            return replace(self, edition=edition)
        return replace(self, edition=self.latest + 1, latest=self.latest + 1, settled=(edition, offer))

    def finished(self, users: Collection[int]) -> Self:
        """The editing is over, and whoever must agree is asked."""
        return replace(self, editing_until=None, asked=tuple(self.unagreed(users)))

    def agreed_by(self, user: int, edition: int) -> Self:
        """To the edition that they saw, which may not be this one."""
        others = {other: number for other, number in self.agreed.items() if other != user}
        asked = tuple(other for other in self.asked if other != user)
        return replace(self, agreed=others | ({user: edition} if edition else {}), asked=asked)

    def without(self, user: int) -> Self:
        return self.agreed_by(user, 0) if user in (*self.agreed, *self.asked) else self

    def settling(self, users: Collection[int]) -> Self:
        is_agreed = not self.editing_until and not self.unagreed(users)
        return replace(self, settled=None) if self.settled and is_agreed else self


UNAMENDED = Amendments()
