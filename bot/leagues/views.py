"""A league's parts, and all that its writers are handed: no seed, no scenario's forces and no rival's fleet."""

import hashlib
from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.terms import PublicTerms
from rules.campaign.dossier import Dossier
from rules.campaign.refit import Refit
from rules.designs.design import Design

LEAST_PLAYERS, MOST_PLAYERS = 2, 32
LONGEST_NAME = 32
NOBODY = 0
ERASED = "A former player"

Format = Literal["round robin", "knockout"]
LeagueStage = Literal["signing up", "running", "over"]
Outcome = Literal["won", "drew", "lost"]
PointsKind = Literal["refit", "table"]


class Campaign(msgspec.Struct, frozen=True):
    allowance: int
    """The points that each player gets between rounds."""
    refit_time: int


class Toll(msgspec.Struct):
    """Of one battle, as one of its players knows it."""

    lost: list[Design]
    destroyed: list[Design]
    """Of the rival's ships that they identified."""


class Entrant(msgspec.Struct, omit_defaults=True):
    user: int
    name: str
    """For pictures, which cannot hold a mention."""
    fleet: list[Design] = []
    left: bool = False
    no_shows: int = 0
    lost: list[Design] = []
    """In a campaign, since the last refit."""
    banked: int = 0
    refit: Refit | None = None
    refit_done: bool = False
    dossiers: dict[int, Dossier] = {}
    """On each rival whom they may meet again."""
    tolls: dict[int, Toll] = {}
    """In a campaign, by round."""
    missed: int = 0
    """The rounds that had begun before they joined."""
    refitted_for: int = 0
    """The last round that they had a refit for."""
    sails_first: list[str] = []
    """The ships that they would send before others."""
    stayed: list[int] = []
    """The places in the fleet of those that did not sail to their latest battle."""


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    how: Literal["played", "forfeit", "walkover", "bye", "seeding", "ruled"]
    winner: int | None
    """None is a draw if it was played or ruled, and otherwise a loss for both."""
    scores: dict[int, float] = {}
    withheld: bool = False
    """The scores split ties, but are not shown."""

    @property
    def is_draw(self) -> bool:
        return self.winner is None and self.how in ("played", "ruled")


class Pairing(msgspec.Struct, omit_defaults=True):
    players: list[int]
    """One alone has a bye."""
    swapped: bool = False
    """The second player takes the scenario's first side."""
    replayed: bool = False
    battle: int | None = None
    thread: int | None = None
    decision: Decision | None = None
    seen_lost: dict[int, int] = {}
    """How many of each player's ships spectators saw destroyed."""
    reseating: bool = False
    """A player has been replaced, and the battle has yet to hear of it."""

    @property
    def seating(self) -> list[int]:
        return self.players[::-1] if self.swapped else self.players

    @property
    def was_contested(self) -> bool:
        return self.decision is not None and self.decision.how not in ("bye", "walkover")

    def rival_of(self, player: int) -> int:
        return next(other for other in self.players if other != player)


class Offer(msgspec.Struct, frozen=True):
    """Of a player's place."""

    heir: int
    by: int


class _Ruling(msgspec.Struct, tag=True):
    by: int
    round: int
    player: int


class Replaced(_Ruling):
    """Its round is the first that the heir plays."""

    outgoing: int
    heir: int


class ResultSet(_Ruling):
    """The player beat the rival, or drew."""

    rival: int
    drawn: bool


class Granted(_Ruling):
    """Refit points are for the refit after its round."""

    points: int
    kind: PointsKind


Ruling = Replaced | ResultSet | Granted


def departure_mark(league: int, user: int) -> str:
    """Knows an erased player again without naming them."""
    return hashlib.sha256(f"{league}/{user}".encode()).hexdigest()[:8]


class Player(NamedTuple):
    """An entrant, as everyone sees them."""

    user: int
    name: str
    left: bool
    has_fleet: bool
    refitting: bool
    """The next round of a campaign waits for them."""
    missed: int
    losses: dict[int, list[Design]]
    """By round, once the league is over."""


class LeagueView(NamedTuple):
    id: int
    title: str
    format: Format
    terms: PublicTerms
    guild: int
    organiser: int
    stage: LeagueStage
    entrants: list[Player]
    rounds: list[list[Pairing]]
    pairings: list[Pairing]
    undecided: list[Pairing]
    closing: bool
    champion: int | None
    planned_rounds: int | None
    campaign: Campaign | None
    refit_due: float | None
    coming: list[Pairing]
    rulings: list[Ruling]
    offers: dict[int, Offer]
    departed: list[str]
    edition: int
    to_agree: list[int]
    settled: tuple[PublicTerms, tuple[str, ...]] | None
    """The last terms that everyone agreed to, and the league's own lines then, while there are newer."""
    missions: dict[int, PublicTerms]
    touched_at: float

    @property
    def coming_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def refitting(self) -> list[Player]:
        return [one for one in self.entrants if one.refitting]

    def terms_for_round(self, number: int) -> PublicTerms:
        return self.missions.get(number, self.terms)

    def place_of(self, user: int) -> int | None:
        return next((place for place, one in enumerate(self.entrants) if one.user == user), None)

    def place(self, entrant: Entrant) -> int:
        return [one.user for one in self.entrants].index(entrant.user)

    def present(self, pairing: Pairing) -> list[int]:
        """Its players who have not left, by side."""
        return [player for player in pairing.seating if not self.entrants[player].left]

    def is_new(self, player: Player | Entrant) -> bool:
        """They joined late, and their first round has not begun."""
        return 0 < player.missed == len(self.rounds)

    def places_held(self, user: int) -> set[int]:
        """Now or before."""
        given_up = {one.player for one in self.rulings if isinstance(one, Replaced) and one.outgoing == user}
        return given_up | {place for place, one in enumerate(self.entrants) if one.user == user}

    def has_played(self, user: int) -> bool:
        return bool(self.places_held(user)) or departure_mark(self.id, user) in self.departed

    def has_ruled(self, user: int) -> bool:
        return any(one.by == user for one in self.rulings) or any(one.by == user for one in self.offers.values())

    def _grants(self, player: int, kind: PointsKind) -> list[Granted]:
        return [one for one in self.rulings if isinstance(one, Granted) and (one.player, one.kind) == (player, kind)]

    def table_grant(self, player: int) -> int:
        return sum(one.points for one in self._grants(player, "table"))

    def refit_grant(self, player: int, for_round: int) -> int:
        return sum(one.points for one in self._grants(player, "refit") if one.round == for_round - 1)


class LeagueReader(NamedTuple):
    league: LeagueView
    user: int
    entrant: Entrant | None
    """Their own entry."""


class LeagueListing(NamedTuple):
    id: int
    title: str
    stage: LeagueStage
    channel_id: int
