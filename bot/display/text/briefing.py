"""A side's private picture in words: how things stand, and what Ready will do."""

from bot.display.hooks import added
from bot.display.text import situation
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import small
from bot.display.text.outlook import hazard_lines, outlook
from bot.display.text.words import call, dotted, grouped, label, pips, side_name, some_of
from rules.doctrine.paths import as_deployed
from rules.orders.order import with_standing
from rules.orders.sheet import Sheet
from rules.views.view import View

_IN_FULL, _SHIP_BY_SHIP = 2, 4


def _fleet_lines(view: View, whole: bool) -> list[Line]:
    ships = sorted(view.own_fleet, key=lambda ship: (ship.decoy, -ship.rows_lost))
    troubled = fading((situation.own_line(view, one) for one in ships if situation.has_trouble(one)), Weight.IMPORTANT)
    if not whole and _IN_FULL < len(ships) <= _SHIP_BY_SHIP and view.window != "deploy":
        hulls = dotted(*(f"{call(view, ship.id)} {pips(ship)}" for ship in ships))
        return [Line(f"Yours: {hulls}", Weight.VITAL - 5), *troubled]
    if whole or len(ships) <= _SHIP_BY_SHIP:
        return fading((situation.own_line(view, ship) for ship in ships), Weight.IMPORTANT + 2, 5)
    squadrons = grouped((ship for ship in ships if not ship.decoy), lambda ship: ship.standing.squadron)
    rest = "The rest" if len(squadrons) > 1 else "Your fleet"
    summaries = (situation.squadron_line(view, name or rest, members) for name, members in squadrons.items())
    return [*fading(summaries, Weight.IMPORTANT + 8, 3), *troubled]


def _contact_lines(view: View, whole: bool) -> list[Line]:
    contacts = situation.by_importance(view)
    lines = fading((situation.contact_line(view, contact) for contact in contacts), Weight.IMPORTANT + 9, 9)
    if whole or len(contacts) <= _IN_FULL:
        return lines
    others = some_of([situation.contact_name(view, contact) for contact in contacts[1:]], _SHIP_BY_SHIP)
    return [lines[0], Line(f"Other contacts: {others}", Weight.IMPORTANT)]


def standing_lines(view: View, sheet: Sheet, whole: bool = False) -> list[Line]:
    """Unless it is `whole`, a large fleet is summed up by squadron."""
    view = with_standing(as_deployed(view, sheet), sheet.get(view.window, []))
    return [
        *fading(situation.incoming_lines(view), Weight.VITAL),
        *_fleet_lines(view, whole),
        *fading(situation.due_lines(view), Weight.USEFUL + 6),
        *fading(added(lambda feature: feature.forces(view)), Weight.MINOR + 10, 3),
        *_contact_lines(view, whole),
        *fading(situation.sightings(view), Weight.USEFUL + 4),
    ]


def looks(view: View) -> list[str]:
    placed = [ship for ship in view.fleet if ship.placed]
    return [small(f"{label(view, ship.id)} {situation.look(view, ship)}") for ship in placed]


def if_ready(view: View, sheet: Sheet, only: str | None = None, lead: str = "If you press Ready") -> list[Line]:
    first, *others = outlook(view, sheet, only) or ["Nothing happens."]
    return [Line(f"{lead}: {first}", Weight.ALWAYS), *fading(others, Weight.VITAL - 6, 4)]


def guidance(view: View, sheet: Sheet) -> list[Line]:
    if view.result or not view.fleet:
        return []
    order = [side.name for side in view.sides]
    if view.deploying and order.index(view.viewer) < order.index(view.deploying):
        return [Line(f"{side_name(view.deploying)} is deploying.", Weight.VITAL)]
    lines = fading(hazard_lines(view, sheet), Weight.VITAL + 5)
    if view.deploying and view.deploying != view.viewer:
        first = f"{side_name(view.deploying)} is placed first."
        lines.append(Line(f"{first} Answer now in secret, or wait to see where.", Weight.VITAL))
    tips = [Line(small(tip), Weight.MINOR) for tip in added(lambda feature: feature.tips(view))]
    return [*lines, *if_ready(view, sheet), *tips]


def first_tips(view: View) -> list[Line]:
    """H6: the first prompt offers immediate repair."""
    if not any(ship.design.crewed and not ship.decoy for ship in view.own_fleet):
        return []
    return [Line(small("Optional: emergency repairs, under Orders and Other."), Weight.IMPORTANT)]
