"""Where a league's buttons and menus lead. Each lives on in Discord: never change one."""

from bot.display.routes import Route
from bot.leagues.views import LeagueStage, Outcome
from rules.campaign.refit import Care

USUAL_MISSION = "usual"
"""In the menu of a round's missions, the league's own."""


class ForLeague(Route, frozen=True):
    league: int


class JoinLeague(ForLeague, frozen=True, tag="enter"):
    pass


class StartLeague(ForLeague, frozen=True, tag="begin"):
    pass


class StartWithStockFleets(ForLeague, frozen=True, tag="beginstock"):
    pass


class ChangeLeagueTerms(ForLeague, frozen=True, tag="entryterms"):
    pass


class AskToLeave(ForLeague, frozen=True, tag="entryleave"):
    pass


class ForEdition(ForLeague, frozen=True):
    edition: int
    """Of the terms that were beside it."""


class JoinAmendedLeague(ForEdition, frozen=True, tag="enteron"):
    pass


class AgreeToLeague(ForEdition, frozen=True, tag="entryconsent"):
    pass


class StartWithout(ForEdition, frozen=True, tag="beginwithout"):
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


class BuildForLeague(ForLeague, frozen=True, tag="entrybuilder"):
    pass


class RegisterFleet(ForLeague, frozen=True, tag="register"):
    first: int
    """The place in the list of this menu's first fleet."""


class OpenRefit(ForLeague, frozen=True, tag="dock"):
    pass


class ForRefit(ForLeague, frozen=True):
    round: int
    """The one that it is for, so that an old panel changes no later refit."""


class ShowRefit(ForRefit, frozen=True, tag="dockhome"):
    pass


class ShowShip(ForRefit, frozen=True, tag="dockship"):
    page: int
    """Tells one menu from another."""


class SetCare(ForRefit, frozen=True, tag="dockcare"):
    place: int
    care: Care


class SetSaving(ForRefit, frozen=True, tag="docksave"):
    saving: bool


class ShowShop(ForRefit, frozen=True, tag="dockshop"):
    pass


class BuyShip(ForRefit, frozen=True, tag="dockbuy"):
    pass


class CancelPurchase(ForRefit, frozen=True, tag="dockreturn"):
    page: int


class FinishRefit(ForRefit, frozen=True, tag="dockdone"):
    pass


class OpenDossier(ForLeague, frozen=True, tag="dossier"):
    pass


class ShowSighted(ForLeague, frozen=True, tag="sighted"):
    page: int


class OpenHistory(ForLeague, frozen=True, tag="history"):
    pass


class TurnHistory(ForLeague, frozen=True, tag="historypage"):
    page: int


class ForOffer(ForLeague, frozen=True):
    place: int
    heir: int


class TakePlace(ForOffer, frozen=True, tag="takeover"):
    pass


class DeclinePlace(ForOffer, frozen=True, tag="notakeover"):
    pass


class SetResult(ForLeague, frozen=True, tag="ruling"):
    round: int
    player: int
    outcome: Outcome
    interrupts: int
    """The battle that the question said would be called off, or 0."""


class OpenMission(ForLeague, frozen=True, tag="missions"):
    round: int
    """0 is whichever is next."""


class ShowMission(ForLeague, frozen=True, tag="missionround"):
    page: int


class SetMission(ForLeague, frozen=True, tag="missionset"):
    round: int
    page: int


class ShowSortie(ForLeague, frozen=True, tag="sortie"):
    pass


class SendShip(ForLeague, frozen=True, tag="sortiesend"):
    page: int
