"""What a player does in a refit. Each deed answers with the panel as it then is."""

from bot.display.message import Message
from bot.leagues.campaign import refit_panel, routes
from bot.leagues.campaign.shop import Shopper
from bot.leagues.change import LeagueChange
from bot.leagues.entering import require_entrant
from bot.leagues.league import Entrant, League
from bot.shipyard.library import fingerprint
from rules.basics.errors import InputError
from rules.campaign import refit as rules
from rules.designs.design import Design


def _in_dock(league: League, user: int, route: routes.ForRefit | None) -> tuple[Entrant, rules.Refit]:
    entrant = require_entrant(league, user)
    if not league.campaign:
        raise InputError(f"League {league.id} is not a campaign: its fleets start each battle as new.")
    if route and route.round != league.coming_round:
        raise InputError(f"The refit for round {route.round} is over.")
    if not entrant.refit:
        raise InputError("You have no refit now. If you play in the next round, you get one when this round is over.")
    return entrant, entrant.refit


def show(league: League, user: int, route: routes.ShowRefit | None = None) -> Message:
    return refit_panel.overview(league, _in_dock(league, user, route)[0])


def _require_ship(refit: rules.Refit, place: int) -> None:
    if not 0 <= place < len(refit.ships):
        raise InputError("You have no such ship. /league refit shows your fleet.")


def show_ship(league: League, user: int, route: routes.ShowShip, value: str) -> Message:
    _, refit = _in_dock(league, user, route)
    place = int(value) if value.isdecimal() else -1
    _require_ship(refit, place)
    return refit_panel.ship_page(league, refit, place)


def shopper(league: League, user: int, route: routes.ForRefit) -> Shopper:
    return Shopper(league.id, route.round, league.guild, _in_dock(league, user, route)[1], league.fleet_terms)


def set_care(change: LeagueChange, user: int, route: routes.SetCare) -> None:
    entrant, refit = _in_dock(change.league, user, route)
    _require_ship(refit, route.place)
    rules.set_care(refit, route.place, route.care, change.league.fleet_terms)
    change.answer = refit_panel.overview(change.league, entrant)


def set_saving(change: LeagueChange, user: int, route: routes.SetSaving) -> None:
    entrant, refit = _in_dock(change.league, user, route)
    refit.saving = route.saving
    change.answer = refit_panel.overview(change.league, entrant)


def buy(change: LeagueChange, user: int, route: routes.BuyShip, design: Design) -> None:
    entrant, refit = _in_dock(change.league, user, route)
    rules.buy(refit, design, change.league.fleet_terms)
    change.answer = refit_panel.overview(change.league, entrant)


def cancel_purchase(change: LeagueChange, user: int, route: routes.CancelPurchase, mark: str) -> None:
    entrant, refit = _in_dock(change.league, user, route)
    if mark in (marks := list(map(fingerprint, refit.bought))):
        rules.cancel_purchase(refit, marks.index(mark), change.league.fleet_terms)
    change.answer = refit_panel.overview(change.league, entrant)


def finish(change: LeagueChange, user: int, route: routes.FinishRefit) -> None:
    entrant, _ = _in_dock(change.league, user, route)
    entrant.refit_done = True
    change.answer = refit_panel.finished(change.league, entrant)
