"""Where the buttons of an offer and of the greeting lead."""

from typing import Literal

from bot.display.routes import Route


class Begin(Route, frozen=True, tag="hello"):
    how: Literal["tutorial", "computer", "find", "help"]


class FindGame(Route, frozen=True, tag="find-game"):
    deadline: Literal["live", "tonight", "daily"]


class ForOffer(Route, frozen=True):
    offer: int


class AcceptOffer(ForOffer, frozen=True, tag="offer-accept"):
    pass


class WithdrawOffer(ForOffer, frozen=True, tag="offer-withdraw"):
    pass


class PlayComputerInstead(ForOffer, frozen=True, tag="offer-computer"):
    pass


class PlayAnyRating(ForOffer, frozen=True, tag="offer-anyone"):
    pass
