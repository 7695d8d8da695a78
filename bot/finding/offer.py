"""One person's standing offer in a server, from when it is made until it is forgotten."""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
from msgspec.structs import replace

from bot.finding.wishes import Wishes, common_ground
from bot.matches.model.choices import Usual
from bot.matches.model.meeting import COMPUTER
from bot.matches.model.rating import FIRST_RATING
from bot.runtime.durations import DAY, MINUTE

MOST_OFFERS = 25
"""In one server. Each person has one at most."""
LIVE_PATIENCE, PATIENCE = 5 * MINUTE, DAY
"""Until the computer is offered."""
LIVE_LIFE, LIFE = 30 * MINUTE, 7 * DAY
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

    @property
    def computer_at(self) -> float:
        return self.made_at + (LIVE_PATIENCE if self.is_live else PATIENCE)

    @property
    def expires_at(self) -> float:
        return self.made_at + (LIVE_LIFE if self.is_live else LIFE)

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


def best_first(new: Offer, offers: list[Offer], ratings: Mapping[int, int]) -> list[tuple[Offer, Wishes]]:
    """Those that fit, each with what would be played: the nearest in rating, and then the longest waiting."""
    own, excluded = ratings.get(new.user, FIRST_RATING), {new.user, *being_matched(offers)}
    others = [one for one in offers if one.stands(new.made_at) and one.user not in excluded]
    others.sort(key=lambda one: (abs(ratings.get(one.user, FIRST_RATING) - own), one.made_at))
    return [(one, agreed) for one in others if (agreed := common_ground(one.wishes, new.wishes))]


def disclosed(offer: Offer, user: int) -> object:
    """For the file of someone's data. Of another's offer that they have taken, only their own part."""
    return msgspec.to_builtins(offer if offer.user == user else offer.taking)
