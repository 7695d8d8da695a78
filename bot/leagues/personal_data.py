"""Showing and erasing what a league holds about one person."""

import msgspec

from bot.leagues import agreeing, entering
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import ERASED, NOBODY, LeagueReader, Replaced, departure_mark


def disclose(reader: LeagueReader) -> dict[str, object]:
    league, user, entry = reader.league, reader.user, msgspec.to_builtins(reader.entrant)
    held = league.places_held(user)
    rulings = [one for one in league.rulings if one.by == user or one.player in held]
    offers = [one for one in league.offers.values() if user in (one.heir, one.by)]
    about = {"id": league.id, "title": league.title, "organiser": user == league.organiser, "entry": entry}
    return about | {"rulings": msgspec.to_builtins(rulings), "offers": msgspec.to_builtins(offers)}


def _forget_rulings(league: League, user: int) -> None:
    def unnamed(other: int) -> int:
        return NOBODY if other == user else other

    for ruling in league.rulings:
        ruling.by = unnamed(ruling.by)
        if isinstance(ruling, Replaced):
            ruling.outgoing, ruling.heir = unnamed(ruling.outgoing), unnamed(ruling.heir)
    league.offers = {
        place: offer
        for place, offer in league.offers.items()
        if user not in (offer.heir, offer.by, league.entrants[place].user)
    }


def _forget_ships(league: League, place: int) -> None:
    """Their rivals hold copies of their designs."""
    entrant = league.entrants[place]
    entrant.fleet, entrant.lost, entrant.banked, entrant.refit = [], [], 0, None
    entrant.dossiers, entrant.tolls, entrant.sails_first, entrant.stayed = {}, {}, [], []
    for other, rival in enumerate(league.entrants):
        rival.dossiers.pop(place, None)
        for number, toll in rival.tolls.items():
            if any({place, other} == set(one.players) for one in league.rounds[number - 1]):
                toll.destroyed = []


def forget(change: LeagueChange, user: int) -> None:
    """Their results stand, with no name, and they drop out of whatever is still to be played."""
    league = change.league
    if user == league.organiser:
        league.organiser = NOBODY
    if league.stage == "running" and league.view.places_held(user):
        league.departed.append(departure_mark(league.id, user))
    _forget_rulings(league, user)
    agreeing.note_departure(league, user)
    if entrant := league.entrant(user):
        if league.stage != "over" and not entrant.left:
            entering.leave(change, user, league.stage)
        place = league.view.place_of(user)
        if place is not None:
            _forget_ships(league, place)
        entrant.user, entrant.name = NOBODY, ERASED


def keeps_a_mark(reader: LeagueReader) -> bool:
    return departure_mark(reader.league.id, reader.user) in reader.league.departed
