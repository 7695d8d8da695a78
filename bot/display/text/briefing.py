"""A side's private picture in words: how things stand, and what Ready will do."""

from collections.abc import Iterator

from bot.display.text import situation
from bot.display.text.markup import code, small
from bot.display.text.outlook import outlook
from bot.display.text.words import call, chance, side_name
from rules.advice.doctrine import as_it_will_be
from rules.advice.paths import as_deployed, path
from rules.advice.table_edge import rescue
from rules.basics.windows import FIRING, MOVING
from rules.mechanics.movement import helm
from rules.orders.choices import allowed, example
from rules.orders.families.gunnery import Hold
from rules.orders.families.moves import written_manoeuvre
from rules.orders.families.sweeps import Sweep
from rules.orders.order import spell
from rules.orders.phrases import spell_point
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import sweepers
from rules.views.view import View

PHONE_LINES = 6


def _cut(lines: list[str], limit: int | None, what: str) -> list[str]:
    if limit is None or len(lines) <= limit + 1:
        return lines
    return [*lines[:limit], small(f"And {len(lines) - limit} more {what}: press Picture.")]


def standing_lines(view: View, sheet: Sheet, limit: int | None = PHONE_LINES) -> list[str]:
    view = as_deployed(view, sheet)
    own = sorted(view.fleet, key=lambda ship: (ship.decoy, not ship.down))
    return [
        *_cut(list(situation.incoming_lines(view)), limit, "under threat"),
        *_cut([situation.own_line(view, ship) for ship in own], limit, "of yours"),
        *_cut(list(situation.group_lines(view)), limit, "groups"),
        *_cut([situation.contact_line(view, c) for c in situation.contacts_by_range(view)], limit, "contacts"),
        *_cut(list(situation.other_lines(view)), limit, "traces"),
    ]


def looks(view: View) -> list[str]:
    placed = [ship for ship in view.fleet if ship.placed or view.window == "deploy"]
    return [small(f"{call(view, ship.id)} {situation.look(view, ship)}") for ship in placed]


def edge_warnings(view: View, sheet: Sheet) -> Iterator[str]:
    if view.window not in MOVING:
        return
    sheet = as_it_will_be(view, sheet)
    for ship in view.own_fleet:
        if not all(view.field.holds(pose.at) for pose in path(view, ship, sheet)):
            fix = rescue(view, ship)
            advice = f" {code(spell(fix))} keeps it on." if fix else ""
            yield f"**{call(view, ship.id)} will leave the table**, and not come back.{advice}"
        elif not written_manoeuvre(ship, sheet.get(view.window, [])) and (fix := rescue(view, ship)):
            yield f"{call(view, ship.id)} is closing on the edge too fast to turn later. Try {code(spell(fix))}."


def if_ready(view: View, sheet: Sheet, limit: int | None = PHONE_LINES, only: str | None = None) -> list[str]:
    lines = outlook(view, sheet, only)
    if len(lines) <= 1:
        return [f"If you press Ready: {line}" for line in lines]
    return ["If you press Ready:", *_cut([f"- {line}" for line in lines], limit, "lines")]


def guidance(view: View, sheet: Sheet, limit: int | None = PHONE_LINES) -> list[str]:
    if view.result or not view.fleet:
        return []
    order = [side.name for side in view.sides]
    if view.deploying and order.index(view.viewer) < order.index(view.deploying):
        return [f"{side_name(view.deploying)} is deploying."]
    orders = sheet.get(view.window, [])
    lines = _cut(list(edge_warnings(view, sheet)), limit, "near the edge")
    if view.deploying and view.deploying != view.viewer:
        lines.append(f"{side_name(view.deploying)} is placed before you. Answer now in secret, or wait to see where.")
    if view.window == "deploy" and (zone := view.side(view.viewer).zone):
        lines.append(f"Your zone runs from {spell_point(zone[:2])} to {spell_point(zone[2:])}.")
    if written := [spell(order) for waiting in sheet.values() for order in waiting]:
        lines.append(f"Written so far: {code('; '.join(written), 300)}")
    hint = None if orders else example(view, orders)
    lines += if_ready(view, sheet, limit)
    if hint and not (hint.is_standing or isinstance(hint, Hold)):
        lines.append(small(f"To give an order, press Orders, or send one such as {code(spell(hint))}"))
    if view.window in FIRING and "cloaks" in view.field.options and not sweepers(view, orders):
        able = [ship for ship in view.fleet if allowed(view, Sweep(ship.id), orders)]
        lines += [small(f"To hunt cloaked ships: {code(spell(Sweep(ship.id)))}") for ship in able[:1]]
    free = [
        s
        for s in view.fleet
        if view.window == "adjust" and not s.decoy and len(helm.legal_changes(view.movement, s)) > 1
    ]
    if free:
        usual = min(map(helm.drive_risk, free))
        worse = [f"{ship.id} {chance(helm.drive_risk(ship))}" for ship in free if helm.drive_risk(ship) > usual]
        others = f" ({', '.join(worse[:PHONE_LINES])})" if worse else ""
        lines.append(small(f"A change fails {chance(usual)} of the time{others}, and then damages the drive."))
    return lines


def first_tips(view: View) -> list[str]:
    """H6: the first prompt offers immediate repair."""
    ships = [ship for ship in view.fleet if not ship.decoy]
    if not ships:
        return []
    order = code(f"{ships[0].id if len(ships) == 1 else 'all'} emergency 2")
    return [small(f"Optional: {order} sends 2 crew units to mend a core hit at once, at the risk of their lives.")]
