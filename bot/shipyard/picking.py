"""The private choice of a saved or shared fleet for a battle or a league."""

from collections.abc import Callable
from functools import partial

from bot.display import routes
from bot.display.message import MENU_SIZE, Message, Option, Row, pages
from bot.display.text.limits import limit_lines
from bot.display.text.markup import escape, small
from bot.display.text.reasons import each_kind
from bot.display.text.unspent import much_unspent
from bot.runtime.refusal import Refused
from bot.shipyard.appraisal import damage_note, total, waste_mark
from bot.shipyard.library import Library, Purpose, SavedFleet, fielded, fingerprint
from bot.shipyard.panels import panel
from rules.basics.reasons import Reason
from rules.basics.text import count
from rules.designs.design import Design
from rules.pickup import FleetTerms, cost, fleet_faults, surcharge_on

_MOST_UNFIT = 3
_WAYS = small("`/fleet import` brings in your own. **Pick for me** enters a fleet at once, and play may then begin.")


def picked(library: Library, mark: str) -> list[Design]:
    """The ships of the fleet that was chosen from `picker`."""
    for fleet in (*library.fleets, *library.server.fleets):
        if fingerprint(fleet) == mark:
            return fielded(fleet)
    raise Refused("That fleet has been changed or deleted. Press Pick a fleet again.")


def _option(fleet: SavedFleet, terms: FleetTerms) -> Option:
    size = count(len(fleet.ships), "ship") + damage_note(fleet.ships)
    detail = f"{waste_mark(fleet.ships, terms.rules)}{size}, {total(fleet.ships, terms.surcharge)}"
    left = much_unspent(fleet.ships, terms)
    return Option(f"{fleet.name} · leaves {left} points unspent" if left else fleet.name, fingerprint(fleet), detail)


def _unfit(fleets: list[tuple[SavedFleet, list[Reason]]], whose: str) -> list[str]:
    """The first few, each with a reason."""
    lines = [
        f"{whose} {escape(fleet.name)} cannot fight here: {escape(each_kind(faults, usual=3))}."
        for fleet, faults in fleets[:_MOST_UNFIT]
    ]
    if more := len(fleets[_MOST_UNFIT:]):
        lines.append(f"Nor can {count(more, 'older one')}.")
    return list(map(small, lines))


def _other_prices(library: Library, terms: FleetTerms) -> list[str]:
    fleets = (*library.fleets, *library.server.fleets)
    if all(surcharge_on(one.ships, one.surcharge) == surcharge_on(one.ships, terms.surcharge) for one in fleets):
        return []
    surcharge = f"a surcharge of {terms.surcharge} each" if terms.surcharge else "no surcharge"
    return [small(f"Fighters have {surcharge} here, so a fleet with them is priced otherwise than in its library.")]


def picker(library: Library, battle: int, terms: FleetTerms) -> Message:
    building = routes.BuildForBattle(battle).button("Build a fleet", "primary")
    buttons: Row = [building, routes.PickForMe(battle).button("Pick for me")]
    return fleet_menus(library, Purpose("battle", battle), terms, partial(routes.FieldFleet, battle), [buttons])


def fleet_menus(
    library: Library, purpose: Purpose, terms: FleetTerms, route: Callable[[int], routes.Route], below: list[Row]
) -> Message:
    until = "" if terms.rules.sensors else " until it deploys"
    lines = [
        f"Your fleet for {purpose}: up to **{terms.budget} points**. Nobody else sees it{until}.",
        *limit_lines(terms.limits, terms.budget),
    ]
    rows: list[Row] = []
    for fleets, prompt, whose in (
        (library.fleets, "One of your fleets", "Your"),
        (library.server.fleets, "A fleet that this server shares", "This server's"),
    ):
        judged = [(fleet, fleet_faults(fleet.ships, terms)) for fleet in reversed(fleets)]
        fitting = [fleet for fleet, faults in judged if not faults]
        fitting.sort(key=lambda fleet: -cost(fleet.ships, terms.surcharge))
        for page in pages([_option(fleet, terms) for fleet in fitting]):
            rows.append([route(len(rows) * MENU_SIZE).menu(prompt, page)])
        lines += _unfit([(fleet, faults) for fleet, faults in judged if faults], whose)
    return panel([*lines, *_other_prices(library, terms), _WAYS], [*rows, *below])
