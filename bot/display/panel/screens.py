"""The panel's screens: the fleet, one unit, or every ship at once."""

from itertools import islice

from bot.display import routes
from bot.display.message import Option, Row
from bot.display.panel import combat_menus as combat
from bot.display.panel import helm_menus as helm
from bot.display.panel.doctrine_menus import doctrine_menus
from bot.display.panel.page import Page
from bot.display.taps import ALL_SHIPS, PagePath, Section, tap_value
from bot.display.text import briefing, situation
from bot.display.text.markup import code, plain, small
from bot.display.text.orders import offers
from bot.display.text.orders.parts import Offer
from bot.display.text.words import side_name
from rules.advice.after_moves import after_moves
from rules.advice.paths import as_deployed
from rules.basics.pace import has_more_windows
from rules.basics.windows import FIRING, MOVING
from rules.orders.choices import allowed
from rules.orders.families.doctrine import Ask, Clear, Truce, truces_after
from rules.orders.families.fighters import launching
from rules.orders.families.gunnery import Fire
from rules.orders.families.sweeps import Sweep
from rules.orders.order import of_type, spell_words
from rules.orders.picks import Pick
from rules.orders.sheet import reopen
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import View

_CONTACTS = 3


def units(view: View) -> list[str]:
    """Those that can take an order in this window."""
    groups = [
        key for key, group in view.groups.items() if group.flying or (view.window in MOVING and view.can_launch(group))
    ]
    listed = [*(ship.id for ship in view.fleet), *(groups if view.window in (*MOVING, *FIRING) else [])]
    return sorted(filter(view.commands, listed))


def settle(view: View, path: PagePath) -> PagePath:
    """The page to show: with a single ship there is no list to pick from."""
    listed = units(view)
    if path.unit in listed or (path.unit == ALL_SHIPS and view.window in (*MOVING, *FIRING)):
        return path
    if len(listed) == 1:
        return PagePath(listed[0])
    return PagePath() if path.unit else path


def _written(page: Page, unit: str) -> str:
    return "; ".join(spell_words(order) for order in page.orders if order.unit == unit)


def _group_state(page: Page, group: FighterGroup) -> str:
    return "launching" if launching(group, page.orders) else situation.group_state(page.view, group)


def _unit_option(page: Page, unit: str) -> Option:
    if group := page.view.groups.get(unit):
        return Option(
            f"{unit}, {group.fighters} {group.kind}",
            tap_value(PagePath(unit)),
            _written(page, unit) or _group_state(page, group),
        )
    return Option(page.name(unit), tap_value(PagePath(unit)), _written(page, unit) or "no orders")


def _unit_menu(page: Page) -> list[Row]:
    options = [_unit_option(page, unit) for unit in units(page.view)]
    if page.view.window in (*MOVING, *FIRING):
        options.insert(0, Option("All ships", tap_value(PagePath(ALL_SHIPS)), "one order for the whole fleet"))
    return page.menu("unit", "Pick a ship or group", options)


def _truces(page: Page) -> list[Option | None]:
    view = page.view
    others = [side.name for side in view.sides if side.name != view.viewer and not side.beaten]
    spared = truces_after(view.truces, page.orders)
    return [
        page.option(
            Truce(side, side not in spared),
            f"{'End the truce' if side in spared else 'Truce'} with {plain(side_name(side))}",
        )
        for side in (others if len(view.sides) > 2 else ())
    ]


def _at_the_fire_window(page: Page) -> Page:
    """Fire is written with the move, against where everything should be by then."""
    if page.view.window in FIRING:
        return page
    later = after_moves(page.view, page.sheet)
    return Page(page.battle, later, reopen(later, page.sheet).sheet, page.path, opened_in=page.view.moment)


def _sections(page: Page) -> list[Row]:
    view, here = page.view, page.path.section
    names: dict[Section, str] = {"": "Move", "fire": "Fire"} if view.window in MOVING else {"": "Orders"}
    names["doctrine"] = "Standing orders"
    row: Row = [page.link(label, PagePath(page.unit, name)) for name, label in names.items() if name != here]
    if view.pace == "half" and view.window in MOVING:
        on = any(order.on for order in of_type(page.orders, Ask))
        row.append(page.button("Do not ask me" if on else "Ask me before firing", Pick("ask off" if on else "ask")))
    return [row]


