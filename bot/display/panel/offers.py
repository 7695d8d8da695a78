"""Standing orders, and whatever else a ship is offered besides its helm and its guns."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from bot.display.hooks import Offer, added
from bot.display.message import Button, Option, Row
from bot.display.panel.page import Page
from bot.display.taps import ALL_SHIPS, PagePath, tap_value
from bot.display.text.lines import Weight
from bot.display.text.markup import plain
from bot.display.text.phrases import command
from rules.basics.geometry import Point
from rules.basics.text import count
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.weapon import BeamDice, Shot
from rules.doctrine.paths import plotted
from rules.doctrine.targets import enemies_of, favourite
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.repairs import MOST_PARTIES, POWER_BLOWS_ON, repair_number
from rules.mechanics.weapons import defenders, reach
from rules.orders.check import allowed
from rules.orders.families.deployment import Deploy, Tune, zone_of
from rules.orders.families.doctrine import SUGGESTED_NAMES, AutoFire, Enlist, Expend, Follow, OpenWithin, Prefer
from rules.orders.families.gunnery import AutoDefend, Defend
from rules.orders.families.moves import Move
from rules.orders.families.ordnance import LaunchOrdnance, ReleaseDecoy
from rules.orders.families.repairs import AutoDump, Dump, Emergency, Repair
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, spell_words, standing_after
from rules.orders.picks import Pick, withdrawal
from rules.orders.sheet import Sheet
from rules.orders.vocabulary import PREFERENCES
from rules.pieces.motion import Manoeuvre
from rules.pieces.ship import Ship, Standing
from rules.views.view import View

_RANGES = (None, 6, 12, 18, 24, 30, 36)
_UNDER_WAY: dict[type[BaseOrder], str] = {
    ReleaseDecoy: "Launching a decoy",
    LaunchOrdnance: "Launching ordnance",
    Defend: "Defending",
    Repair: "Mending as told",
    Dump: "Dumping the core",
}


def offers(view: View, sheet: Sheet, ship: Ship) -> list[Offer]:
    threats = dict.fromkeys(threat.id for friend in view.fleet for threat in view.incoming(friend))
    guards = [(), *((weapon.id,) for weapon in defenders(ship))]
    found = [
        *(_deployment(view, ship) if view.window == "deploy" else ()),
        *(_moves(view, sheet, ship) if view.window == "plot" else ()),
        *added(lambda feature: feature.offers(view, sheet, ship)),
        *(Offer(Defend(ship.id, threat, weapons)) for threat, weapons in product(threats, guards)),
        *_standing_orders(view, ship, standing_after(ship, sheet.get(view.window, []))),
    ]
    return sorted(found, key=lambda offer: -offer.weight)


def _starting_spots(view: View) -> list[Point]:
    left, bottom, right, top = zone_of(view) or (0, 0, 60, 60)
    columns, rows = (3, 7) if top - bottom > right - left else (7, 3)
    xs = [round(left + (right - left) * column / (columns - 1), 1) for column in range(columns)]
    ys = [round(top - (top - bottom) * row / (rows - 1), 1) for row in range(rows)]
    return [(x, y) for y in ys for x in xs]


def _deployment(view: View, ship: Ship) -> Iterator[Offer]:
    for gun in (system for system in ship.design.systems if CATALOGUE[system.kind].tunable):
        for setting in CATALOGUE[gun.kind].variants:
            tuned, effect = replace(gun, variant=setting), WEAPONS[gun.kind].effect
            dice = count(effect.number(Shot(tuned, 0)), "die", "dice") if isinstance(effect, BeamDice) else "a shot"
            detail = f"{dice} to {reach(tuned)} mu" + (" (as built)" if setting == gun.variant else "")
            yield Offer(Tune(ship.id, gun.id, setting), detail=detail)
    for decoy, at in product(ship.ready("decoy"), _starting_spots(view)[1::3]):
        yield Offer(Deploy(ship.id, at, decoy=decoy.id))


def _moves(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    if "computer" in ship.down:
        yield Offer(PagePath(ship.id, "next"), "Write next turn's move", "its computer is down", weight=Weight.VITAL)
    for decoy, turn in product(ship.ready("decoy"), (0, -2, 2)):
        yield Offer(ReleaseDecoy(ship.id, decoy.id, Manoeuvre(turn)))
    if not ship.decoy:
        now = plotted(view, ship, sheet)
        move = Move(ship.id, replace(now, roll=not now.roll))
        label = "Do not roll" if now.roll else "Roll over"
        yield Offer(move, label, "swaps port and starboard arcs, for 1 thrust", part="roll")


def _now(is_on: bool) -> str:
    return f"it is {'on' if is_on else 'off'}"


def _standing_orders(view: View, ship: Ship, now: Standing) -> Iterator[Offer]:
    if defenders(ship) and (view.flights or view.markers or not now.auto_defend):
        label = f"Turn automatic point defence {'off' if now.auto_defend else 'on'}"
        yield Offer(AutoDefend(ship.id, not now.auto_defend), label, _now(now.auto_defend))
    label = f"Turn auto fire {'off' if now.auto_fire else 'on'}"
    yield Offer(AutoFire(ship.id, not now.auto_fire), label, _now(now.auto_fire))
    limited = any(system.kind in WEAPONS and system.id in ship.stores.shots for system in ship.design.systems)
    if limited or any(ship.ready(*kinds) for kinds in LAUNCHERS.values()):
        yield Offer(Expend(ship.id, not now.expend), detail=f"it now {'spends' if now.expend else 'keeps'} them")
    if not ship.design.crewed:
        return
    if now.emergency_crew:
        yield Offer(Emergency(ship.id, 0), "Stop emergency repairs", f"{now.emergency_crew} crew are standing by")
    for crew in range(1, MOST_PARTIES + 1) if view.field.rules.immediate_repair else ():
        if crew != now.emergency_crew:
            odds = f"mends a core hit at once on {repair_number(crew)}+; they may die"
            yield Offer(Emergency(ship.id, crew), f"Emergency repairs with {crew} crew", odds)
    risk = f"a damaged core that is kept blows up on {POWER_BLOWS_ON}+"
    yield Offer(
        AutoDump(ship.id, not now.auto_dump), detail=f"it now {'dumps' if now.auto_dump else 'keeps'} it · {risk}"
    )


def _under_way(page: Page, ship: Ship) -> dict[type[BaseOrder], str]:
    written = {type(order) for orders in page.sheet.values() for order in orders if order.unit == ship.id}
    kinds = _UNDER_WAY | dict(added(lambda feature: feature.under_way.items()))
    return {kind: doing for kind, doing in kinds.items() if kind in written}


def stop_buttons(page: Page, ship: Ship) -> list[Button]:
    return [page.stop_button(doing, withdrawal([kind], ship.id)) for kind, doing in _under_way(page, ship).items()]


def stop_options(page: Page, ship: Ship) -> list[Option]:
    """For the menu that the drastic orders are given from."""
    drastic = ((kind, doing) for kind, doing in _under_way(page, ship).items() if kind.is_drastic)
    return [Option(f"Stop {doing.lower()}", tap_value(withdrawal([kind], ship.id))) for kind, doing in drastic]


def _option(page: Page, order: Order, chosen: bool) -> Option | None:
    if page.unit == ALL_SHIPS:
        if not any(allowed(page.view, replace(order, unit=ship.id), page.orders) for ship in page.view.own_fleet):
            return None
        return Option(plain(command(page.view, order)), tap_value(Pick(spell_words(order), "all")))
    option = page.option(order)
    return option and replace(option, label=option.label.removeprefix("✓ "), chosen=chosen)


def doctrine_menus(page: Page, ship: Ship) -> list[Row]:
    """For all ships, `ship` is any one of them."""
    view, now = page.view, standing_after(ship, page.orders)
    contacts = favourite(enemies_of(view), (), ship.at)
    choices = [(), *((word,) for word in PREFERENCES), *((one.id, "nearest") for one in contacts)]
    targets = [_option(page, Prefer(ship.id, one), one == now.targets) for one in choices]
    ranges = [_option(page, OpenWithin(ship.id, mu), mu == now.open_within) for mu in _RANGES]
    others = [one for one in view.fleet if one.id != ship.id or page.unit == ALL_SHIPS]
    company: list[Order] = [Follow(ship.id, one.id) for one in others]
    company += [Follow(ship.id, "")] if now.leader or page.unit == ALL_SHIPS else []
    if others and page.unit != ALL_SHIPS:
        in_use = (standing_after(one, page.orders).squadron for one in view.fleet)
        names = dict.fromkeys([*in_use, *SUGGESTED_NAMES, ""])
        company += [Enlist(ship.id, name) for name in names if name != now.squadron]
    joining = [_option(page, one, False) for one in company]
    for place, _ in page.teammates:
        joining.append(Option(f"Hand it over to player {place}", tap_value(Pick(f"give {page.unit} to {place}"))))
    return [
        *page.menu("prefer", "Target of choice", targets),
        *page.menu("open", "Opening range", ranges),
        *page.menu("company", "Follow, or join a squadron", joining),
    ]
