"""What a player does in a refit. Each action answers with the panel as it then is."""

from bot.leagues import access
from bot.leagues.campaign import refit_panel, routes
from bot.leagues.league import LeagueChange
from bot.shipyard.library import fingerprint
from rules.campaign import refit as rules
from rules.designs.design import Design


def set_care(change: LeagueChange, user: int, route: routes.SetCare) -> None:
    reader = change.league.reader(user)
    refit = access.refit(reader, route)
    access.require_ship(refit, route.place)
    rules.set_care(refit, route.place, route.care, reader.league.terms.fleet_terms)
    change.answer = refit_panel.overview(reader)


def set_saving(change: LeagueChange, user: int, route: routes.SetSaving) -> None:
    reader = change.league.reader(user)
    access.refit(reader, route).saving = route.saving
    change.answer = refit_panel.overview(reader)


def buy(change: LeagueChange, user: int, route: routes.BuyShip, design: Design) -> None:
    reader = change.league.reader(user)
    rules.buy(access.refit(reader, route), design, reader.league.terms.fleet_terms)
    change.answer = refit_panel.overview(reader)


def cancel_purchase(change: LeagueChange, user: int, route: routes.CancelPurchase, mark: str) -> None:
    reader = change.league.reader(user)
    refit = access.refit(reader, route)
    marks = [fingerprint(design) for design in refit.bought]
    if mark in marks:
        rules.cancel_purchase(refit, marks.index(mark), reader.league.terms.fleet_terms)
    change.answer = refit_panel.overview(reader)


def finish(change: LeagueChange, user: int, route: routes.FinishRefit) -> None:
    reader = change.league.reader(user)
    access.refit(reader, route)
    entrant = access.entrant(reader)
    entrant.refit_done = True
    change.answer = refit_panel.finished(change.league.view, entrant)
