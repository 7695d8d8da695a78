"""What is said of an organiser's rulings, before and after."""

from collections.abc import Sequence
from typing import assert_never

from bot.display.message import Message, Row
from bot.display.text.markup import mention, small
from bot.leagues import access, disputes, news, routes
from bot.leagues.disputes import Dispute
from bot.leagues.schedule import round_name
from bot.leagues.views import (
    NOBODY,
    Entrant,
    Granted,
    LeagueReader,
    LeagueView,
    Offer,
    Outcome,
    Pairing,
    Replaced,
    ResultSet,
    Ruling,
)
from rules.basics.text import count

DONE = Message("Done, and announced in the league's channel.")
OFFER_CLOSED = Message("The offer is closed, and nothing has changed.")
_RATINGS = small("Ratings, `/stats` and any losses stay as they were fought.")


def _person(user: int, otherwise: str) -> str:
    return mention(user) if user != NOBODY else otherwise


def _pings(*users: int) -> tuple[int, ...]:
    return tuple(user for user in dict.fromkeys(users) if user != NOBODY)


def _result(league: LeagueView, player: int, rival: int, drawn: bool) -> str:
    verb = "drew with" if drawn else "beat"
    return f"{news.who(league.entrants[player])} {verb} {news.who(league.entrants[rival])}"


def ruling_line(league: LeagueView, ruling: Ruling) -> str:
    by, player = _person(ruling.by, "An organiser"), news.who(league.entrants[ruling.player])
    match ruling:
        case Replaced() if ruling.heir == ruling.outgoing != NOBODY:
            return f"{by} let {mention(ruling.heir)} back in."
        case Replaced():
            outgoing, heir = (_person(user, "a former player") for user in (ruling.outgoing, ruling.heir))
            return f"{by} replaced {outgoing} with {heir}."
        case ResultSet():
            result = _result(league, ruling.player, ruling.rival, ruling.drawn)
            return f"{by} ruled that {result} in {round_name(league, ruling.round)}."
        case Granted():
            points = count(abs(ruling.points), f"{ruling.kind} point")
            return f"{by} granted {player} {points}." if ruling.points > 0 else f"{by} took {points} from {player}."
        case _:
            assert_never(ruling)


def announced(league: LeagueView, ruling: Ruling, more: Sequence[str] = ()) -> Message:
    concerned = (ruling.player, ruling.rival) if isinstance(ruling, ResultSet) else (ruling.player,)
    text = "\n".join([f"{news.name(league)}: {ruling_line(league, ruling)}", *more])
    return Message(text, mentions=_pings(*(league.entrants[player].user for player in concerned)))


def new_champion(league: LeagueView) -> Message:
    return Message(f"{news.name(league)}, by that ruling: {news.verdict(league)}")


def offered(league: LeagueView, place: int) -> Message:
    offer, player = league.offers[place], league.entrants[place]
    if offer.heir == player.user:
        invitation = f"to come back to {news.name(league)}, with your results and fleet as they stand"
    else:
        invitation = f"to take over from {news.who(player)} in {news.name(league)}"
        invitation += f": their results{', their fleet' if league.terms.points else ''} and any battle under way"
    answers: Row = [
        routes.TakePlace(league.id, place, offer.heir).button("Take the place", "success"),
        routes.DeclinePlace(league.id, place, offer.heir).button("No, thanks"),
    ]
    text = f"{mention(offer.heir)}: {mention(offer.by)} invites you {invitation}."
    return Message(text, [answers], mentions=_pings(offer.heir, player.user))


def offer_made(league: LeagueView, place: int) -> Message:
    heir = league.offers[place].heir
    withdraw = routes.DeclinePlace(league.id, place, heir).button("Withdraw the offer")
    text = f"{mention(heir)} has been asked in the league's channel. Nothing changes until they accept."
    return Message(text, [[withdraw]])


def offer_dropped(league: LeagueView, place: int, offer: Offer, declined: bool) -> Message:
    heir, whose = mention(offer.heir), f"{news.who(league.entrants[place])}'s place"
    told = f"{heir} will not take {whose}." if declined else f"the offer of {whose} to {heir} is withdrawn."
    return Message(f"{news.name(league)}: {told}", mentions=_pings(offer.by) if declined else ())


def you_are_replaced(league: LeagueView, ruling: Replaced) -> Message:
    by = _person(ruling.by, "An organiser")
    return Message(f"{by} has given your place in {news.name(league)} to {mention(ruling.heir)}.")


def place_taken(league: LeagueView, entrant: Entrant, playing: Pairing | None) -> Message:
    coming = "The battle under way comes to you by DM." if playing else "Each of your battles will come by DM."
    lines = [f"You are in {news.name(league)}. {coming}"]
    if entrant.fleet:
        lines.append(news.own_fleet(league, entrant).text)
    return Message("\n".join(lines))


def consequences(league: LeagueView, found: Dispute, route: routes.SetResult) -> list[str]:
    lines = []
    if route.interrupts:
        fleets = ", and its fleets return as they sailed" if league.campaign else ""
        lines.append(f"Battle {route.interrupts} is called off{fleets}.")
    if found.onward and found.winner is not None:
        lines.append(f"{news.who(league.entrants[found.winner])} plays in {round_name(league, found.round + 1)}.")
    return [*lines, _RATINGS] if found.pairing.battle and found.pairing.battle != route.interrupts else lines


def confirm(league: LeagueView, player: int, outcome: Outcome, found: Dispute) -> Message:
    first = player if found.winner is None else found.winner
    result = _result(league, first, found.pairing.rival_of(first), found.winner is None)
    route = routes.SetResult(league.id, found.round, player, outcome, found.interrupts)
    lines = [
        f"Rule that {result} in {round_name(league, found.round)} of {news.name(league)}?",
        f"As it stands: {news.pairing_line(league, found.pairing)}.",
        *consequences(league, found, route),
    ]
    return Message("\n".join(lines), [[route.button("Set it, and announce it", "danger")]])


def confirm_result(reader: LeagueReader, manager: bool, player: str, outcome: Outcome, number: int | None) -> Message:
    league = reader.league
    access.require_referee(reader, manager, "set a result")
    place = access.named_player(league, player)
    return confirm(league, place, outcome, disputes.dispute(league, place, outcome, number))
