"""A league: the snapshot that is stored. Entrants are known by their place in the list, which outlives erasure."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import msgspec

from bot.display.message import Destination, Message
from bot.leagues.views import (
    NOBODY,
    Campaign,
    Entrant,
    Format,
    LeagueReader,
    LeagueStage,
    LeagueView,
    Offer,
    Pairing,
    Player,
    Replaced,
    Ruling,
)
from bot.matches.model.amendments import UNAMENDED, Amendments
from bot.matches.model.quiet import QuietByUser
from bot.matches.model.terms import PublicTerms, Terms
from bot.runtime.refusal import Refused
from rules.files.scenario import Scenario

MOST_ACTS = 500


class Mission(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    """Of one round."""

    terms: Terms
    source: str | Scenario | None = None
    """What it is made from, for as long as the league's own terms may change."""

    @cached_property
    def public(self) -> PublicTerms:
        return self.terms.public(self.terms.sides)


class League(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    title: str
    format: Format
    terms: Terms
    guild: int
    channel: int
    organiser: int
    seed: bytes
    touched_at: float = 0
    stage: LeagueStage = "signing up"
    entrants: list[Entrant] = []
    """Once it has started, in the order of the draw."""
    rounds: list[list[Pairing]] = []
    closing: bool = False
    """It was closed early: battles under way are finished, and no more begin."""
    champion: int | None = None
    planned_rounds: int | None = None
    """Of a round robin, where the organiser set them."""
    campaign: Campaign | None = None
    refit_due: float | None = None
    """While a campaign is between rounds."""
    coming: list[Pairing] = []
    """The next round, as its players were told it for their refits."""
    missions: dict[int, Mission] = {}
    """For the rounds that are not played under its own terms."""
    rulings: list[Ruling] = []
    offers: dict[int, Offer] = {}
    """By the place that is offered."""
    acts: int = 0
    """Rulings, offers and changes of mission so far, since each of them disturbs the players."""
    called_off: list[int] = []
    """Battles that a ruling has overtaken, until they report that they have stopped."""
    departed: list[str] = []
    """A mark for each player who was erased while it runs, so that they cannot come back with a new fleet."""
    amendments: Amendments = UNAMENDED
    unfit: list[int] = []
    """Those who registered a fleet under other terms, which does not fit these."""
    refit_delay: int = 0
    """The seconds by which quiet times have put off the last refit's end."""

    @property
    def edition(self) -> int:
        return self.amendments.edition

    @property
    def settled(self) -> tuple[PublicTerms, tuple[str, ...]] | None:
        terms, last = self.amendments.settled_terms, self.amendments.settled
        return (terms, last[1].league_lines) if terms and last else None

    @property
    def to_agree(self) -> list[int]:
        """Whose fleet no longer fits seems not to have agreed, or an organiser could probe it with limits."""
        users = [one.user for one in self.entrants]
        unagreed = self.amendments.unagreed(users)
        return [user for user in users if user in unagreed or (user in self.unfit and user != self.organiser)]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for played in self.rounds for pairing in played]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for played in self.rounds[-1:] for pairing in played if not pairing.decision]

    @property
    def people(self) -> dict[int, bool]:
        """Everyone named here, and whether they organise it or are still in it."""
        others = [one.by for one in self.rulings]
        others += [one.outgoing for one in self.rulings if isinstance(one, Replaced)]
        others += [user for offer in self.offers.values() for user in (offer.heir, offer.by)]
        playing = {one.user: not one.left for one in self.entrants}
        named = dict.fromkeys(others, False) | playing | {self.organiser: True}
        return {user: involved for user, involved in named.items() if user != NOBODY}

    def entrant(self, user: int) -> Entrant | None:
        return next((one for one in self.entrants if one.user == user), None)

    def count_act(self) -> None:
        if self.acts >= MOST_ACTS:
            raise Refused(f"League {self.id} has had {MOST_ACTS} rulings, offers and changes of mission: its limit.")
        self.acts += 1

    def terms_for_round(self, number: int) -> Terms:
        return self.missions[number].terms if number in self.missions else self.terms

    def places_by_side(self, pairing: Pairing) -> dict[str, int]:
        """Of a pairing in this round."""
        return dict(zip(self.terms_for_round(len(self.rounds)).sides, pairing.seating, strict=True))

    def by_side(self, pairing: Pairing) -> dict[str, Entrant]:
        return {side: self.entrants[place] for side, place in self.places_by_side(pairing).items()}

    def _as_player(self, one: Entrant) -> Player:
        refitting = bool(one.refit) and not (one.refit_done or one.left)
        losses = {number: toll.lost for number, toll in one.tolls.items()} if self.stage == "over" else {}
        return Player(one.user, one.name, one.left, bool(one.fleet), refitting, one.missed, losses)

    @property
    def view(self) -> LeagueView:
        players = [self._as_player(one) for one in self.entrants]
        as_they_are = {name: getattr(self, name) for name in LeagueView._fields}
        missions = {number: one.public for number, one in self.missions.items()}
        terms = self.terms.public(self.terms.sides)
        return LeagueView(**as_they_are)._replace(terms=terms, missions=missions, entrants=players)

    def reader(self, user: int) -> LeagueReader:
        return LeagueReader(self.view, user, self.entrant(user))


@dataclass
class LeagueChange:
    """Gathered in memory, and then committed whole."""

    league: League
    now: float
    messages: list[tuple[Destination, Message]] = field(default_factory=list)
    answer: Message = field(default_factory=lambda: Message(""))
    """For whoever made the change."""
    quiet: QuietByUser = field(default_factory=dict)

    def tell(self, entrant: Entrant, message: Message) -> None:
        if entrant.user != NOBODY:
            self.messages.append((Destination("user", entrant.user), message))

    def post(self, message: Message) -> None:
        self.messages.append((Destination("channel", self.league.channel), message))


LeagueAction = Callable[[LeagueChange], None]


class EnteringAction(Protocol):
    """One that gives the user a place."""

    def __call__(self, change: LeagueChange, /, user: int, name: str) -> None: ...
