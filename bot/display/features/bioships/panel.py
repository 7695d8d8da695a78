"""A bioship's power on the panel: a menu for each pool, which says what it buys, and one for its stingers' dice."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.combat_menus import contact_facts, shot_option, targets_of
from bot.display.panel.page import Page, note
from bot.display.taps import PagePath, tap_value
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import small
from bot.display.text.words import call, described, dotted, some_of, system_name
from rules.advice.forecast import Forecast, forecast
from rules.basics.text import count, listed
from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import Shot
from rules.doctrine.unasked import with_doctrine
from rules.features.bioships import advice, model, systems
from rules.features.bioships.orders import Grow, Power, intended_pools, left_to_spend, stinger_power
from rules.mechanics.repairs import MOST_PARTIES, jobs, repair_number
from rules.mechanics.volley_odds import Budget
from rules.mechanics.weapons import loaded
from rules.orders.check import allowed, legal
from rules.orders.families.gunnery import Fire, weapons_used
from rules.orders.families.moves import intended_manoeuvre, without_budgets
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.orders.picks import withdrawal
from rules.pieces.feature_pieces import POOL_NAMES, Pools
from rules.pieces.ship import Ship
from rules.views.view import View

_BANDS_TOLD = 3
_MOST_TARGETS = 4
_SHOTS = {"spicule": "a point defence shot", "pod": "a pod shot"}
Bought = tuple[str, str]
"""In brief, and in more detail."""


def pool_words(pools: Pools) -> str:
    return ", ".join(f"{name} {getattr(pools, name)}" for name in POOL_NAMES if getattr(pools, name)) or "none used"


def split_words(ship: Ship, pools: Pools) -> str:
    is_bare = ship.working("screennode") and not model.nodes_powered(ship, pools.defence)
    return pool_words(pools) + (", no screen" if is_bare else "")


def _move_buys(view: View, ship: Ship, orders: Sequence[Order], power: int) -> Bought:
    thrust = systems.thrust_bought(ship.design, power, ship.down.count("drive"))
    spare = thrust - model.thrust_needed(view.movement, ship, intended_manoeuvre(view, ship, orders))
    kept = f"{spare} of it kept for mid-turn" if spare > 0 and view.field.rules.has_mid_turn else ""
    return f"thrust {thrust}" if thrust else "no thrust", kept


def _attack_buys(view: View, ship: Ship, orders: Sequence[Order], power: int) -> Bought:
    if not power:
        return "no fire", ""
    costs = [f"{_SHOTS[kind]} uses {cost}" for kind, cost in model.ATTACK_POWER.items() if ship.working(kind)]
    if not ship.working("stinger"):
        organs = [organ.id for organ in ship.ready(*model.ATTACK_POWER)]
        paid = model.affordable(ship, organs, power, ship.hull - 1)
        return count(len(paid), "shot") if paid else "no fire", dotted(*costs)
    stinger = loaded(ship.working("stinger")[0], power)
    step = WEAPONS[stinger.kind].band_length(stinger)
    dice = {step * (band + 1): systems.stinger_dice(Shot(stinger, band)) for band in range(_BANDS_TOLD)}
    further = ", ".join(f"or {_dice(number)} to {mu} mu" for mu, number in dice.items() if number and mu > step)
    return f"{_dice(dice[step])} to {step} mu", dotted(further, *costs)


def _defence_buys(view: View, ship: Ship, orders: Sequence[Order], power: int) -> Bought:
    if not ship.working("screennode"):
        return "no screen node", ""
    nodes = len(model.nodes_powered(ship, power))
    return count(nodes, "screen") if nodes else "no screen", ""


def _repair_buys(view: View, ship: Ship, orders: Sequence[Order], power: int) -> Bought:
    growing = advice.least_pools(view, ship, orders).repair
    funded = replace(ship, now=replace(ship.now, pools=Pools(repair=power - growing)))
    mended = [system_name(job, ship.design) for job in model.jobs_paid(funded, jobs(ship))]
    bought = [*(["drones"] if growing else []), *([count(len(mended), "repair")] if mended else [])]
    if mended:
        return listed(bought), f"{some_of(mended, 3)}, on {repair_number(MOST_PARTIES)}+"
    if power > growing:
        return listed([*bought, "a reserve"]), "for what is hit in this turn"
    return listed(bought) or "no repairs", ""


_BUYS = {"move": _move_buys, "attack": _attack_buys, "defence": _defence_buys, "repair": _repair_buys}


def _pool_menu(page: Page, ship: Ship, orders: Sequence[Order], pool: str) -> list[Row]:
    view, pools = page.view, intended_pools(page.view, ship, orders)
    now = getattr(pools, pool)

    @cache
    def buys(name: str, power: int) -> Bought:
        return _BUYS[name](view, ship, orders, power)

    def label(power: int) -> str:
        return f"{pool.capitalize()} {power}: {buys(pool, power)[0]}"

    def option(power: int) -> Option:
        after = advice.with_pool(view, ship, orders, pool, power)
        shares = ((name, getattr(pools, name), getattr(after, name)) for name in POOL_NAMES if name != pool)
        left = [buys(name, new)[0] for name, old, new in shares if new < old and buys(name, new) != buys(name, old)]
        detail = dotted(f"leaves {listed(left)}" if left else "", buys(pool, power)[1])
        return Option(label(power), tap_value(advice.setting(ship, pool, power)), detail, power == now)

    amounts = advice.amounts_for(view, ship, orders, pool)
    # Any more in attack or repair may pay for something that the turn brings.
    steps = (one for one in amounts[1:] if pool in ("attack", "repair") or buys(pool, one) != buys(pool, one - 1))
    return page.menu(pool, label(now), map(option, sorted({amounts[0], now, *steps}, reverse=pool == "attack")))


def _can_grow(page: Page, ship: Ship) -> bool:
    *earlier, grow = advice.growth(page.view, ship, page.orders)
    others = [one for one in without_budgets(page.orders) if one not in earlier]
    return bool(legal(page.view, grow, [*others, *earlier]))


def _shares_now(view: View, ship: Ship) -> bool:
    return view.window == "plot" and systems.is_bioship(ship.design) and not ship.decoy


def pool_menus(page: Page) -> list[Row]:
    ship = page.view.ships.get(page.unit)
    if page.path.section != "power" or not ship or not _shares_now(page.view, ship):
        return []
    orders, growing = with_doctrine(page.view, page.orders), of_type(page.orders, Grow, ship.id)
    buttons: Row = []
    if _can_grow(page, ship):
        buttons.append(page.button("Grow more" if growing else "Grow drones", advice.growing(ship, len(growing) + 1)))
    if growing:
        buttons.append(page.stop_button("Growing drones", withdrawal([Grow], ship.id)))
    if of_type(page.orders, Power, ship.id):
        buttons.append(page.button("Usual split", withdrawal([Power], ship.id)))
    menus = [row for pool in POOL_NAMES for row in _pool_menu(page, ship, orders, pool)]
    return [*menus, buttons] if buttons else menus


def pool_lines(page: Page) -> Iterator[Line]:
    ship = page.view.ships.get(page.unit)
    if page.path.section != "power" or not ship or not _shares_now(page.view, ship):
        return
    orders = with_doctrine(page.view, page.orders)
    power, pools = model.power_of(ship), intended_pools(page.view, ship, orders)
    unused = f"; **{power - pools.total} unused**" if pools.total < power else ""
    yield Line(f"**{call(page.view, ship.id)}** has {power} power: {split_words(ship, pools)}{unused}.", Weight.ALWAYS)
    if pools.repair > advice.least_pools(page.view, ship, orders).repair and not jobs(ship):
        yield Line(
            small("Nothing needs mending yet: repair power is wasted unless the ship is hit in this turn."),
            Weight.VITAL + 6,
        )
    if of_type(page.orders, Power, ship.id):
        yield Line(small("This split lasts for this turn only."), Weight.VITAL + 7)
    else:
        yield Line(small("Attack gets what the other pools leave."), Weight.VITAL + 2)
    if _can_grow(page, ship) and not of_type(page.orders, Grow, ship.id):
        cost = f"{model.GROW_POWER} repair power and {model.drones_biomass(ship.design)} of its {ship.hull} biomass"
        yield Line(small(f"A group of drones takes {cost}."), Weight.VITAL + 5)


def power_section(page: Page, ship: Ship) -> list[tuple[str, PagePath]]:
    return [("Power", PagePath(ship.id, "power"))] if _shares_now(page.view, ship) else []


def _dice(number: int) -> str:
    return count(number, "die", "dice")


def _best_sting(page: Page, ship: Ship, target: str) -> Fire | None:
    """With all the power that is left, by the stinger that is on that target already or else by an idle one."""
    on_it = weapons_used(ship, [one for one in of_type(page.orders, Fire) if one.target == target])
    busy = weapons_used(ship, page.orders)
    stingers = sorted(ship.ready("stinger"), key=lambda one: (one.id not in on_it, one.id in busy))
    shots = (allowed(page.view, Fire(ship.id, target, (one.id,)), page.orders, same_message=True) for one in stingers)
    return next(filter(None, shots), None)


def dice_words(ahead: Forecast, ship: Ship) -> str:
    """Those that it is told to fire, and what auto fire does with the rest. Empty if it is told nothing."""

    def told(shots: Sequence[Fire]) -> str:
        return listed([f"{_dice(one.dice)} at {described(ahead.view, one.target)}" for one in shots])

    stings = [order for order in of_type(ahead.orders, Fire, ship.id) if stinger_power(order)]
    chosen = [order for order in stings if order in ahead.written]
    if not chosen:
        return ""
    others = [order for order in stings if order not in chosen]
    return told(chosen) + (f"; auto fire spends the rest on {told(others)}" if others else "")


def _dice_menu(page: Page, ship: Ship) -> list[Row]:
    """At the fire window."""
    written, budget = of_type(page.orders, Fire, ship.id), Budget()
    targets = sorted(targets_of(page, ship), key=lambda contact: all(one.target != contact.id for one in written))
    options = []
    for best in filter(None, (_best_sting(page, ship, contact.id) for contact in targets[:_MOST_TARGETS])):
        target = f"{page.name(best.target)}, {contact_facts(page.view.contacts[best.target], ship.at)}"
        stinger = best.weapons[-1]
        earlier = [one for one in written if stinger in one.weapons and one.target != best.target]
        instead = "".join(f", in place of {_dice(one.dice)} at {page.name(one.target)}" for one in earlier)
        for dice in range(best.dice, 0, -1):
            detail = dotted(stinger + instead, f"{best.power // best.dice * dice} power")
            shot = replace(best, dice=dice, power=0)
            options.append(shot_option(page, shot, f"{_dice(dice)} at {target}", detail, budget))
    pool, left = model.attack_pool(ship), left_to_spend(ship, page.orders).power
    power = f"{pool - left} of {pool} power assigned" if left < pool else f"{pool or 'no'} attack power"
    if written and not options:
        return [note(f"Its guns have {power}.")]
    return page.menu("dice", f"Stinger dice: {power}", options)


def dice_rows(page: Page, ship: Ship) -> list[Row]:
    if not systems.is_bioship(ship.design):
        return []
    later, told = page.at_the_fire_window, dice_words(forecast(page.view, page.sheet), ship)
    return [*_dice_menu(later, later.view.ships[ship.id]), *([note(f"{told}.")] if told else [])]
