"""Where the buttons of an offer lead."""

from bot.display.routes import Route


class ForOffer(Route, frozen=True):
    offer: int


class AcceptOffer(ForOffer, frozen=True, tag="offer-accept"):
    pass


class WithdrawOffer(ForOffer, frozen=True, tag="offer-withdraw"):
    pass


class PlayComputerInstead(ForOffer, frozen=True, tag="offer-computer"):
    pass
