"""Buying ships in a refit: the fleet's own designs, the player's, the server's and the catalogue's."""

from typing import NamedTuple

from bot.display.message import MENU_SIZE, Message, Note, Row
from bot.display.text.markup import small
from bot.leagues import access
from bot.leagues.campaign import routes
from bot.leagues.views import LeagueReader
from bot.runtime.refusal import Refused
from bot.shipyard.appraisal import not_offered
from bot.shipyard.library import Library, fingerprint
from bot.shipyard.panels import panel
from bot.shipyard.shelves import Shelf, ShelfItem, design_shelves, for_sale, page_turned_to, shelf_options
from rules.campaign.refit import Refit, obstacle
from rules.designs.design import Design
from rules.pickup import FleetTerms, cost


class Shopper(NamedTuple):
    """What the shop needs of a league, since a library is opened apart from it."""

    league: int
    round: int
    guild: int
    refit: Refit
    terms: FleetTerms


def shopper(reader: LeagueReader, route: routes.ForRefit) -> Shopper:
    league = reader.league
    return Shopper(league.id, route.round, league.guild, access.refit(reader, route), league.terms.fleet_terms)


def _shelves(library: Library, refit: Refit) -> list[Shelf]:
    known = list(dict.fromkeys(ship.as_new for ship in (*refit.lost, *refit.ships)))[:MENU_SIZE]
    own = Shelf("fleet", "This fleet's designs", "Its lost ships too", [ShelfItem(design) for design in known])
    return [own, *design_shelves(library)]


def shop(library: Library, shopper: Shopper, chosen: str) -> Message:
    """At the chosen shelf, or else the first that has anything to buy."""
    league, number, _, refit, terms = shopper
    shelves = _shelves(library, refit)

    def on_sale(shelf: Shelf) -> list[Design]:
        return [design for design in shelf.designs if not obstacle(refit, design, terms)]

    shelf = next((one for one in shelves if one.key == chosen), None) or next(filter(on_sale, shelves), shelves[0])
    funds = refit.funds - cost(refit.bought, terms.surcharge)
    room = terms.limit - cost([*refit.kept.values(), *refit.bought], terms.surcharge)
    lines = [
        f"You have **{funds}** to spend, and room for **{room}** under the limit of {terms.limit}.",
        small("Ships that you buy are paid for before any repair."),
    ]
    lines += not_offered(shelf.designs, on_sale(shelf), terms.cloaks)
    racks = shelf_options(shelves, shelf.key, page_turned_to(chosen))
    rows: list[Row] = [
        [Note(small("Choose a navy, and then a ship."))],
        [routes.ShowShop(league, number).menu("Choose from another navy", racks)],
    ]
    if offers := for_sale(on_sale(shelf), terms.surcharge):
        rows.append([routes.BuyShip(league, number).menu("Buy one of its ships", offers)])
    else:
        advice = " Scrapping a ship makes room." if room < funds else ""
        lines.append(f"You cannot afford or fit any of these.{advice}")
    return panel(lines, [*rows, [routes.ShowRefit(league, number).button("Back")]])


def design_chosen(library: Library, shopper: Shopper, mark: str) -> Design:
    for shelf in _shelves(library, shopper.refit):
        for design in shelf.designs:
            if fingerprint(design) == mark:
                return design
    raise Refused("That design has been changed or deleted. Press Buy a ship again.")
