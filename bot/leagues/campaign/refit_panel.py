"""A refit on a phone. Every screen says what will happen if the player does nothing more."""

from functools import partial
from typing import NamedTuple

from bot.display.message import MENU_SIZE, Message, Note, Option, Row, pages
from bot.display.text.limits import limit_lines
from bot.display.text.markup import day_and_time, escape, small, when
from bot.display.text.ship_sheet import wear_words
from bot.display.text.words import duration, side_name, some_of
from bot.leagues import access, fleet_panel, news, routes
from bot.leagues.campaign import dossiers
from bot.leagues.menus import menus
from bot.leagues.schedule import round_name
from bot.leagues.views import Entrant, LeagueReader, LeagueView
from bot.matches.model.postponement import REFIT_ALLOWANCE
from bot.runtime.refusal import Refused
from bot.shipyard.appraisal import not_offered, share_lines
from bot.shipyard.library import Library, fingerprint
from bot.shipyard.panels import panel
from bot.shipyard.shelves import Shelf, ShelfItem, for_sale, page_turned_to, shelf_options, shelves_under
from rules.basics.text import count
from rules.campaign.dossier import Dossier
from rules.campaign.refit import Care, Outcome, Refit, obstacle, outcome, repair_bill
from rules.designs.design import Design
from rules.pickup import FleetTerms, cost

_MOST_SHIP_LINES = 5
_CARES: dict[Care, str] = {
    "usual": "Repair with the rest",
    "first": "Repair it first",
    "arms": "Systems and reloads only",
    "none": "Leave as it is",
    "scrap": "Scrap",
}


def _called(refit: Refit, place: int) -> str:
    """Sisters are told apart, from each other and from one that was lost."""
    name = refit.ships[place].name
    sisters = [at for at, ship in enumerate(refit.ships) if ship.name == name]
    if len(sisters) > 1:
        return f"{name} no. {sisters.index(place) + 1}"
    return f"Your other {name}" if any(ship.name == name for ship in refit.lost) else name


def _work_on(done: Outcome, place: int) -> str:
    ship, spent = done.repaired[place], done.spent[place]
    if not ship.wear:
        return f"is fully repaired, for {spent}"
    repaired = f"is partly repaired, for {spent}, and " if spent else ""
    return f"{repaired}sails with {wear_words(ship)}"


def _plan(league: LeagueView, entrant: Entrant) -> list[str]:
    refit = entrant.refit
    assert refit
    done, surcharge = outcome(refit, league.terms.fleet_terms), league.terms.surcharge
    damaged = [place for place in done.repaired if refit.ships[place].wear]
    shown = damaged if len(damaged) <= _MOST_SHIP_LINES else damaged[: _MOST_SHIP_LINES - 1]
    lines = [f"**{escape(_called(refit, place))}** {_work_on(done, place)}." for place in shown]
    if rest := damaged[len(shown) :]:
        spent, unfinished = sum(done.spent[at] for at in rest), sum(bool(done.repaired[at].wear) for at in rest)
        lines.append(f"{len(rest)} more get {spent} of repairs, which leaves {unfinished or 'none'} of them damaged.")
    if sound := [escape(_called(refit, place)) for place, ship in refit.kept.items() if not ship.wear]:
        state = "will need no repair" if _has_a_mission(league) else "came home undamaged"
        start = f"You start with {news.ship_names(list(refit.kept.values()))}."
        lines.append(start if league.is_new(entrant) else f"{some_of(sound, 4)} {state}.")
    if scrapped := [ship for place, ship in enumerate(refit.ships) if place not in done.repaired]:
        lines.append(f"You scrap {news.ship_names(scrapped)}.")
    if done.bought:
        lines.append(f"You buy {news.ship_names(done.bought)}, for {cost(done.bought, surcharge)}.")
    if done.replacements:
        lines.append(
            f"What is left buys, new: {news.ship_names(done.replacements)}, for {cost(done.replacements, surcharge)}."
        )
    if done.left:
        lines.append(f"{done.left} is saved for your next refit.")
    size = f"{count(len(done.fleet), 'ship')}, worth {cost(done.fleet, surcharge)} of the {league.terms.points} allowed"
    lines = [*(f"- {line}" for line in lines), small(f"That makes {size}.")]
    sortie = _sortie(league, entrant)
    return [*lines, *fleet_panel.sortie_lines(sortie)] if sortie else lines


def _sortie(league: LeagueView, entrant: Entrant) -> fleet_panel.Sortie | None:
    is_sent = _has_a_mission(league) and fleet_panel.coming_side(league, entrant)
    return fleet_panel.next_sortie(league, entrant) if is_sent else None


