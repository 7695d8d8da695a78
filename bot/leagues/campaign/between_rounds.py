"""What a campaign does by itself between battles: fleets come home, are refitted, and go out again."""

from bot.leagues import schedule
from bot.leagues.campaign import dossiers, refit_panel
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import NOBODY, Entrant, Pairing
from bot.matches.model.change import BattleReport
from rules.campaign.dossier import Dossier
from rules.campaign.refit import open_refit, outcome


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


def _going_on(league: League) -> list[Entrant]:
    paired = (league.entrants[player] for pairing in schedule.next_round(league.view) for player in pairing.players)
    return [entrant for entrant in paired if not entrant.left]


def refit_fleets(change: LeagueChange) -> bool:
    """Opens the refits after a round, and closes them in time. True once the next round may be paired."""
    league = change.league
    if not league.campaign or not league.rounds:
        return True
    going_on = _going_on(league)
    if len(going_on) > 1:
        if league.refit_due is None:
            league.refit_due = change.now + league.campaign.refit_time
            for entrant in going_on:
                funds = entrant.banked + league.campaign.allowance
                entrant.refit = open_refit(entrant.fleet, entrant.lost, funds, league.terms.fleet_terms)
                change.tell(entrant, refit_panel.notice(league.view, entrant))
        if change.now < league.refit_due and not all(entrant.refit_done for entrant in going_on):
            return False
    for entrant in league.entrants:
        _close_refit(change, entrant)
    league.refit_due = None
    return True


def _close_refit(change: LeagueChange, entrant: Entrant) -> None:
    if not entrant.refit:
        return
    if not (entrant.refit_done or entrant.left):
        change.tell(entrant, refit_panel.time_is_up(change.league.view, entrant))
    done = outcome(entrant.refit, change.league.terms.fleet_terms)
    entrant.fleet, entrant.banked, entrant.lost = done.fleet, done.left, []
    entrant.refit, entrant.refit_done = None, False
