"""One person's standing offer in a server, from when it is made until it is forgotten."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.finding.wishes import Wishes, common_ground
from bot.matches.model.choices import Usual
from bot.matches.model.meeting import COMPUTER
from bot.matches.model.rating import FIRST_RATING
from bot.runtime.durations import DAY, HOUR, MINUTE

MOST_OFFERS = 25
"""In one server. Each person has one at most."""
LIVE_PATIENCE, PATIENCE = 5 * MINUTE, DAY
"""Until any rating will do, or else the computer is offered."""
NEAR_RATING = 300
"""More than one battle puts between two newcomers."""
LIVE_LIFE, EVENING_LIFE, LIFE = 30 * MINUTE, 5 * HOUR, 7 * DAY
KEPT_EXPIRED = 7 * DAY
"""So that its maker can still play the computer on its terms."""

Stage = Literal["fresh", "unanswered", "expired"]


class Taking(msgspec.Struct, frozen=True):
    """A match whose battle has yet to be opened."""

    user: int
    agreed: Wishes
    taken_at: float
    try_at: float


class Offer(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int
    """That of the interaction that made it, so that no old button can ever lead to a new offer."""
    guild: int
    channel: int
    user: int
    wishes: Wishes
    usual: Usual
    made_at: float
    is_live: bool
    stage: Stage = "fresh"
    taking: Taking | None = None
    for_the_evening: bool = False

    @property
    def computer_at(self) -> float:
        return self.made_at + (LIVE_PATIENCE if self.is_live else PATIENCE)

    @property
    def live_until(self) -> float:
        """While its maker may be matched for a live game."""
        return self.made_at + (EVENING_LIFE if self.for_the_evening else LIVE_LIFE)

    @property
    def expires_at(self) -> float:
        return self.live_until if self.is_live else self.made_at + LIFE

    @property
    def forgotten_at(self) -> float:
        return self.expires_at + KEPT_EXPIRED

    @property
    def wake_at(self) -> float:
        if self.taking:
            return self.taking.try_at
        return {"fresh": self.computer_at, "unanswered": self.expires_at, "expired": self.forgotten_at}[self.stage]

    @property
    def people(self) -> list[int]:
        """Its maker, and then any person who has taken it."""
        return [self.user, self.taking.user] if self.taking and self.taking.user != COMPUTER else [self.user]

    def stands(self, now: float) -> bool:
        return not self.taking and now < self.expires_at

    def aged(self, now: float) -> "Offer":
        if now >= self.expires_at:
            return replace(self, stage="expired")
        return replace(self, stage="unanswered") if now >= self.computer_at else self


def being_matched(offers: Iterable[Offer]) -> set[int]:
    """Everyone whose battle is being opened."""
    return {user for offer in offers if offer.taking for user in offer.people}


class Fit(NamedTuple):
    offer: Offer
    agreed: Wishes
    rating_gap: int
    waits_until: float | None
    """For someone of a nearer rating. Were all matched on arrival, there would seldom be two to choose between."""


def best_first(seeker: Offer, offers: list[Offer], ratings: Mapping[int, int], now: float) -> list[Fit]:
    """Those that need not wait; of them the nearest in rating, and then the oldest."""
    fits, excluded = [], {seeker.user, *being_matched(offers)}
    for one in offers:
        if one.stands(now) and one.user not in excluded and (agreed := common_ground(one.wishes, seeker.wishes)):
            gap = abs(ratings.get(one.user, FIRST_RATING) - ratings.get(seeker.user, FIRST_RATING))
            patience_ends = min(one.computer_at, seeker.computer_at)
            waits = gap > NEAR_RATING and now < patience_ends
            fits.append(Fit(one, agreed, gap, patience_ends if waits else None))
    return sorted(fits, key=lambda fit: (bool(fit.waits_until), fit.rating_gap, fit.offer.made_at))


def disclosed(offer: Offer, user: int) -> object:
    """For the file of someone's data. Of another's offer that they have taken, only their own part."""
    return msgspec.to_builtins(offer if offer.user == user else offer.taking)