def _has_a_mission(league: LeagueView) -> bool:
    """On an open table, either side is as good as the other."""
    return bool(league.missions) or league.terms.origin != "pickup"


def _mission_lines(league: LeagueView, entrant: Entrant) -> list[str]:
    side, terms = fleet_panel.coming_side(league, entrant), league.terms_for_round(league.coming_round)
    if not side or not _has_a_mission(league):
        return []
    about = [small(escape(terms.about))] if terms.about and terms.origin != "pickup" else []
    return [f"You play {side_name(side)} in **{escape(terms.title)}**.", *about]


def _mission_button(league: LeagueView) -> Row:
    return [routes.OpenMission(league.id, league.coming_round).button("The mission")] if _has_a_mission(league) else []


def _heading(league: LeagueView) -> str:
    return f"**{escape(league.title)}** · refit for {round_name(league, league.coming_round)}"


def _opens(league: LeagueView) -> str:
    return f"The round opens {when(league.refit_due or 0)}, or once everyone is done."


def ends(league: LeagueView, is_in_quiet_time: bool) -> str:
    cap = f", **in your quiet time**: no later time would do within a refit's cap of {duration(REFIT_ALLOWANCE)}"
    return f"The refit in {news.name(league)} ends {day_and_time(league.refit_due or 0)}{cap * is_in_quiet_time}."


def _situation(league: LeagueView, entrant: Entrant) -> list[str]:
    assert entrant.refit
    refit, rival = entrant.refit, dossiers.rival_of(league, entrant)
    lost = f"You lost {news.ship_names(refit.lost)}. " if refit.lost else ""
    relief = f", with {refit.relief} of relief for your losses" if refit.relief else ""
    if rival is None or league.entrants[rival].left:
        meeting = "You have no battle in that round."
    else:
        meeting = f"Next you meet {news.who(league.entrants[rival])}."
    funds = f"You have **{refit.funds}** to spend{relief}. " if refit.funds or not league.is_new(entrant) else ""
    return [
        _heading(league),
        f"{lost}{funds}{meeting}",
        *_mission_lines(league, entrant),
        "**You are done**, and can still change this:" if entrant.refit_done else "**If you do nothing more:**",
        *_plan(league, entrant),
        _opens(league),
    ]


def notice(league: LeagueView, entrant: Entrant, lead: str = "") -> Message:
    """Classic, so that it notifies."""
    accept = routes.FinishRefit(league.id, league.coming_round).button("Done", "success")
    change = routes.OpenRefit(league.id).button("Change it", "primary")
    pick: Row = [routes.PickLeagueFleet(league.id).button("Pick a fleet")] if league.is_new(entrant) else []
    return Message(
        "\n".join([lead, *_situation(league, entrant)]).strip(), [[accept, change, *pick, *_mission_button(league)]]
    )


def overview(reader: LeagueReader, route: routes.ForRefit | None = None) -> Message:
    league, refit, entrant = reader.league, access.refit(reader, route), access.entrant(reader)
    here = (league.id, league.coming_round)
    ships = [Option(_called(refit, place), str(place), wear_words(ship)) for place, ship in enumerate(refit.ships)]
    bought = [Option(design.name, fingerprint(design)) for design in dict.fromkeys(refit.bought)]
    rows = menus(partial(routes.ShowShip, *here), "Repair or scrap a ship", ships)
    rows += menus(partial(routes.CancelPurchase, *here), "Cancel a purchase", bought)
    buying: Row = [routes.ShowShop(*here).button("Buy a ship")]
    if refit.saving:
        buying.append(routes.SetSaving(*here, False).button("Buy replacements"))
    elif outcome(refit, league.terms.fleet_terms).replacements and (refit.kept or refit.bought):
        buying.append(routes.SetSaving(*here, True).button("Save up, buy nothing"))
    sortie = _sortie(league, entrant)
    if sortie and sortie.home and sortie.sailing:
        buying.append(routes.ShowSortie(league.id).button("Who sails"))
    last: Row = [] if entrant.refit_done else [routes.FinishRefit(*here).button("Done", "success")]
    rival = dossiers.rival_of(league, entrant)
    if rival is not None and entrant.dossiers.get(rival, Dossier()).designs:
        last.append(routes.OpenDossier(league.id).button("Dossier"))
    last += _mission_button(league)
    return panel(_situation(league, entrant), [*rows, buying, *([last] if last else [])])


