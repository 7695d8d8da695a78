"""A league's parts, and all that its writers are handed: no seed, no scenario's forces and no rival's fleet."""

from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.terms import PublicTerms
from rules.campaign.dossier import Dossier
from rules.campaign.refit import Refit
from rules.designs.design import Design

LEAST_PLAYERS, MOST_PLAYERS = 3, 32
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


class Player(NamedTuple):
    """An entrant, as everyone sees them."""

    user: int
    name: str
    left: bool
    has_fleet: bool
    refitting: bool
    """The next round of a campaign waits for them."""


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

    @property
    def coming_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def refitting(self) -> list[Player]:
        return [one for one in self.entrants if one.refitting]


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
