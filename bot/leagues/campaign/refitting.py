"""A campaign between battles: fleets come home, are refitted as their players choose, and go out again."""

from bot.leagues import access, routes, schedule
from bot.leagues.campaign import dossiers, refit_panel
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import NOBODY, Pairing
from bot.matches.model.change import BattleReport
from bot.shipyard.library import fingerprint
from rules.campaign import refit as rules
from rules.campaign.dossier import Dossier
from rules.designs.design import Design


def come_home(league: League, pairing: Pairing, report: BattleReport, replayed: bool) -> None:
    """A drawn knockout battle is `replayed` with the fleets as they were, so only what was learned lasts."""
    players = league.places_by_side(pairing)
    meet_again = replayed or schedule.meets_again(league.view)
    for side, home in report.homecomings.items():
        entrant = league.entrants[players[side]]
        rival = next(player for other, player in players.items() if other != side)
        if entrant.user == NOBODY:
            continue
        if not replayed:
            entrant.fleet, entrant.lost = home.survivors, home.casualties
        known = entrant.dossiers.pop(rival, Dossier())
        if meet_again and league.entrants[rival].user != NOBODY:
            entrant.dossiers[rival] = known.after(home.sightings)


def brief(change: LeagueChange, pairing: Pairing) -> None:
    """As their battle opens, each is shown what they know of the other."""
    league = change.league
    for player, rival in (pairing.players, pairing.players[::-1]):
        entrant = league.entrants[player]
        if entrant.dossiers.get(rival, Dossier()).designs:
            change.tell(entrant, dossiers.dossier(league.view, entrant, rival))


def refit_fleets(change: LeagueChange) -> bool:
    """Opens the refits after a round, and closes them in time. True once the next round may be paired."""
    league = change.league
    if not league.campaign or not league.rounds:
        return True
    paired = [league.entrants[player] for pairing in schedule.next_round(league.view) for player in pairing.players]
    going_on = [entrant for entrant in paired if not entrant.left]
    if len(going_on) > 1:
        if league.refit_due is None:
            league.refit_due = change.now + league.campaign.refit_time
            for entrant in going_on:
                funds = entrant.banked + league.campaign.allowance
                entrant.refit = rules.open_refit(entrant.fleet, entrant.lost, funds, league.terms.fleet_terms)
                change.tell(entrant, refit_panel.notice(league.view, entrant))
        if change.now < league.refit_due and not all(entrant.refit_done for entrant in going_on):
            return False
    for entrant in league.entrants:
        if not entrant.refit:
            continue
        if not (entrant.refit_done or entrant.left):
            change.tell(entrant, refit_panel.time_is_up(league.view, entrant.refit))
        done = rules.outcome(entrant.refit, league.terms.fleet_terms)
        entrant.fleet, entrant.banked, entrant.lost = done.fleet, done.left, []
        entrant.refit, entrant.refit_done = None, False
    league.refit_due = None
    return True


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
    refit = access.refit(reader, route)
    access.entrant(reader).refit_done = True
    change.answer = refit_panel.finished(change.league.view, refit)
