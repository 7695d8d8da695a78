"""Launches and missions: their phrases, and the menus for one group."""

from collections.abc import Collection, Iterator
from itertools import product

from msgspec.structs import replace

from bot.display.features.fighters.situation import group_state, mission_phrase
from bot.display.features.fighters.sorties import carriers_on, how_far, sortie_rows, taking_back
from bot.display.hooks import Phrase
from bot.display.message import Button, Option, Row
from bot.display.panel.combat_menus import rounded
from bot.display.panel.page import Page, note, orderable_groups
from bot.display.taps import PagePath, tap_value
from bot.display.text.advice import Advice, for_ship
from bot.display.text.markup import code, escape, plain
from bot.display.text.words import grouped
from rules.advice.forecast import after_moves
from rules.basics.geometry import advance
from rules.basics.text import listed
from rules.basics.windows import FIRING, MOVING
from rules.features.fighters.orders import Break, FighterOrder, Fly, Launch
from rules.orders.check import candidates
from rules.orders.listing import Order
from rules.orders.order import launching, of_type, spell
from rules.orders.picks import withdrawal
from rules.orders.sheet import Echo
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.view import View


def _launched(view: View, launch: Launch) -> list[str]:
    return [key for key, group in view.groups.items() if launching(group, [launch])]


def fighter_phrase(view: View, order: FighterOrder) -> Phrase:
    match order:
        case Launch():
            return Phrase("launches", "Launch", listed(_launched(view, order)))
        case Fly():
            return mission_phrase(view, order.mission)
        case Break():
            return Phrase("breaks", "Break", "off its dogfight")


def idle_launches(view: View, echo: Echo) -> Iterator[str]:
    fresh = [entry.order for entry in echo.accepted if entry.window == view.window]
    for launch in of_type(fresh, Launch):
        groups = after_moves(view, echo.sheet).groups
        if idle := [key for key in _launched(view, launch) if groups[key].flying and not groups[key].mission]:
            order = f"{', '.join(idle)} screen {launch.unit}"
            text = f"With no mission, {listed(idle)} will stay put. Try {code(order)}"
            yield Advice(text, {for_ship(view, launch.unit, "fighters screen it"): order})


def group_options(page: Page) -> list[tuple[str, Option]]:
    return [(group.id, _link(page, group)) for group in orderable_groups(page.view)]


def group_menus(page: Page) -> list[Row]:
    if group := page.view.groups.get(page.unit):
        return _mission_menus(page, group)
    return [*sortie_rows(page), *_finer_control(page)] if page.path.section == "fighters" else []


def _link(page: Page, group: FighterGroup) -> Option:
    state = "launching" if launching(group, page.orders) else plain(group_state(page.view, group))
    return Option(f"{group.id}, {group.fighters} {group.kind}", tap_value(PagePath(group.id)), state)


def _finer_control(page: Page) -> list[Row]:
    carriers = carriers_on(page)
    own = (group for group in orderable_groups(page.view) if page.view.commands(group.id))
    by_carrier = grouped((one for one in own if one.carrier in carriers or not carriers), lambda one: one.carrier)
    options = []
    for carrier, groups in by_carrier.items():
        if len(by_carrier) > 1 and page.view.ships[carrier].status == "active":
            options.append(Option(f"All of {page.name(carrier)}'s", tap_value(PagePath(carrier, "fighters"))))
        options += [_link(page, group) for group in groups]
    return page.menu("group", f"One {'carrier or ' if len(by_carrier) > 1 else ''}group at a time", options)


def stop_launching(page: Page, ship: Ship) -> list[Button]:
    is_launching = of_type(page.orders, Launch, ship.id) and not page.path.section
    return [page.stop_button("Launching", withdrawal([Launch, Fly], ship.id))] if is_launching else []


def strike_withdrawal(page: Page, units: Collection[str]) -> list[Option]:
    carriers = sorted({group.carrier for group in page.view.groups.values() if group.carrier in units})
    is_the_fleet = len(carriers) > 1
    return taking_back(page, [] if is_the_fleet else carriers, "Every launch and fighter mission") if carriers else []


def carrier_section(page: Page, ship: Ship) -> list[tuple[str, PagePath]]:
    """In a fire window, which has no page for every carrier."""
    has_groups = page.view.window in FIRING and any(one.carrier == ship.id for one in orderable_groups(page.view))
    return [("Fighters", PagePath(ship.id, "fighters"))] if has_groups else []


def _mission_menus(page: Page, group: FighterGroup) -> list[Row]:
    view, carrier = page.view, page.view.ships[group.carrier]
    launch = Launch(carrier.id, (group.bay,))
    options = []
    if group.flying or launching(group, page.orders):
        options = [_mission(page, group, order) for order in candidates(view, group.id)]
    elif page.option(launch):
        aloft = Page(page.battle, view, {view.window: [*page.orders, launch]}, page.path)
        orders = (order for order in candidates(view, group.id) if order != Fly(group.id, Mission("land")))
        missions = (_mission(aloft, group, order) for order in orders)
        options = [replace(one, value=f"{spell(launch)}; {one.value}") for one in missions if one]
    rows = page.menu("mission", "Mission", options)
    if not rows:
        rows = [note(f"No mission: {escape(page.why_not(launch) or 'it has no choice now')}.")]
    if view.window not in MOVING:
        return rows
    start = group.at if group.flying else carrier.at
    flights = []
    for mu, heading in product((group.type.move, group.type.move // 2), range(1, 13)):
        order = Fly(group.id, Mission("move", at=rounded(advance(start, heading, mu))))
        flights.append(page.option(order, detail=f"{mu} mu on heading {heading}"))
    return rows + page.menu("fly", "Fly to a point", flights)


def _mission(page: Page, group: FighterGroup, order: Order) -> Option | None:
    contact = page.view.contacts.get(order.mission.target) if isinstance(order, Fly) else None
    risk = "an enemy that is as fast gets a parting shot" if isinstance(order, Break) else ""
    return page.option(order, detail=how_far(page.view, group, contact) if contact else risk)
