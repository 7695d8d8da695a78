"""What someone may have of a league, or else the refusal that says why not."""

from bot.leagues import schedule
from bot.leagues.routes import ForRefit
from bot.leagues.views import MOST_PLAYERS, NOBODY, Entrant, LeagueReader, LeagueView, PointsKind, departure_mark
from bot.matches.messages import refusals
from bot.runtime.refusal import Refused
from rules.basics.text import count, fold
from rules.campaign.refit import Refit
from rules.pickup import FleetTerms

_MOST_TABLE_POINTS = 100
_HAS_RULED = "Whoever has made a ruling in a league cannot then play in it."


def _require_open(league: LeagueView) -> None:
    if league.stage == "over":
        raise Refused(f"League {league.id} is over.")


def require_sign_up(league: LeagueView) -> None:
    _require_open(league)
    if league.stage == "running":
        raise Refused(f"League {league.id} has already started, so its fleets are fixed.")


def bar_to_late_entry(league: LeagueView) -> str | None:
    """Why nobody can join it, now that it has started."""
    if not league.campaign or league.format == "knockout":
        return f"League {league.id} has already started. Only a round-robin campaign can be joined later."
    if league.closing or len(league.rounds) == schedule.round_count(league):
        return f"League {league.id} has no round still to come."
    return f"League {league.id} is full, with {MOST_PLAYERS} players." if len(league.entrants) >= MOST_PLAYERS else None


def require_late_entry(league: LeagueView, user: int) -> None:
    if bar := bar_to_late_entry(league):
        raise Refused(bar)
    if league.has_played(user):
        advice = "An organiser who does not play can give you back your place, with /league replace."
        erased = not league.places_held(user)
        raise Refused(
            f"You have been in league {league.id}, and cannot start afresh. {'' if erased else advice}".strip()
        )
    if league.has_ruled(user):
        raise Refused(_HAS_RULED)
    if user == league.organiser and league.undecided:
        raise Refused("You organise this round's battles, so join once they are over.")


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


def require_amender(reader: LeagueReader) -> None:
    _require_open(reader.league)
    if reader.user != reader.league.organiser:
        raise Refused(refusals.ONLY_ORGANISER_CHANGES)
    if reader.league.stage != "signing up":
        raise Refused(f"League {reader.league.id} has already started, so its terms are fixed.")


def require_neutral(reader: LeagueReader) -> None:
    if reader.league.has_played(reader.user):
        raise Refused(f"You entered league {reader.league.id}, so another manager must do that.")


def require_closer(reader: LeagueReader, manager: bool) -> None:
    """A manager who is about to lose must not be able to deny the others a champion."""
    require_organiser(reader, manager, "close")
    if reader.user != reader.league.organiser and reader.league.stage == "running":
        require_neutral(reader)


def require_round(league: LeagueView, number: int) -> None:
    if not 0 < number <= schedule.most_rounds(league):
        raise Refused(f"League {league.id} has no round {number}: its last is {schedule.most_rounds(league)}.")


def bar_to_planning(reader: LeagueReader, manager: bool, number: int) -> str | None:
    """Why they cannot set that round's mission. It is public, so an organiser who plays may."""
    league = reader.league
    if league.stage == "over" or league.closing:
        return f"League {league.id} has no round still to come."
    if reader.user != league.organiser and (not manager or league.has_played(reader.user)):
        return "Only the league's organiser, or someone who manages the server and does not play, can set a mission."
    return f"Round {number} has begun, so its mission is fixed." if number < league.coming_round else None


def require_planner(reader: LeagueReader, manager: bool, number: int) -> None:
    if bar := bar_to_planning(reader, manager, number):
        raise Refused(bar)
    require_round(reader.league, number)


def require_referee(reader: LeagueReader, manager: bool, verb: str) -> None:
    league = reader.league
    if reader.user != league.organiser and not manager:
        raise Refused(f"Only the league's organiser, or someone who manages the server, can {verb}.")
    if league.has_played(reader.user):
        advice = "Someone who manages the server and has not played in it can."
        raise Refused(f"You entered league {league.id}, so you cannot {verb}. {advice}")
    if not league.rounds:
        raise Refused(f"League {league.id} has not started, so there is nothing to rule on.")


def player_choices(reader: LeagueReader) -> list[tuple[str, str]]:
    return [(one.name, str(one.user)) for one in reader.league.entrants if one.user != NOBODY]


def named_player(league: LeagueView, text: str) -> int:
    """By a mention, an id or a name."""
    wanted = fold(text[:100]).strip("<@!> ")
    named = {place: one for place, one in enumerate(league.entrants) if one.user != NOBODY}
    found = [place for place, one in named.items() if wanted == str(one.user)]
    found = found or [place for place, one in named.items() if wanted == fold(one.name).strip("<@!> ")]
    if len(found) != 1:
        fault = "more than one player of that name" if found else "no such player"
        raise Refused(f"League {league.id} has {fault}. Pick one from the list.")
    return found[0]


def require_may_take_over(league: LeagueView, place: int, heir: int) -> None:
    """Nobody holds two places, even one after the other: they would know a rival's fleet."""
    _require_open(league)
    player = league.entrants[place]
    if player.user == heir and not player.left:
        raise Refused("They have that place already.")
    if league.places_held(heir) - {place} or departure_mark(league.id, heir) in league.departed:
        raise Refused("Someone who has had one place in a league can never take another.")
    if heir == league.organiser and not league.places_held(heir):
        raise Refused("A league's organiser cannot take over a place in it.")
    if league.has_ruled(heir):
        raise Refused(_HAS_RULED)
    playing = any(place in one.players for one in league.undecided)
    if not playing and not schedule.has_round_to_come(league, place):
        raise Refused(f"{player.name} has no battle left to play in league {league.id}.")


def require_grantable(league: LeagueView, place: int, points: int, kind: PointsKind) -> None:
    player = league.entrants[place]
    if not points:
        raise Refused("Give a number of points other than 0.")
    if kind == "table":
        if league.format == "knockout":
            raise Refused("A knockout has no table. /league result decides who goes through.")
        if abs(points) > _MOST_TABLE_POINTS:
            worth = f"A win is worth {schedule.WIN}, and a grant at most {_MOST_TABLE_POINTS}."
            raise Refused(f"That is too many table points. {worth}")
        return
    if not league.campaign:
        raise Refused(f"League {league.id} is not a campaign, so it has no refits.")
    _require_open(league)
    if player.left or not schedule.has_round_to_come(league, place):
        raise Refused(f"{player.name} has no refit still to come.")
    # Any other floor would tell what they have saved.
    granted = league.refit_grant(place, league.coming_round)
    if granted + points < 0:
        most = count(granted, "point")
        raise Refused(f"You can take back only what was granted for their coming refit, which is {most}.")


def fleet_terms(reader: LeagueReader) -> FleetTerms:
    if not reader.entrant or not reader.league.is_new(reader.entrant):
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
