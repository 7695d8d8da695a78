"""The panel's screens: one ship, in sections; a group; every ship at once; or the list of them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.hooks import added
from bot.display.message import PANEL_SIZE, Button, Note, Option, Row, pages
from bot.display.panel import combat_menus as combat
from bot.display.panel.course_menus import course_menus, squadron_links
from bot.display.panel.helm_buttons import fleet_helm, fleet_placing, next_turns_helm, ship_helm, ship_placing
from bot.display.panel.navigation import last_rows
from bot.display.panel.offers import doctrine_menus, offers, stop_buttons, stop_options
from bot.display.panel.page import Page, note, orderable_groups, units
from bot.display.taps import ALL_SHIPS, PagePath, tap_value
from bot.display.text import briefing, stopping
from bot.display.text.advice import Advice
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import escape, plain
from bot.display.text.outlook import if_ready
from bot.display.text.words import call, dotted, label, pips, side_name
from rules.advice.forecast import why_no_gun_fires
from rules.advice.whereabouts import is_a_long_shot
from rules.basics.text import count
from rules.basics.windows import FIRING, MOVING
from rules.doctrine.paths import as_deployed
from rules.mechanics.repairs import jobs
from rules.orders.check import allowed
from rules.orders.families.doctrine import Ask, Clear, Truce, truces_after
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move
from rules.orders.order import BaseOrder, of_type, spell_words
from rules.orders.picks import Pick
from rules.pieces.ship import Ship
from rules.views.view import View

_ROW = 5


def first_page(view: View) -> PagePath:
    ships = view.own_fleet
    if view.window == "deploy" and len(ships) > 1:
        return PagePath(ALL_SHIPS)
    if view.window == "repair":
        ships = sorted(ships, key=lambda ship: ("power" not in ship.down, not jobs(ship)))
    return PagePath(ships[0].id) if ships else PagePath()


def _is_a_squadrons(view: View, path: PagePath) -> bool:
    return path.section == "course" and path.unit not in (*view.ships, ALL_SHIPS, "")


def settle(view: View, path: PagePath) -> PagePath:
    """The page to show: with a single ship there is no list to pick from."""
    listed = units(view)
    if path.unit in listed or ((path.unit == ALL_SHIPS or _is_a_squadrons(view, path)) and view.own_fleet):
        return path
    if len(listed) == 1:
        return PagePath(listed[0])
    return PagePath() if path.unit else path


def _written(page: Page, unit: str) -> str:
    return "; ".join(dict.fromkeys(spell_words(one) for row in page.sheet.values() for one in row if one.unit == unit))


def _truces(page: Page) -> Iterator[Option | None]:
    view = page.view
    others = [side.name for side in view.sides if side.name != view.viewer and not side.beaten]
    spared = truces_after(view.truces, page.orders)
    for side in others if len(view.sides) > 2 else ():
        label = f"{'End the truce' if side in spared else 'Truce'} with {plain(side_name(side))}"
        yield page.option(Truce(side, side not in spared), label)


def _list_menus(page: Page) -> list[Row]:
    view = page.view
    links = dict(added(lambda feature: feature.unit_options(page)))
    for ship in view.own_fleet:
        written = _written(page, ship.id) or "no orders"
        links[ship.id] = Option(plain(label(view, ship.id)), tap_value(PagePath(ship.id)), written)
    options = [links[unit] for unit in units(view)]
    if len(view.own_fleet) > 1:
        everyone = Option("All ships", tap_value(PagePath(ALL_SHIPS)), "one order for the whole fleet")
        options = [everyone, *squadron_links(page), *options]
    picking = page.menu("unit", "Pick a ship or group", options)
    return picking + page.withdrawals(units(view)) + page.menu("truce", "Truces", _truces(page))


def _fleet_menus(page: Page) -> list[Row]:
    window, section = page.view.window, page.path.section
    if section == "doctrine" or window == "repair":
        return doctrine_menus(page, page.view.own_fleet[0])
    if window == "deploy":
        return fleet_placing(page)
    if window in MOVING and section != "fire":
        return fleet_helm(page.at_the_helm)
    later = page.at_the_fire_window
    view = later.view
    targets = []
    for key, contact in view.contacts.items():
        able = sum(bool(allowed(view, Fire(ship.id, key), later.orders)) for ship in view.own_fleet)
        long_shots = (is_a_long_shot(view, ship, contact, later.orders) for ship in view.own_fleet)
        if able or (later is not page and contact.targetable and any(long_shots)):
            unable = f"{combat.fails_as_it_goes(page, contact)}: no ship would have a shot"
            detail = f"{count(able, 'ship')} in reach" if able else unable
            targets.append(Option(f"Fire at {page.name(key)}", tap_value(Pick(f"fire {key}", "all")), detail))
    targets.append(Option("Hold fire", tap_value(Pick("hold", "all"))))
    return page.menu("target", "Target for every ship that can", targets)


def _offered(page: Page, ship: Ship, rare: bool) -> Iterator[Option | None]:
    """Every ship has the rare ones, and most never need them."""
    for offer in offers(page.view, page.sheet, ship):
        order = offer.choice
        is_rare = isinstance(order, BaseOrder) and (order.is_drastic or order.is_standing or isinstance(order, Move))
        if is_rare == rare:
            yield page.offered(offer)


def _switches(page: Page, ship: Ship, more: Sequence[Button] = ()) -> list[Row]:
    """What can be switched on with a tap, and whatever is on, to stop it."""
    buttons = [*added(lambda feature: feature.switches(page, ship)), *stop_buttons(page, ship), *more]
    return [list(row) for row in pages(buttons, _ROW)]


def _way_out(page: Page, ship: Ship) -> list[Button]:
    advice = (line.text.orders for line in page.dangers if isinstance(line.text, Advice))
    own = ((words, order) for orders in advice for words, order in orders.items() if order.startswith(f"{ship.id} "))
    return [page.button(words, Pick(order)) for words, order in own]


def _asking(page: Page) -> list[Button]:
    if page.view.pace != "half" or page.view.window not in MOVING:
        return []
    if any(order.on for order in of_type(page.orders, Ask)):
        return [page.stop_button("Ask me first", Pick("ask off"))]
    return [page.button("Ask me before firing", Pick("ask"))]


def _gun_menus(page: Page, ship: Ship) -> list[Row]:
    later = page.at_the_fire_window
    moved = later.view.ships[ship.id]
    return [
        *([note("Ranges are as expected after the move.")] if later is not page else []),
        *combat.target_menu(later, moved),
        *([] if why_no_gun_fires(moved) else added(lambda feature: feature.gun_rows(page, ship))),
        *combat.weapon_menu(later, moved),
        *(combat.aim_menu(page, ship) if page.view.window in MOVING else []),
        *later.menu("guard", "Other fire orders", _offered(later, moved, rare=False)),
        *_switches(page, ship, _asking(page)),
    ]


def _more_menus(page: Page, ship: Ship) -> list[Row]:
    view = page.view
    at_the_end = Page(page.battle, replace(view, window="repair"), page.sheet, page.path, opened_in=view.moment)
    others = [*stop_options(page, ship), *_offered(page.at_the_helm, ship, rare=True), *_truces(page)]
    groups = [group.id for group in orderable_groups(view) if group.carrier == ship.id]
    if _written(page, ship.id) or added(lambda feature: feature.habits(ship.standing)):
        others.append(page.option(Clear(ship.id), "Clear its orders for this turn"))
    return [
        *doctrine_menus(page, ship),
        *(combat.repair_menu(at_the_end, ship) if view.window not in ("deploy", "repair") else []),
        *page.menu("more", "Other orders", others),
        *page.withdrawals([ship.id, *groups]),
    ]


def _ship_menus(page: Page, ship: Ship) -> list[Row]:
    window, section = page.view.window, page.path.section
    if section == "doctrine":
        return _more_menus(page, ship)
    if section == "next" and window == "plot":
        return next_turns_helm(page, ship)
    if window in FIRING or (window in MOVING and section == "fire"):
        return _gun_menus(page, ship)
    if window == "repair":
        return combat.repair_menu(page, ship) + _switches(page, ship)
    special = page.menu("special", "Special orders", _offered(page, ship, rare=False))
    steering = ship_placing(page, ship) if window == "deploy" else ship_helm(page.at_the_helm, ship)
    return [*steering, *special, *_switches(page, ship, _way_out(page, ship))]


def _about_a_ship(page: Page, view: View, ship: Ship) -> list[Line]:
    name = f"**{call(view, ship.id)}**" + ("" if ship.decoy else f" {pips(ship)}")
    # The guns' menus give each target's range, as it will be when they fire.
    is_at_the_guns = page.path.section == "fire" or view.window in FIRING
    contacts = [] if is_at_the_guns else briefing.by_importance(view, ship)[:1]
    return [
        Line(briefing.own_line(view, ship), Weight.ALWAYS, name),
        *(stopping.helm_lines(view, ship, page.sheet) if not page.path.section else []),
        *fading(briefing.incoming_lines(view), Weight.IMPORTANT),
        *(Line(briefing.contact_line(view, one, ship)) for one in contacts),
    ]


def _about(page: Page) -> list[Line]:
    view = as_deployed(page.view, page.sheet)
    if ship := view.ships.get(page.unit):
        return _about_a_ship(page, view, ship)
    if group := view.groups.get(page.unit):
        link = dict(added(lambda feature: feature.unit_options(page))).get(group.id)
        return [
            Line(dotted(f"**{group.id}** {group.fighters} {group.kind}", link.detail if link else ""), Weight.ALWAYS)
        ]
    if _is_a_squadrons(view, page.path):
        return [Line(f"**Squadron {escape(page.unit)}**", Weight.ALWAYS)]
    if view.window == "deploy":
        return fading((briefing.own_line(view, ship) for ship in view.own_fleet), Weight.IMPORTANT, 1)
    return [Line("**All ships**" if page.unit else "**Your fleet**", Weight.ALWAYS)]


def _lines(page: Page) -> list[Line]:
    view, section = page.view, page.path.section
    dangers = [line._replace(weight=Weight.ALWAYS) for line in page.dangers]
    if of_a_feature := added(lambda feature: feature.page_lines(page)):
        return [*of_a_feature, *dangers]
    only = page.unit if page.unit in view.groups or (page.unit in view.ships and section != "fighters") else None
    first, *others = if_ready(view, page.sheet, only)
    if section in ("doctrine", "course") or view.window == "deploy":
        # These pages show what was chosen, and their menus leave little room.
        first = first._replace(weight=Weight.USEFUL if view.window == "deploy" else Weight.VITAL)
        others = [line._replace(weight=Weight.MINOR) for line in others]
    return [*_about(page), *dangers, first, *others]


def _fitted(rows: list[Row]) -> list[Row]:
    """The helm of a very agile carrier has room for its buttons, and not for all of its notes."""
    excess = len(rows) + sum(not isinstance(item, Note) for row in rows for item in row) - PANEL_SIZE
    dropped = [row for row in rows if row and isinstance(row[0], Note)][: max(0, excess)]
    return [row for row in rows if row not in dropped]


def _controls(page: Page) -> list[Row]:
    view, section = page.view, page.path.section
    if page.unit in view.groups:
        return added(lambda feature: feature.menus(page)) + page.withdrawals([page.unit])
    if not page.unit:
        return _list_menus(page)
    if section == "course":
        return course_menus(page)
    if section in ("fighters", "power"):
        return added(lambda feature: feature.menus(page))
    if page.unit in view.ships:
        return _ship_menus(page, view.ships[page.unit])
    asking: Row = [*_asking(page)] if section == "fire" else []
    return _fleet_menus(page) + ([asking] if asking else [])


def screen(page: Page) -> tuple[list[Line], list[Row]]:
    return _lines(page), _fitted([*_controls(page), *last_rows(page)])
