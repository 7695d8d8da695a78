"""What an organiser who does not play may do: replace a player, set a result and grant points. Each is made public."""

from bot.leagues import access, disputes, routes, ruling_news, schedule
from bot.leagues.campaign import homecoming, refitting
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import LONGEST_NAME, Decision, Granted, Offer, Pairing, PointsKind, Replaced, ResultSet
from bot.runtime.refusal import Refused
from rules.basics.text import shortened


def _crown_again(change: LeagueChange) -> None:
    league = change.league
    if league.stage == "over" and league.champion != schedule.champion(league.view):
        league.champion = schedule.champion(league.view)
        change.post(ruling_news.new_champion(league.view))


def offer_place(change: LeagueChange, user: int, manager: bool, player: str, heir: int) -> None:
    league = change.league
    access.require_referee(league.reader(user), manager, "replace a player")
    place = access.named_player(league.view, player)
    if heir == user:
        raise Refused("Whoever runs a league cannot take a place in it that way. Name someone else.")
    access.require_may_take_over(league.view, place, heir)
    if place in league.offers and league.offers[place].heir == heir:
        raise Refused("They have been asked already.")
    league.count_act()
    league.offers[place] = Offer(heir, user)
    change.post(ruling_news.offered(league.view, place))
    change.answer = ruling_news.offer_made(league.view, place)


def _offer(league: League, route: routes.ForOffer) -> Offer:
    offer = league.offers.get(route.place)
    if not offer or offer.heir != route.heir:
        raise Refused("That offer is no longer open.")
    return offer


def drop_offer(change: LeagueChange, user: int, manager: bool, route: routes.DeclinePlace) -> None:
    """Its heir declines it, or it is withdrawn."""
    league = change.league
    offer = _offer(league, route)
    if user != offer.heir:
        access.require_referee(league.reader(user), manager, "withdraw someone else's offer")
    del league.offers[route.place]
    change.post(ruling_news.offer_dropped(league.view, route.place, offer, declined=user == offer.heir))
    change.answer = ruling_news.OFFER_CLOSED


def take_place(change: LeagueChange, user: int, name: str, route: routes.TakePlace) -> None:
    league, place = change.league, route.place
    offer = _offer(league, route)
    if user != offer.heir:
        raise Refused("That offer is for someone else.")
    access.require_may_take_over(league.view, place, user)
    del league.offers[place]
    entrant = league.entrants[place]
    playing = next((one for one in league.undecided if place in one.players), None)
    ruling = Replaced(offer.by, len(league.rounds) + (not playing), place, entrant.user, user)
    league.rulings.append(ruling)
    if entrant.user != user and not entrant.left:
        change.tell(entrant, ruling_news.you_are_replaced(league.view, ruling))
    with refitting.replanning(change, "A player has come back in, which changes your next round."):
        entrant.user, entrant.name = user, shortened(name, LONGEST_NAME)
        entrant.left, entrant.no_shows = False, 0
    if entrant.refit:
        refitting.reopen(change, entrant, "This refit is yours to finish.")
    if playing and playing.battle:
        playing.reseating = True
        homecoming.brief(change, place, playing)
    change.post(ruling_news.announced(league.view, ruling))
    change.answer = ruling_news.place_taken(league.view, entrant, playing)


def _call_off(league: League, pairing: Pairing) -> None:
    """Its report will count for nothing, so the fleets stay as they sailed."""
    if pairing.battle and not pairing.decision:
        league.called_off.append(pairing.battle)
        pairing.battle, pairing.reseating = None, False


def set_result(change: LeagueChange, user: int, manager: bool, route: routes.SetResult) -> None:
    league = change.league
    access.require_referee(league.reader(user), manager, "set a result")
    found = disputes.dispute(league.view, route.player, route.outcome, route.round)
    if found.interrupts != route.interrupts:
        change.answer = ruling_news.confirm(league.view, route.player, route.outcome, found)
        return
    league.count_act()
    pairing, onward, winner = found.pairing, found.onward, found.winner
    _call_off(league, onward or pairing)
    with refitting.replanning(change, "A result has been changed, and so has your next round."):
        pairing.decision = Decision("ruled", winner, withheld=bool(pairing.decision and pairing.decision.withheld))
        if league.format == "knockout":
            league.coming = []
    if onward and winner is not None:
        onward.players = [winner if player in pairing.players else player for player in onward.players]
        onward.thread, onward.replayed = None, False
        refitting.refit_at_once(change, league.entrants[winner])
    first = route.player if winner is None else winner
    ruling = ResultSet(user, found.round, first, pairing.rival_of(first), drawn=winner is None)
    league.rulings.append(ruling)
    change.post(ruling_news.announced(league.view, ruling, ruling_news.consequences(league.view, found, route)))
    change.answer = ruling_news.DONE
    _crown_again(change)


def grant(change: LeagueChange, user: int, manager: bool, player: str, points: int, kind: PointsKind) -> None:
    league = change.league
    access.require_referee(league.reader(user), manager, "grant points")
    place = access.named_player(league.view, player)
    access.require_grantable(league.view, place, points, kind)
    league.count_act()
    ruling = Granted(user, len(league.rounds), place, points, kind)
    league.rulings.append(ruling)
    if kind == "refit":
        refitting.add_funds(change, league.entrants[place], points)
    change.post(ruling_news.announced(league.view, ruling))
    change.answer = ruling_news.DONE
    _crown_again(change)
