"""The panel's screens: the fleet, one unit, or every ship at once."""

from bot.display.message import Button, Option, Row, route
from bot.display.panel import combat_menus as combat
from bot.display.panel import helm_menus as helm
from bot.display.panel.choices import Page
from bot.display.text import briefing, situation
from bot.display.text.markup import code, plain, small
from bot.display.text.words import side_name
from rules.advice.forecast import as_deployed
from rules.basics.windows import FIRING, MOVING
from rules.orders import model as o
from rules.orders.checks.fighters import launching
from rules.orders.choices import allowed
from rules.orders.spelling import spell
from rules.orders.standing import truces_after
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import View

_CONTACTS = 3


def units(view: View) -> list[str]:
    """Those that can take an order in this window."""
    groups = [
        key
        for key, group in view.groups.items()
        if group.flying or (view.window in MOVING and group.can_launch(view.turn))
    ]
    return sorted([*(ship.id for ship in view.fleet), *(groups if view.window in (*MOVING, *FIRING) else [])])


def settle(view: View, path: str) -> str:
    """The page to show: with a single ship there is no list to pick from."""
    listed, unit = units(view), path.partition("/")[0]
    if unit in listed or (unit == "all" and view.window in (*MOVING, *FIRING)):
        return path
    return listed[0] if len(listed) == 1 else path if not unit else ""


def _written(page: Page, unit: str) -> str:
    return "; ".join(spell(order).removeprefix(f"{unit} ") for order in page.orders if order.unit == unit)


def _group_state(page: Page, group: FighterGroup) -> str:
    return "launching" if launching(group, page.orders) else situation.group_state(page.view, group)


def _unit_option(page: Page, unit: str) -> Option:
    if group := page.view.groups.get(unit):
        return Option(
            f"{unit}, {group.fighters} {group.kind}", f">{unit}", _written(page, unit) or _group_state(page, group)
        )
    return Option(page.name(unit), f">{unit}", _written(page, unit) or "no orders")


def _unit_menu(page: Page) -> list[Row]:
    options = [_unit_option(page, unit) for unit in units(page.view)]
    everyone = [Option("All ships", ">all", "one order for the whole fleet")] * (page.view.window in (*MOVING, *FIRING))
    return page.menu("unit", "Pick a ship or group", [*everyone, *options])


def _truces(page: Page) -> list[Option | None]:
    view = page.view
    others = [side.name for side in view.sides if side.name != view.viewer and not side.beaten]
    spared = truces_after(view.truces, page.orders)
    return [
        page.option(
            o.Truce(side, side not in spared),
            f"{'End the truce' if side in spared else 'Truce'} with {plain(side_name(side))}",
        )
        for side in (others if len(view.sides) > 2 else ())
    ]


def _fleet_menus(page: Page) -> list[Row]:
    view = page.view
    if view.window in MOVING:
        return helm.fleet_course_menus(page)
    targets = [
        Option(f"Fire at {page.name(key)}", f"*fire {key}", f"{able} can")
        for key in view.contacts
        if (able := sum(bool(allowed(view, o.Fire(ship.id, key), page.orders)) for ship in view.fleet))
    ]
    return page.menu("target", "Target for every ship that can", [*targets, Option("Hold fire", "*hold")])


def _ship_menus(page: Page, ship: Ship) -> list[Row]:
    window = page.view.window
    if "/next" in page.path:
        return [*helm.next_menus(page, ship), [Button("Back to this turn", page.route(f">{ship.id}"))]]
    if window == "deploy":
        rows, extras = helm.deployment_menus(page, ship), helm.deployment_extras(page, ship)
    elif window in MOVING:
        rows, extras = helm.course_menus(page, ship) + combat.aim_menu(page, ship), combat.plot_extras(page, ship)
    elif window in FIRING:
        rows, extras = combat.target_menu(page, ship) + combat.weapon_menu(page, ship), combat.fire_extras(page, ship)
    else:
        rows, extras = combat.repair_menu(page, ship), iter(())
    return rows + page.menu("more", "More orders", [*extras, *combat.standing_extras(page, ship), *_truces(page)])


def _buttons(page: Page) -> Row:
    view, listed = page.view, units(page.view)
    here = (page.battle, view.moment)
    row: Row = []
    if page.unit and len(listed) > 1:
        row.append(Button("Fleet", page.route(">")))
        if page.unit in listed:
            row.append(Button("Next", page.route(f">{listed[(listed.index(page.unit) + 1) % len(listed)]}"), "primary"))
    row += [Button("Suggest", route("suggest", *here)), Button("Ready", route("ready", *here, "panel"), "success")]
    return row + [Button("Ready for the turn", route("turn", *here, "panel"))] * (
        view.window not in ("deploy", "repair")
    )


def _lines(page: Page) -> list[str]:
    view = as_deployed(page.view, page.sheet)
    if page.unit in view.ships:
        ship = view.ships[page.unit]
        about = [*situation.incoming_lines(view), situation.own_line(view, ship)][-_CONTACTS:]
        about += [situation.contact_line(view, c, ship) for c in situation.contacts_by_range(view, ship)[:_CONTACTS]]
        if view.window in MOVING and any(
            g.carrier == ship.id and g.can_launch(view.turn) for g in view.groups.values()
        ):
            about.append(small("It can launch only in a turn in which it neither turns nor changes velocity."))
    elif page.unit in view.groups:
        group = view.groups[page.unit]
        about = [f"**{group.id}** {group.fighters} {group.kind} · {_group_state(page, group)}"]
    else:
        ordered = len({order.unit for order in page.orders} & set(units(view)))
        about = [f"{'**All ships** · ' * bool(page.unit)}{ordered} of {len(units(view))} have orders."]
    return about


def outlook(page: Page, echo: str) -> list[str]:
    """All that is written for the unit in hand, or else what it will do unasked; then the last tap's echo."""
    view = page.view
    if written := _written(page, page.unit):
        plan = [f"Orders: {code(written, 400)}"]
    elif page.unit in view.groups or echo:
        plan = []
    else:
        only = page.unit if page.unit in view.ships else None
        plan = [f"With no order: {briefing.by_default(view, page.sheet, only)[:300]}."]
    return [*plan, *([echo] if echo else briefing.edge_warnings(view, page.sheet))]


def screen(page: Page) -> tuple[list[str], list[Row]]:
    view = page.view
    if page.unit in view.ships:
        rows = _ship_menus(page, view.ships[page.unit])
    elif page.unit in view.groups:
        rows = combat.mission_menus(page, view.groups[page.unit])
    else:
        rows = _fleet_menus(page) if page.unit else _unit_menu(page) + page.menu("truce", "Truces", _truces(page))
    return _lines(page), [*rows, _buttons(page)]