def _fleet_menus(page: Page) -> list[Row]:
    view = page.view
    if page.path.section == "doctrine" and view.own_fleet:
        return doctrine_menus(page, view.own_fleet[0])
    if view.window in MOVING and page.path.section != "fire":
        return helm.fleet_course_menus(page)
    page = _at_the_fire_window(page)
    view = page.view
    targets = [
        Option(f"Fire at {page.name(key)}", tap_value(Pick(f"fire {key}", "all")), f"{able} can")
        for key in view.contacts
        if (able := sum(bool(allowed(view, Fire(ship.id, key), page.orders)) for ship in view.own_fleet))
    ]
    return page.menu(
        "target", "Target for every ship that can", [*targets, Option("Hold fire", tap_value(Pick("hold", "all")))]
    )


def _ship_menus(page: Page, ship: Ship) -> list[Row]:
    window = page.view.window
    if page.path.section == "doctrine":
        return doctrine_menus(page, ship)
    if page.path.section == "fire" and window in MOVING:
        later = _at_the_fire_window(page)
        moved = later.view.ships[ship.id]
        extras = (
            later.option(*offer) for offer in offers(later.view, later.sheet, moved) if isinstance(offer.choice, Sweep)
        )
        return (
            combat.target_menu(later, moved)
            + combat.weapon_menu(later, moved)
            + combat.aim_menu(page, ship)
            + later.menu("more", "Sweep", extras)
        )[:4]
    if page.path.section == "next":
        return [*helm.next_menus(page, ship), [page.link("Back to this turn", PagePath(ship.id))]]
    if window == "deploy":
        rows = helm.deployment_menus(page, ship)
    elif window in MOVING:
        rows = helm.course_menus(page, ship)
    elif window in FIRING:
        rows = combat.target_menu(page, ship) + combat.weapon_menu(page, ship)
    else:
        rows = combat.repair_menu(page, ship)
    others = [*offers(page.view, page.sheet, ship), Offer(Clear(ship.id), "Clear its orders for this turn")]
    return rows + page.menu("more", "More orders", [*(page.option(*offer) for offer in others), *_truces(page)])


def _buttons(page: Page) -> Row:
    view, listed = page.view, units(page.view)
    here = (page.battle, view.moment)
    row: Row = []
    if page.unit and len(listed) > 1:
        row.append(page.link("Fleet", PagePath()))
        if page.unit in listed:
            row.append(page.link("Next", PagePath(listed[(listed.index(page.unit) + 1) % len(listed)]), "primary"))
    row += [routes.Suggest(*here).button("Suggest"), routes.Ready(*here, "panel").button("Ready", "success")]
    if has_more_windows(view.window, view.pace):
        row.append(routes.ReadyForTurn(*here, "panel").button("Ready for the turn"))
    return row


def _lines(page: Page) -> list[str]:
    view = as_deployed(page.view, page.sheet)
    if page.unit in view.ships:
        ship = view.ships[page.unit]
        about = [*situation.incoming_lines(view), situation.own_line(view, ship)][-_CONTACTS:]
        about += [situation.contact_line(view, c, ship) for c in situation.contacts_by_range(view, ship)[:_CONTACTS]]
        if view.window in MOVING and any(g.carrier == ship.id and view.can_launch(g) for g in view.groups.values()):
            about.append(small("It can launch only in a turn in which it neither turns nor changes velocity."))
    elif page.unit in view.groups:
        group = view.groups[page.unit]
        about = [f"**{group.id}** {group.fighters} {group.kind} · {_group_state(page, group)}"]
    else:
        ordered = len({order.unit for order in page.orders} & set(units(view)))
        about = [f"{'**All ships** · ' if page.unit else ''}{ordered} of {len(units(view))} have orders."]
    return about


def plan_lines(page: Page, echo: str) -> list[str]:
    """All that is written for the unit in hand, the last tap's echo, and what Ready would do."""
    view, written = page.view, _written(page, page.unit)
    only = page.unit if page.unit in (*view.ships, *view.groups) else None
    return [
        *([f"Orders: {code(written, 400)}"] if written else []),
        *([echo] if echo else islice(briefing.edge_warnings(view, page.sheet), _CONTACTS)),
        *briefing.if_ready(view, page.sheet, _CONTACTS, only),
    ]


def screen(page: Page) -> tuple[list[str], list[Row]]:
    view = page.view
    if page.unit in view.ships:
        rows = _ship_menus(page, view.ships[page.unit])
    elif page.unit in view.groups:
        rows = combat.mission_menus(page, view.groups[page.unit])
    else:
        rows = _fleet_menus(page) if page.unit else _unit_menu(page) + page.menu("truce", "Truces", _truces(page))
    sections = _sections(page) if page.unit in (*view.ships, ALL_SHIPS) and len(rows) < 4 else []
    return _lines(page), [*rows, *sections, _buttons(page)]