def ship_page(reader: LeagueReader, route: routes.ShowShip, value: str) -> Message:
    league, refit = reader.league, access.refit(reader, route)
    place = int(value) if value.isdecimal() else -1
    access.require_ship(refit, place)
    ship, care, here = refit.ships[place], refit.care_of(place), (league.id, league.coming_round)
    lines = [f"**{escape(_called(refit, place))}**: {wear_words(ship)}"]
    if ship.wear:
        lines.append(f"To make it as new costs {repair_bill(ship, league.terms.surcharge)} of your {refit.funds}.")
        lines.append(small("Among the rest, every ship's weapons are mended before any ship's hull."))
    if care == "scrap":
        lines.append("If you do nothing more, it is scrapped.")
    elif ship.wear:
        lines.append(f"If you do nothing more, it {_work_on(outcome(refit, league.terms.fleet_terms), place)}.")
    lines.append(small("Scrapping pays nothing, but makes room under the points limit."))
    cares: dict[Care, str] = _CARES if ship.wear else {"usual": "Keep", "scrap": "Scrap"}
    buttons: Row = [
        routes.SetCare(*here, place, one).button(label, "primary" if one == care else "secondary")
        for one, label in cares.items()
    ]
    return panel(lines, pages([*buttons, routes.ShowRefit(*here).button("Back")], 2))


def finished(league: LeagueView, entrant: Entrant) -> Message:
    lines = [_heading(league), "**You are done.**", *_plan(league, entrant)]
    if not league.refitting:
        return panel([*lines, "So is everyone else, and the round opens now."], [])
    back = routes.ShowRefit(league.id, league.coming_round).button("Change it")
    return panel([*lines, _opens(league)], [[back]])


def time_is_up(league: LeagueView, entrant: Entrant) -> Message:
    lines = [_heading(league), "The time is up, so this stands:", *_plan(league, entrant)]
    return Message("\n".join(lines), silent=True)


def done_for_you(league: LeagueView, entrant: Entrant) -> Message:
    lines = [f"**{escape(league.title)}**: the round has begun, so your fleet is refitted for you."]
    return Message("\n".join([*lines, *_plan(league, entrant)]), silent=True)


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


def _shelves(library: Library, shopper: Shopper) -> list[Shelf]:
    refit = shopper.refit
    known = list(dict.fromkeys(ship.as_new for ship in (*refit.lost, *refit.ships)))[:MENU_SIZE]
    own = Shelf("fleet", "This fleet's designs", "Its lost ships too", [ShelfItem(design) for design in known])
    return [own, *shelves_under(library, shopper.terms)]


def shop(library: Library, shopper: Shopper, chosen: str) -> Message:
    """At the chosen shelf, or else the first that has anything to buy."""
    league, number, _, refit, terms = shopper
    shelves = _shelves(library, shopper)

    def on_sale(shelf: Shelf) -> list[Design]:
        return [design for design in shelf.designs if not obstacle(refit, design, terms)]

    shelf = next((one for one in shelves if one.key == chosen), None) or next(filter(on_sale, shelves), shelves[0])
    funds = refit.funds - cost(refit.bought, terms.surcharge)
    fleet = [*refit.kept.values(), *refit.bought]
    room = terms.budget - cost(fleet, terms.surcharge)
    lines = [
        f"You have **{funds}** to spend, and room for **{room}** under the limit of {terms.budget}.",
        *share_lines(fleet, terms),
        *map(small, limit_lines(terms.limits, terms.budget)),
        small("Ships that you buy are paid for before any repair."),
    ]
    lines += not_offered(shelf.designs, on_sale(shelf), fleet, terms)
    racks = shelf_options(shelves, shelf.key, page_turned_to(chosen))
    rows: list[Row] = [
        [Note(small("Choose a navy, and then a ship."))],
        [routes.ShowShop(league, number).menu("Choose from another navy", racks)],
    ]
    if offers := for_sale(on_sale(shelf), terms):
        rows.append([routes.BuyShip(league, number).menu("Buy one of its ships", offers)])
    else:
        advice = " Scrapping a ship makes room." if room < funds else ""
        lines.append(f"You cannot afford or fit any of these.{advice}")
    return panel(lines, [*rows, [routes.ShowRefit(league, number).button("Back")]])


def design_chosen(library: Library, shopper: Shopper, mark: str) -> Design:
    for shelf in _shelves(library, shopper):
        for design in shelf.designs:
            if fingerprint(design) == mark:
                return design
    raise Refused("That design has been changed or deleted. Press Buy a ship again.")
