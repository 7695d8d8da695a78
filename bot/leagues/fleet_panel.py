"""A player's own fleet, and which of it sails when a mission has no room for it all."""

from functools import partial
from typing import NamedTuple, Self

from bot.display.message import Message, Option
from bot.display.text.markup import escape, small
from bot.display.text.ship_sheet import wear_words
from bot.display.text.words import side_name
from bot.leagues import access, news, routes, schedule
from bot.leagues.menus import menus
from bot.leagues.views import Entrant, LeagueReader, LeagueView
from bot.matches.messages import refusals
from bot.matches.model.terms import PublicTerms
from bot.runtime.refusal import Refused
from bot.shipyard.library import fingerprint
from bot.shipyard.panels import panel
from rules.campaign.refit import outcome
from rules.campaign.sortie import staying
from rules.designs.design import Design
from rules.pickup import FleetTerms, cost
from rules.pieces.setup import MAX_FLEET

_SWAPPING = (
    "To swap, choose a ship below: it sails, and ships that then no longer fit the points stay home. "
    "That holds for later missions too."
)
_LENT = "so you are lent a stock fleet for that battle, and all of yours stay home"


class Sortie(NamedTuple):
    """A player's next battle, as far as it is known."""

    fleet: list[Design]
    terms: FleetTerms
    side: str
    home: list[int]

    @classmethod
    def of(cls, fleet: list[Design], mission: PublicTerms, side: str, first: list[str]) -> Self:
        terms = mission.fleet_terms_for(side)
        return cls(fleet, terms, side, staying(fleet, terms, first))

    @property
    def sailing(self) -> list[Design]:
        return [ship for place, ship in enumerate(self.fleet) if place not in self.home]

    @property
    def staying(self) -> list[Design]:
        return [self.fleet[place] for place in self.home]


def coming_side(league: LeagueView, entrant: Entrant) -> str | None:
    """Only a refit knows it, and only for one who has an opponent."""
    place, sides = league.place(entrant), league.terms_for_round(league.coming_round).sides
    for present in map(league.present, league.coming):
        if place in present and len(present) == len(sides):
            return sides[present.index(place)].name
    return None


def next_sortie(league: LeagueView, entrant: Entrant) -> Sortie:
    """Until their side is known, for the one with the smaller budget."""
    terms = league.terms_for_round(league.coming_round)
    side = coming_side(league, entrant) or min(terms.budgets, key=terms.budget)
    fleet = outcome(entrant.refit, league.terms.fleet_terms).fleet if entrant.refit else entrant.fleet
    return Sortie.of(fleet, terms, side, entrant.sails_first)


def sortie_lines(sortie: Sortie, most: int = 4) -> list[str]:
    """None if the whole fleet sails."""
    side, budget = side_name(sortie.side), sortie.terms.budget
    if not sortie.home:
        return []
    if not budget:
        return [f"The mission gives {side} its ships, so all of yours stay home."]
    if not sortie.sailing:
        return [f"{side} may bring {budget} points. No ship of yours fits, {_LENT}."]
    worth = cost(sortie.sailing, sortie.terms.surcharge)
    return [
        f"{side} may bring only {budget} points.",
        f"- **Sailing**, for {worth}: {news.ship_names(sortie.sailing, most)}",
        f"- **Staying home**: {news.ship_names(sortie.staying, most)}",
    ]


def has_sailed(league: LeagueView, sortie: Sortie) -> Message:
    heading = f"**{escape(league.title)}**, {escape(league.terms_for_round(len(league.rounds)).title)}:"
    advice = [small("`/league fleet` chooses who sails in later battles.")] if sortie.sailing else []
    return Message("\n".join([heading, *sortie_lines(sortie), *advice]), silent=True)


def _may_be_sent(sortie: Sortie) -> list[Option]:
    ships = {ship.name: ship for ship in sortie.staying if not staying([ship], sortie.terms)}
    return [
        Option(name, fingerprint([name]), f"{cost([ship], sortie.terms.surcharge)} points, {wear_words(ship)}")
        for name, ship in ships.items()
    ]


def show(reader: LeagueReader) -> Message:
    league, entrant = reader.league, access.entrant(reader)
    if not league.terms.points:
        raise Refused(refusals.FLEETS_ARE_GIVEN)
    if league.stage == "signing up" and not entrant.fleet:
        pick = routes.PickLeagueFleet(league.id).button("Pick a fleet", "primary")
        return panel([f"You have no fleet for {news.name(league)} yet."], [[pick]])
    if league.rounds and not schedule.has_round_to_come(league, league.place(entrant)):
        raise Refused(f"You have no round still to come in league {league.id}. /league standings shows your fleet.")
    if not entrant.fleet and not entrant.refit:
        raise Refused("None of your ships came home. You get new ones in the refit, when this round is over.")
    sortie, mission = next_sortie(league, entrant), league.terms_for_round(league.coming_round)
    lines = [f"**{escape(league.title)}** · your fleet for {escape(mission.title)}"]
    lines += sortie_lines(sortie, MAX_FLEET) or [f"It all sails: {news.ship_names(sortie.fleet, MAX_FLEET)}."]
    rows = menus(partial(routes.SendShip, league.id), "Send a ship that is staying home", _may_be_sent(sortie))
    if rows:
        lines.append(small(_SWAPPING))
    if entrant.refit:
        rows.append([routes.ShowRefit(league.id, league.coming_round).button("Back to the refit")])
    return panel(lines, rows)
