"""A campaign between battles: fleets are refitted as their players choose, for the round that they were told of."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.leagues import access, redraw, routes, schedule
from bot.leagues.campaign import refit_clock, refit_panel
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import Entrant
from bot.shipyard.library import fingerprint
from rules.campaign import refit as rules
from rules.campaign.refit import Refit
from rules.designs.design import Design


def _new_refit(league: League, entrant: Entrant, for_round: int) -> Refit:
    """A grant comes on top of any relief, which would otherwise swallow it."""
    view = league.view
    assert league.campaign
    if view.is_new(entrant):
        refit = Refit(entrant.fleet, 0)
    else:
        funds = entrant.banked + league.campaign.allowance
        refit = rules.open_refit(entrant.fleet, entrant.lost, funds, league.terms.fleet_terms)
    refit.funds += view.refit_grant(view.place(entrant), for_round)
    return refit


def _close_refit(league: League, entrant: Entrant, for_round: int) -> None:
    assert entrant.refit
    done = rules.outcome(entrant.refit, league.terms.fleet_terms)
    entrant.fleet, entrant.banked, entrant.lost = done.fleet, done.left, []
    entrant.refit, entrant.refit_done, entrant.refitted_for = None, False, for_round


def refit_fleets(change: LeagueChange) -> bool:
    """Opens the refits after a round, and closes them in time. True once the next round may be paired."""
    league = change.league
    if not league.campaign or not league.rounds:
        return True
    league.coming = schedule.next_round(league.view)
    going_on = [league.entrants[player] for player in _prospects(league)]
    if len(going_on) > 1:
        due = league.refit_due or refit_clock.set_due(change, change.now + league.campaign.refit_time)
        for entrant in going_on:
            if not entrant.refit:
                entrant.refit = _new_refit(league, entrant, len(league.rounds) + 1)
                change.tell(entrant, refit_panel.notice(league.view, entrant))
                refit_clock.warn(change, entrant)
        if change.now < due and not all(entrant.refit_done for entrant in going_on):
            return False
    for entrant in league.entrants:
        if not entrant.refit:
            continue
        if not (entrant.refit_done or entrant.left):
            change.tell(entrant, refit_panel.time_is_up(league.view, entrant))
        _close_refit(league, entrant, len(league.rounds) + 1)
    league.refit_due = None
    return True


def refit_at_once(change: LeagueChange, entrant: Entrant) -> None:
    """For one whom a ruling puts into a round that has begun."""
    league = change.league
    if league.campaign and not entrant.left and entrant.refitted_for != len(league.rounds):
        entrant.refit = _new_refit(league, entrant, len(league.rounds))
        change.tell(entrant, refit_panel.done_for_you(league.view, entrant))
        _close_refit(league, entrant, len(league.rounds))


def _prospects(league: League) -> dict[int, list[int]]:
    """For each player of the coming round, its two sides' players; or only themselves, if they have no battle."""
    return {player: seated for seated in map(league.view.present, league.coming) for player in seated}


def _allow_time(change: LeagueChange) -> None:
    league = change.league
    assert league.campaign and league.refit_due
    refit_clock.set_due(change, max(league.refit_due, change.now + league.campaign.refit_time / 2))


def reopen(change: LeagueChange, entrant: Entrant, why: str) -> None:
    """Their choices stay, but the round waits for them again."""
    entrant.refit_done = False
    _allow_time(change)
    change.tell(entrant, refit_panel.notice(change.league.view, entrant, why))


def reopen_all(change: LeagueChange, why: str) -> None:
    for player, seated in _prospects(change.league).items():
        if len(seated) > 1:
            reopen(change, change.league.entrants[player], why)


@contextmanager
def replanning(change: LeagueChange, why: str) -> Iterator[None]:
    """Around a change to who is in the coming round. During a refit, those whom it affects are asked again."""
    league = change.league
    before = _prospects(league)
    yield
    if not league.refit_due:
        return
    league.coming = schedule.next_round(league.view)
    for player, entrant in enumerate(league.entrants):
        if schedule.is_knocked_out(league.view, player):
            entrant.refit, entrant.refit_done = None, False
        elif not entrant.left and player not in _prospects(league):
            league.coming = redraw.with_room_for(league.view, player)
    for player, prospect in _prospects(league).items():
        if prospect != before.get(player):
            _allow_time(change)
            if player in before:
                reopen(change, league.entrants[player], why)


def add_funds(change: LeagueChange, entrant: Entrant, points: int) -> None:
    """To a refit that is open. One that opens later counts the grant itself."""
    refit = entrant.refit
    if not refit:
        return
    refit.funds += points
    if points < 0:
        refit.bought, refit.care = [], {}
    cleared = "A grant was taken back, so your choices are cleared."
    reopen(change, entrant, f"You have been granted {points} more." if points > 0 else cleared)


def start_with(change: LeagueChange, newcomer: Entrant) -> None:
    """The fleet that they have just picked."""
    newcomer.refit = _new_refit(change.league, newcomer, newcomer.missed + 1)
    change.answer = refit_panel.notice(change.league.view, newcomer)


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
