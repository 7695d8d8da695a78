"""What someone may have of a league, or else the refusal that says why not."""

from bot.leagues.routes import ForRefit
from bot.leagues.views import Entrant, LeagueReader, LeagueView
from bot.matches.messages import refusals
from bot.runtime.refusal import Refused
from rules.campaign.refit import Refit
from rules.pickup import FleetTerms


def _require_open(league: LeagueView) -> None:
    if league.stage == "over":
        raise Refused(f"League {league.id} is over.")


def require_sign_up(league: LeagueView) -> None:
    _require_open(league)
    if league.stage == "running":
        raise Refused(f"League {league.id} has already started, so its players and fleets are fixed.")


def entrant(reader: LeagueReader) -> Entrant:
    _require_open(reader.league)
    if not reader.entrant or reader.entrant.left:
        advice = " Press Join first." if reader.league.stage == "signing up" else ""
        raise Refused(f"You are not in league {reader.league.id}.{advice}")
    return reader.entrant


def require_organiser(reader: LeagueReader, manager: bool, verb: str) -> None:
    _require_open(reader.league)
    if reader.user != reader.league.organiser and not manager:
        raise Refused(f"Only its organiser, or someone who manages the server, can {verb} a league.")


def require_neutral(reader: LeagueReader) -> None:
    if reader.entrant:
        raise Refused(f"You entered league {reader.league.id}, so another manager must do that.")


def require_closer(reader: LeagueReader, manager: bool) -> None:
    """A manager who is about to lose must not be able to deny the others a champion."""
    require_organiser(reader, manager, "close")
    if reader.user != reader.league.organiser and reader.league.stage == "running":
        require_neutral(reader)


def fleet_terms(reader: LeagueReader) -> FleetTerms:
    require_sign_up(reader.league)
    entrant(reader)
    if not reader.league.terms.points:
        raise Refused(refusals.FLEETS_ARE_GIVEN)
    return reader.league.terms.fleet_terms


def refit(reader: LeagueReader, route: ForRefit | None) -> Refit:
    league, open_refit = reader.league, entrant(reader).refit
    if not league.campaign:
        raise Refused(f"League {league.id} is not a campaign: its fleets start each battle as new.")
    if route and route.round != league.coming_round:
        raise Refused(f"The refit for round {route.round} is over.")
    if not open_refit:
        raise Refused("You have no refit now. If you play in the next round, you get one when this round is over.")
    return open_refit


def require_ship(refit: Refit, place: int) -> None:
    if not 0 <= place < len(refit.ships):
        raise Refused("You have no such ship. /league refit shows your fleet.")
