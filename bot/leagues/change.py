"""One change to one league, gathered in memory and then committed whole."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.display.message import Destination, Message
from bot.leagues.league import NOBODY, Entrant, League


@dataclass
class LeagueChange:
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


LeagueDeed = Callable[[LeagueChange], None]
