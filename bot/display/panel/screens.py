"""The panel's screens: one ship, in sections; a group; every ship at once; or the list of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.display import routes
from bot.display.hooks import added
from bot.display.message import PANEL_SIZE, Note, Option, Row
from bot.display.panel import combat_menus as combat
from bot.display.panel.course_menus import course_menus, squadron_links
from bot.display.panel.helm_buttons import fleet_helm, fleet_placing, next_turns_helm, ship_helm, ship_placing
from bot.display.panel.offers import doctrine_menus, offers
from bot.display.panel.page import Page, note, orderable_groups
from bot.display.taps import ALL_SHIPS, PagePath, Section, tap_value
from bot.display.text import briefing
from bot.display.text.builds import build_words
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import escape, plain
from bot.display.text.outlook import if_ready
from bot.display.text.perils import hazard_lines
from bot.display.text.words import dotted, label, side_name
from rules.advice.forecast import after_moves, why_no_gun_fires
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
from rules.orders.sheet import reopen
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


def units(view: View) -> list[str]:
    """Those that can take an order in this window."""
    ids = [ship.id for ship in view.fleet] + [group.id for group in orderable_groups(view)]
    return sorted(filter(view.commands, ids))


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


def _at_the_fire_window(page: Page) -> Page:
    """Fire is written with the move, against where everything should be by then."""
    if page.view.window in FIRING:
        return page
    later = after_moves(page.view, page.sheet)
    return Page(page.battle, later, reopen(later, page.sheet).sheet, page.path, opened_in=page.view.moment)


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
    later = _at_the_fire_window(page)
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


def _gun_menus(page: Page, ship: Ship) -> list[Row]:
    later = _at_the_fire_window(page)
    moved = later.view.ships[ship.id]
    about = "" if why_no_gun_fires(moved) else build_words(moved.design).gun_note(moved, later.orders)
    return [
        *([note("Ranges are after the move, if the enemy holds its course.")] if later is not page else []),
        *([note(about)] if about else []),
        *combat.target_menu(later, moved),
        *combat.weapon_menu(later, moved),
        *(combat.aim_menu(page, ship) if page.view.window in MOVING else []),
        *later.menu("guard", "Other fire orders", _offered(later, moved, rare=False)),
    ]


def _more_menus(page: Page, ship: Ship) -> list[Row]:
    view = page.view
    at_the_end = Page(page.battle, replace(view, window="repair"), page.sheet, page.path, opened_in=view.moment)
    others = [*_offered(page.at_the_helm, ship, rare=True), *_truces(page)]
    groups = [group.id for group in orderable_groups(view) if group.carrier == ship.id]
    if _written(page, ship.id) or added(lambda feature: feature.habits(ship.standing)):
        others.append(page.option(Clear(ship.id), "Clear its orders for this turn"))
    return [
        note("The first menus are standing orders: they last until you change them."),
        *doctrine_menus(page, ship),
        *(combat.repair_menu(at_the_end, ship) if view.window not in ("deploy", "repair") else []),
        *page.menu("more", "Other orders", others),
        *page.withdrawals([ship.id, *groups]),
    ]


def _ship_menus(page: Page, ship: Ship) -> list[Row]:
    window, section = page.view.window, page.path.section
    if section == "doctrine":
        return _more_menus(page, ship)
    if section == "fighters":
        return added(lambda feature: feature.menus(page))
    if section == "next" and window == "plot":
        return next_turns_helm(page, ship)
    if window in FIRING or (window in MOVING and section == "fire"):
        return _gun_menus(page, ship)
    if window == "repair":
        return combat.repair_menu(page, ship)
    special = page.menu("special", "Special orders", _offered(page, ship, rare=False))
    return (ship_placing(page, ship) if window == "deploy" else ship_helm(page.at_the_helm, ship)) + special


def _sections(page: Page) -> Row:
    """Only those that this ship has a use for."""
    view, ship = page.view, page.view.ships.get(page.unit)
    main = {"deploy": "Place", "repair": "Repair"}.get(view.window, "Helm" if view.window in MOVING else "Guns")
    names: dict[Section, str] = {"": main, "course": "Course"}
    if view.window in MOVING and (not ship or ship.may(Act.DEFEND)):
        names["fire"] = "Guns"
    if ship:
        names.update(added(lambda feature: feature.sections(page, ship)))
    names["doctrine"] = "Other"
    return [page.link(words, PagePath(page.unit, name)) for name, words in names.items() if name != page.path.section]


def _last_rows(page: Page) -> list[Row]:
    view, ships = page.view, [ship.id for ship in page.view.own_fleet]
    rows: list[Row] = []
    if view.pace == "half" and view.window in MOVING and page.path.section == "fire":
        asking = any(order.on for order in of_type(page.orders, Ask))
        rows.append([page.button("Ask me before firing", Pick("ask off" if asking else "ask"), asking)])
    row: Row = _sections(page) if page.unit in (*ships, ALL_SHIPS) else []
    if page.unit and len(units(view)) > 1:
        row.append(page.link("Fleet", PagePath()))
    going_on: Row = [routes.Ready(page.battle, view.moment, "panel").button("Ready", "success")]
    if page.offers_run_on:
        going_on.append(routes.RunOn(page.battle, view.moment, "panel").button("Run on"))
    here = view.groups[page.unit].carrier if page.unit in view.groups else page.unit
    if ships and ships != [page.unit]:
        following = here if here in ships else ships[0]
        if page.unit in ships:
            following = ships[(ships.index(here) + 1) % len(ships)]
        going_on.insert(0, page.link(f"{page.name(following)[:20]} ▸", PagePath(following), "primary"))
    if page.unit in ships and not view.ships[page.unit].decoy:
        going_on.insert(0, routes.ShowShip(page.battle, page.unit).button("Status"))
    return [*rows, row + going_on] if len(row + going_on) <= 3 else [*rows, row, going_on]


def _lines(page: Page) -> list[Line]:
    view = as_deployed(page.view, page.sheet)
    if ship := view.ships.get(page.unit):
        nearest = [briefing.contact_line(view, one, ship) for one in briefing.by_importance(view, ship)[:1]]
        about = [Line(briefing.own_line(view, ship), Weight.ALWAYS)]
        about += [*fading(briefing.incoming_lines(view), Weight.IMPORTANT), *map(Line, nearest)]
    elif group := view.groups.get(page.unit):
        link = dict(added(lambda feature: feature.unit_options(page))).get(group.id)
        name = f"**{group.id}** {group.fighters} {group.kind}"
        about = [Line(dotted(name, link.detail if link else ""), Weight.ALWAYS)]
    elif _is_a_squadrons(view, page.path):
        about = [Line(f"**Squadron {escape(page.unit)}**", Weight.ALWAYS)]
    elif view.window == "deploy":
        about = fading((briefing.own_line(view, ship) for ship in view.own_fleet), Weight.IMPORTANT, 1)
    else:
        about = [Line("**All ships**" if page.unit else "**Your fleet**", Weight.ALWAYS)]
    only = page.unit if page.unit in view.groups or (ship and page.path.section != "fighters") else None
    hazards = fading(hazard_lines(page.view, page.sheet), Weight.VITAL)
    return [*about, *hazards, *if_ready(page.view, page.sheet, only)]


def _fitted(rows: list[Row]) -> list[Row]:
    """The helm of a very agile carrier has room for its buttons, and not for all of its notes."""
    excess = len(rows) + sum(not isinstance(item, Note) for row in rows for item in row) - PANEL_SIZE
    dropped = [row for row in rows if row and isinstance(row[0], Note)][: max(0, excess)]
    return [row for row in rows if row not in dropped]


def screen(page: Page) -> tuple[list[Line], list[Row]]:
    view = page.view
    if page.unit and page.path.section == "course":
        rows = course_menus(page)
    elif page.unit in view.ships:
        rows = _ship_menus(page, view.ships[page.unit])
    elif page.unit in view.groups:
        rows = added(lambda feature: feature.menus(page)) + page.withdrawals([page.unit])
    else:
        rows = _fleet_menus(page) if page.unit else _list_menus(page)
    return _lines(page), _fitted([*rows, *_last_rows(page)])
