"""Menus for fighters: all of a carrier's groups at once, or one by itself."""

import math

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.combat_menus import contact_facts, rounded
from bot.display.panel.page import Page, note
from bot.display.taps import PagePath, tap_value
from bot.display.text import situation
from bot.display.text.markup import escape, plain
from rules.advice.targets import enemies_of, favourite
from rules.basics.geometry import advance, distance
from rules.basics.windows import FIRING, MOVING
from rules.features.fighters.orders import Fly, Launch
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.orders.choices import candidates
from rules.orders.listing import Order
from rules.orders.order import launching, spell
from rules.orders.picks import Pick
from rules.pieces.fighter_group import SECONDARY_MOVE, FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.view import Contact


def groups_of(page: Page, carrier: Ship) -> list[FighterGroup]:
    """Those that can take an order in this window."""
    view = page.view
    ours = (group for group in view.groups.values() if group.carrier == carrier.id)
    return [
        one
        for one in ours
        if (one.flying and view.window in (*MOVING, *FIRING)) or (view.window in MOVING and view.can_launch(one))
    ]


def group_option(page: Page, group: FighterGroup) -> Option:
    state = "launching" if launching(group, page.orders) else plain(situation.group_state(page.view, group))
    return Option(f"{group.id}, {group.fighters} {group.kind}", tap_value(PagePath(group.id)), state)


def _reach(page: Page, group: FighterGroup, contact: Contact) -> str:
    start = group.at if group.flying else page.view.ships[group.carrier].at
    gap = distance(start, page.view.reckoned(contact)) - SECONDARY_MOVE - STRIKE_RADIUS
    halves = max(1, math.ceil(gap / group.type.move))
    return f"{contact_facts(contact, start)} · " + ("in reach now" if halves == 1 else f"{halves} half-turns away")


def carrier_menus(page: Page, carrier: Ship) -> list[Row]:
    view, groups = page.view, groups_of(page, carrier)
    aboard = [group for group in groups if not group.flying and not launching(group, page.orders)]
    barred = page.why_not(Launch(carrier.id)) if aboard else ""
    rows = [note(f"No launch: {escape(barred)}.")] if barred else []
    sent = [group for group in groups if group not in aboard or not barred]
    if sent and view.window in MOVING:
        launch = f"{carrier.id} launch; " if aboard and not barred else ""
        all_groups = f"{launch}{carrier.id} fighters"
        guards = "".join(
            f"; {one.id} screen {carrier.id}" for one in sent[:4] if not one.type.attacks_ships and not one.mission
        )
        strikers = [group for group in sent if group.can_attack]
        contacts = favourite(enemies_of(view), (), carrier.at) if strikers else []
        options = [
            *(
                Option(
                    f"All attack {page.name(one.id)}",
                    tap_value(Pick(f"{all_groups} attack {one.id}{guards}")),
                    _reach(page, strikers[0], one),
                )
                for one in contacts
            ),
            *(
                Option(f"All guard {page.name(one.id)}", tap_value(Pick(f"{all_groups} screen {one.id}")))
                for one in view.fleet
                if one.visible
            ),
        ]
        if any(group.flying for group in groups):
            options.append(Option("All come back to land", tap_value(Pick(f"{carrier.id} fighters land"))))
        rows += page.menu("groups", "Send all its fighters", options)
    return rows + page.menu("group", "One group at a time", (group_option(page, group) for group in groups))


def mission_menus(page: Page, group: FighterGroup) -> list[Row]:
    view, carrier = page.view, page.view.ships[group.carrier]
    launch = Launch(carrier.id, (group.bay,))
    if group.flying or launching(group, page.orders):
        options = [_mission(page, group, order) for order in candidates(view, group.id)]
    elif page.option(launch):
        aloft = Page(page.battle, view, {view.window: [*page.orders, launch]}, page.path)
        missions = (
            _mission(aloft, group, order)
            for order in candidates(view, group.id)
            if order != Fly(group.id, Mission("land"))
        )
        options = [replace(one, value=f"{spell(launch)}; {one.value}") for one in missions if one]
    else:
        options = []
    rows = page.menu("mission", "Mission", options) or [
        note(f"No mission: {escape(page.why_not(launch) or 'it has no choice now')}.")
    ]
    if view.window not in MOVING:
        return rows
    start = group.at if group.flying else carrier.at
    flights = (
        page.option(
            Fly(group.id, Mission("move", at=rounded(advance(start, heading, mu)))),
            detail=f"{mu} mu on heading {heading}",
        )
        for mu in (group.type.move, group.type.move // 2)
        for heading in range(1, 13)
    )
    return rows + page.menu("fly", "Fly to a point", flights)


def _mission(page: Page, group: FighterGroup, order: Order) -> Option | None:
    contact = page.view.contacts.get(order.mission.target) if isinstance(order, Fly) else None
    return page.option(order, detail=_reach(page, group, contact) if contact else "")
