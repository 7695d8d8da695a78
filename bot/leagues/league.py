"""A league: the snapshot that is stored. Entrants are known by their place in the list, which outlives erasure."""

from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.match import Terms
from bot.runtime.durations import DAY
from rules.campaign.dossier import Dossier
from rules.campaign.refit import Refit
from rules.designs.design import Design
from rules.pickup import FleetTerms

LEAST_PLAYERS, MOST_PLAYERS = 3, 32
MOST_ROUNDS = 40
IDLE_SIGN_UP = 30 * DAY
NO_SHOWS_BEFORE_DROPPED = 2
NOBODY = 0

Format = Literal["round robin", "knockout"]
LeagueStage = Literal["signing up", "running", "over"]


class Campaign(msgspec.Struct, frozen=True):
    allowance: int
    """The points that each player gets between rounds."""
    refit_time: int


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
    """On each rival whom they are to meet again."""


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    how: Literal["played", "forfeit", "walkover", "bye", "seeding"]
    winner: int | None
    """None is a draw if it was played, and otherwise a loss for both."""
    scores: dict[int, float] = {}
    withheld: bool = False
    """The scores split ties, but are not shown."""


class Pairing(msgspec.Struct, omit_defaults=True):
    players: list[int]
    """One alone has a bye."""
    swapped: bool = False
    """The second player takes the scenario's first side."""
    replayed: bool = False
    battle: int | None = None
    thread: int | None = None
    decision: Decision | None = None

    @property
    def seating(self) -> list[int]:
        return self.players[::-1] if self.swapped else self.players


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

    @property
    def coming_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.terms.scenario.setup.sides]

    @property
    def fleet_terms(self) -> FleetTerms:
        return self.terms.fleet_terms

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for played in self.rounds for pairing in played]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for played in self.rounds[-1:] for pairing in played if not pairing.decision]

    @property
    def refitting(self) -> list[Entrant]:
        """Those whom the next round of a campaign waits for."""
        return [one for one in self.entrants if one.refit and not (one.refit_done or one.left)]

    @property
    def people(self) -> dict[int, bool]:
        """Everyone named here, and whether they organise it or are still in it."""
        named = {one.user: not one.left for one in self.entrants} | {self.organiser: True}
        return {user: involved for user, involved in named.items() if user != NOBODY}

    def entrant(self, user: int) -> Entrant | None:
        return next((one for one in self.entrants if one.user == user), None)

    def by_side(self, pairing: Pairing) -> dict[str, Entrant]:
        return {side: self.entrants[player] for side, player in zip(self.sides, pairing.seating, strict=True)}


class LeagueListing(NamedTuple):
    id: int
    title: str
    stage: LeagueStage
    channel_id: int
