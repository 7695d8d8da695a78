"""Launches and missions: their phrases, and menus for all of a carrier's groups or for one."""

import math
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from bot.display.features.fighters.situation import group_state, mission_phrase
from bot.display.hooks import Phrase
from bot.display.message import Option, Row
from bot.display.panel.combat_menus import contact_facts, rounded
from bot.display.panel.page import Page, note, orderable_groups
from bot.display.taps import PagePath, Section, tap_value
from bot.display.text.advice import Advice, for_ship
from bot.display.text.markup import code, escape, plain
from bot.display.text.rule_sets import turn_words
from rules.advice.forecast import after_moves
from rules.basics.geometry import advance, distance
from rules.basics.text import count, listed
from rules.basics.windows import MOVING
from rules.doctrine.targets import enemies_of, favourite
from rules.features.fighters.orders import Break, FighterOrder, Fly, Launch
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.orders.check import candidates
from rules.orders.listing import Order
from rules.orders.order import launching, of_type, spell
from rules.orders.picks import Pick
from rules.orders.sheet import Echo
from rules.pieces.fighter_group import SECONDARY_MOVE, FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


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


def _groups_of(view: View, carrier: Ship) -> list[FighterGroup]:
    return [group for group in orderable_groups(view) if group.carrier == carrier.id]


def group_options(page: Page) -> list[tuple[str, Option]]:
    return [(group.id, _link(page, group)) for group in orderable_groups(page.view)]


def group_sections(page: Page, ship: Ship) -> list[tuple[Section, str]]:
    return [("fighters", "Fighters")] if _groups_of(page.view, ship) else []


def group_menus(page: Page) -> list[Row]:
    if group := page.view.groups.get(page.unit):
        return _mission_menus(page, group)
    return _carrier_menus(page, page.view.ships[page.unit]) if page.path.section == "fighters" else []


def _link(page: Page, group: FighterGroup) -> Option:
    state = "launching" if launching(group, page.orders) else plain(group_state(page.view, group))
    return Option(f"{group.id}, {group.fighters} {group.kind}", tap_value(PagePath(group.id)), state)


def _how_far(page: Page, group: FighterGroup, contact: Contact) -> str:
    start = group.at if group.flying else page.view.ships[group.carrier].at
    gap = distance(start, page.view.reckoned(contact)) - SECONDARY_MOVE - STRIKE_RADIUS
    moves = max(1, math.ceil(gap / group.type.move))
    away = f"{count(moves, turn_words(page.view.field.rules).phase)} away"
    return f"{contact_facts(contact, start)} · {'in reach now' if moves == 1 else away}"


def _carrier_menus(page: Page, carrier: Ship) -> list[Row]:
    view, groups = page.view, _groups_of(page.view, carrier)
    aboard = [group for group in groups if not group.flying and not launching(group, page.orders)]
    barred = page.why_not(Launch(carrier.id)) if aboard else ""
    rows = [note(f"No launch: {escape(barred)}.")] if barred else []
    sent = [group for group in groups if group not in aboard or not barred]
    if sent and view.window in MOVING:
        launch = f"{carrier.id} launch; " if aboard and not barred else ""
        all_groups = f"{launch}{carrier.id} fighters"
        idle = [group for group in sent[:4] if not group.type.attacks_ships and not group.mission]
        guards = "".join(f"; {group.id} screen {carrier.id}" for group in idle)
        strikers = [group for group in sent if group.can_attack]
        contacts = favourite(enemies_of(view), (), carrier.at) if strikers else []
        options = []
        for contact in contacts:
            order, detail = f"{all_groups} attack {contact.id}{guards}", _how_far(page, strikers[0], contact)
            options.append(Option(f"All attack {page.name(contact.id)}", tap_value(Pick(order)), detail))
        for ship in (ship for ship in view.fleet if ship.visible):
            options.append(Option(f"All guard {page.name(ship.id)}", tap_value(Pick(f"{all_groups} screen {ship.id}"))))
        if any(group.flying for group in groups):
            options.append(Option("All come back to land", tap_value(Pick(f"{carrier.id} fighters land"))))
        rows += page.menu("groups", "Send all its fighters", options)
    return rows + page.menu("group", "One group at a time", (_link(page, group) for group in groups))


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
    return page.option(order, detail=_how_far(page, group, contact) if contact else "")
