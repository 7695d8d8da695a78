"""A league's results, losses and rulings, round by round, as one reader may know them."""

from bot.display.message import Message, Row
from bot.display.text.markup import escape, small, split
from bot.display.text.words import some_of
from bot.leagues import news, routes
from bot.leagues.ruling_news import ruling_line
from bot.leagues.schedule import round_name
from bot.leagues.views import ERASED, Entrant, LeagueReader, LeagueView, Pairing, Replaced, Ruling
from bot.runtime.refusal import Refused
from bot.shipyard.panels import panel
from rules.basics.text import count
from rules.pickup import cost
from rules.pieces.setup import MAX_FLEET

_PAGE = 1500


def _before(league: LeagueView, rulings: list[Ruling]) -> LeagueView:
    """With each place under whoever held it then."""
    players = list(league.entrants)
    for ruling in reversed(rulings):
        if isinstance(ruling, Replaced):
            players[ruling.player] = players[ruling.player]._replace(user=ruling.outgoing, name=ERASED)
    return league._replace(entrants=players)


def _public_losses(league: LeagueView, number: int, pairing: Pairing, reader: int | None) -> list[str]:
    """What spectators saw, until the league's secrets are out."""
    players = {place: league.entrants[place] for place in pairing.players}
    withheld = pairing.decision and pairing.decision.withheld
    if not withheld and any(number in one.losses for one in players.values()):
        lost = {place: one.losses.get(number) for place, one in players.items() if place != reader}
        return [f"{news.who(players[place])} lost {news.ship_names(ships)}." for place, ships in lost.items() if ships]
    seen = [f"{count(ships, 'ship')} of {news.who(players[place])}'s" for place, ships in pairing.seen_lost.items()]
    return [f"Seen destroyed: {some_of(seen)}."] if seen else []


def _own_losses(league: LeagueView, number: int, entrant: Entrant) -> list[str]:
    toll = entrant.tolls.get(number)
    if not toll:
        return []
    worth = count(cost(toll.lost, league.terms.surcharge), "point")
    lines = [f"You lost {news.ship_names(toll.lost, MAX_FLEET)}: {worth}." if toll.lost else "You lost no ship."]
    if toll.destroyed and league.stage != "over":
        lines.append(f"You saw them lose {news.ship_names(toll.destroyed, MAX_FLEET)}.")
    return lines


def _heading(league: LeagueView, number: int) -> str:
    return f"**{round_name(league, number).capitalize()}**{news.mission_suffix(league, number)}"


def _round(reader: LeagueReader, number: int) -> str:
    rulings, own = reader.league.rulings, reader.league.place_of(reader.user)
    league = _before(reader.league, [one for one in rulings if one.round > number])
    lines = [_heading(league, number)]
    arrivals = [news.who(one) for one in league.entrants if one.missed and one.missed == number - 1]
    lines += [small(f"Joined: {some_of(arrivals)}.")] if arrivals else []
    for pairing in sorted(league.rounds[number - 1], key=lambda one: own not in one.players):
        lines.append(f"- {news.pairing_line(league, pairing)}")
        if reader.entrant and own in pairing.players:
            lines += _own_losses(league, number, reader.entrant)
        lines += map(small, _public_losses(league, number, pairing, own))
    for at, ruling in enumerate(rulings):
        if min(ruling.round, len(league.rounds)) == number:
            lines.append(small(ruling_line(_before(reader.league, rulings[at:]), ruling)))
    return "\n".join(lines)


def _pages(reader: LeagueReader) -> list[str]:
    """Oldest first, so that a button's page stays what it was."""
    pages: list[str] = []
    for number in range(1, len(reader.league.rounds) + 1):
        first, *rest = split(_round(reader, number), _PAGE)
        if pages and len(pages[-1]) + len(first) < _PAGE:
            pages[-1] += f"\n\n{first}"
        else:
            pages.append(first)
        pages += [f"{_heading(reader.league, number)}, continued\n{part}" for part in rest]
    return pages


def show(reader: LeagueReader, page: int | None = None) -> Message:
    """At the latest round with a result, unless a page is asked for."""
    league = reader.league
    if not league.rounds:
        raise Refused(f"League {league.id} has had no round, so it has no history.")
    pages = _pages(reader)
    if page is None:
        fought = [at for at, played in enumerate(league.rounds, 1) if any(one.was_contested for one in played)]
        heading = _heading(league, max(fought, default=1))
        page = next(at for at, text in enumerate(pages) if heading in text.split("\n"))
    page = max(0, min(page, len(pages) - 1))
    turns: Row = [
        routes.TurnHistory(league.id, to).button(label)
        for label, to in (("Earlier", page - 1), ("Later", page + 1))
        if 0 <= to < len(pages)
    ]
    return panel([f"### {escape(league.title)} · history", pages[page]], [turns] if turns else [])
