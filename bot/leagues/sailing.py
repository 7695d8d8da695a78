"""The fleet that each player takes into a battle."""

from bot.leagues import access, fleet_panel
from bot.leagues.fleet_panel import Sortie
from bot.leagues.league import LeagueChange
from bot.leagues.views import Entrant
from bot.shipyard.library import fingerprint
from rules.campaign.sortie import sent_first
from rules.designs.design import Design
from rules.drafting import drawn_fleet


def send_ship(change: LeagueChange, user: int, mark: str) -> None:
    """One that is no longer staying home is left as it is."""
    reader = change.league.reader(user)
    entrant = access.entrant(reader)
    if reader.league.terms.points:
        sortie = fleet_panel.next_sortie(reader.league, entrant)
        if name := next((ship.name for ship in sortie.staying if fingerprint([ship.name]) == mark), None):
            entrant.sails_first = sent_first(sortie.fleet, sortie.terms, entrant.sails_first, name)
    change.answer = fleet_panel.show(reader)


def set_out(change: LeagueChange, entrant: Entrant, side: str) -> list[Design]:
    """For this round's battle. A side with a budget that none of their ships fits is lent a fleet."""
    league = change.league
    sortie = Sortie.of(entrant.fleet, league.view.terms_for_round(len(league.rounds)), side, entrant.sails_first)
    entrant.stayed = sortie.home
    if sortie.home:
        change.tell(entrant, fleet_panel.has_sailed(league.view, sortie))
    if sortie.terms.budget and not sortie.sailing:
        return drawn_fleet(sortie.terms, league.seed, f"lent/{len(league.rounds)}/{side}/{entrant.user}")
    return sortie.sailing
