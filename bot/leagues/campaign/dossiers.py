"""What a player has identified of the rival whom they are about to meet again."""

from collections import Counter
from functools import partial

from bot.display.message import Message, Option
from bot.display.text.markup import escape, small
from bot.display.text.words import some_of
from bot.leagues import access, news, routes, schedule
from bot.leagues.menus import menus
from bot.leagues.views import Entrant, LeagueReader, LeagueView
from bot.runtime.refusal import Refused
from bot.shipyard.cards import design_sheet
from bot.shipyard.library import fingerprint
from bot.shipyard.shelves import outline
from rules.campaign.dossier import Dossier, Sighting
from rules.mechanics.ship_class import ship_class

_MOST_LINES = 8
_MOST_MENUS = 5


def rival_of(league: LeagueView, entrant: Entrant) -> int | None:
    """In the coming round during a refit, and otherwise in the battle that they have to play."""
    pairings = league.undecided if league.refit_due is None else schedule.next_round(league)
    for pairing in pairings:
        others = [player for player in pairing.players if league.entrants[player].user != entrant.user]
        if others and len(others) < len(pairing.players):
            return others[0]
    return None


def _fate(seen: Sighting) -> str:
    if seen.hull is None:
        return "cloaked at the end"
    return f"left with hull {seen.hull} of {seen.design.boxes}" if seen.hull else "lost"


def dossier(league: LeagueView, entrant: Entrant, rival: int) -> Message:
    known, who = entrant.dossiers.get(rival, Dossier()), news.who(league.entrants[rival])
    if not known.designs:
        return Message(f"You have identified none of {who}'s ships in {news.name(league)}.")
    ships = []
    for seen, number in Counter(known.latest).items():
        many = f"{number} x " if number > 1 else ""
        ships.append(f"- {many}**{escape(seen.design.name)}**, {ship_class(seen.design)}: {_fate(seen)}")
    if len(ships) > _MOST_LINES:
        ships[_MOST_LINES - 1 :] = ["- The menu has the rest."]
    lines = [f"**{escape(league.title)}** · your dossier on {who}"]
    lines += ["When you last met, you identified:", *ships] if ships else []
    if known.earlier:
        lines.append(f"From earlier battles: {some_of([escape(design.name) for design in known.earlier])}.")
    tracks = ", and your sensors must still find which track is which" if league.terms.field.has_sensors else ""
    lines.append(small(f"They may have refitted since{tracks}."))
    options = [Option(design.name, fingerprint(design), outline(design)) for design in known.designs]
    rows = menus(partial(routes.ShowSighted, league.id), "See a design", options)
    return Message("\n".join(lines), rows[:_MOST_MENUS])


def show(reader: LeagueReader) -> Message:
    league, entrant = reader.league, access.entrant(reader)
    if not league.campaign:
        raise Refused(f"League {league.id} is not a campaign, so it keeps no dossiers.")
    rival = rival_of(league, entrant)
    if rival is None:
        raise Refused("You have no opponent just now. Your dossier opens when you are about to meet one again.")
    return dossier(league, entrant, rival)


def show_design(reader: LeagueReader, mark: str) -> Message:
    for known in access.entrant(reader).dossiers.values():
        for design in known.designs:
            if fingerprint(design) == mark:
                return design_sheet(design)
    raise Refused("That design is no longer in your dossiers. /league dossier shows what is.")
