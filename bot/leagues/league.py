"""A league: the snapshot that is stored. Entrants are known by their place in the list, which outlives erasure."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from bot.display.message import Destination, Message
from bot.leagues.views import NOBODY, Campaign, Entrant, Format, LeagueReader, LeagueStage, LeagueView, Pairing, Player
from bot.matches.model.terms import Terms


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
    def pairings(self) -> list[Pairing]:
        return [pairing for played in self.rounds for pairing in played]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for played in self.rounds[-1:] for pairing in played if not pairing.decision]

    @property
    def people(self) -> dict[int, bool]:
        """Everyone named here, and whether they organise it or are still in it."""
        named = {one.user: not one.left for one in self.entrants} | {self.organiser: True}
        return {user: involved for user, involved in named.items() if user != NOBODY}

    def entrant(self, user: int) -> Entrant | None:
        return next((one for one in self.entrants if one.user == user), None)

    def places_by_side(self, pairing: Pairing) -> dict[str, int]:
        return dict(zip(self.terms.sides, pairing.seating, strict=True))

    def by_side(self, pairing: Pairing) -> dict[str, Entrant]:
        return {side: self.entrants[place] for side, place in self.places_by_side(pairing).items()}

    @property
    def view(self) -> LeagueView:
        players = [
            Player(one.user, one.name, one.left, bool(one.fleet), bool(one.refit) and not (one.refit_done or one.left))
            for one in self.entrants
        ]
        as_they_are = {name: getattr(self, name) for name in LeagueView._fields}
        return LeagueView(**as_they_are)._replace(terms=self.terms.public(self.terms.sides), entrants=players)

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

    def tell(self, entrant: Entrant, message: Message) -> None:
        if entrant.user != NOBODY:
            self.messages.append((Destination("user", entrant.user), message))

    def post(self, message: Message) -> None:
        self.messages.append((Destination("channel", self.league.channel), message))


LeagueAction = Callable[[LeagueChange], None]
