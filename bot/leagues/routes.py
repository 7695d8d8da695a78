"""Where a league's buttons and menus lead. Each lives on in Discord: never change one."""

from bot.display.routes import Route
from bot.leagues.views import LeagueStage


class ForLeague(Route, frozen=True):
    league: int


class JoinLeague(ForLeague, frozen=True, tag="enter"):
    pass


class StartLeague(ForLeague, frozen=True, tag="begin"):
    pass


class Confirmed(ForLeague, frozen=True):
    asked_while: LeagueStage
    """The answer holds only for what the question said it would cost."""


class LeaveLeague(Confirmed, frozen=True, tag="dropout"):
    pass


class CloseLeague(Confirmed, frozen=True, tag="windup"):
    pass


class PickLeagueFleet(ForLeague, frozen=True, tag="entryfleets"):
    pass


class PickLeagueFleetForMe(ForLeague, frozen=True, tag="entryquick"):
    pass


class RegisterFleet(ForLeague, frozen=True, tag="register"):
    first: int
    """The place in the list of this menu's first fleet."""
