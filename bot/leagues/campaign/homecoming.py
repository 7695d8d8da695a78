"""What a campaign keeps of a battle: survivors, losses and dossiers."""

from bot.leagues import schedule
from bot.leagues.campaign import dossiers
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import NOBODY, Entrant, Pairing, Toll
from bot.matches.model.change import BattleReport
from rules.campaign.aftermath import Homecoming
from rules.campaign.dossier import Dossier


def _take_in(entrant: Entrant, home: Homecoming) -> None:
    """If none of their own ships sailed, those that fought were only lent."""
    stayed = [entrant.fleet[place] for place in entrant.stayed]
    if stayed and stayed == entrant.fleet:
        entrant.lost = []
    else:
        entrant.fleet, entrant.lost = [*home.survivors, *stayed], home.casualties
    entrant.stayed = []


def come_home(league: League, pairing: Pairing, report: BattleReport, replayed: bool) -> None:
    """A drawn knockout battle is `replayed` with the fleets as they were, so only what was learned lasts."""
    players = league.places_by_side(pairing)
    meet_again = replayed or schedule.may_meet_again(league.view)
    for side, home in report.homecomings.items():
        entrant = league.entrants[players[side]]
        rival = pairing.rival_of(players[side])
        if entrant.user == NOBODY:
            continue
        sightings = home.sightings if league.entrants[rival].user != NOBODY else []
        if not replayed:
            _take_in(entrant, home)
            destroyed = [seen.design for seen in sightings if seen.hull == 0]
            entrant.tolls[len(league.rounds)] = Toll(entrant.lost, destroyed)
        known = entrant.dossiers.pop(rival, Dossier())
        if meet_again and league.entrants[rival].user != NOBODY:
            entrant.dossiers[rival] = known.after(sightings)


def brief(change: LeagueChange, player: int, pairing: Pairing) -> None:
    """As they take their seat, a player is shown what they know of the other."""
    league, rival = change.league, pairing.rival_of(player)
    entrant = league.entrants[player]
    if entrant.dossiers.get(rival, Dossier()).designs:
        change.tell(entrant, dossiers.dossier(league.view, entrant, rival))
