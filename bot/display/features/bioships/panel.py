"""A bioship's power on the panel: a menu for each pool, which says what it buys, and one for its stingers' dice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.message import MENU_SIZE, Option, Row
from bot.display.panel.combat_menus import shot_option, targets_of
from bot.display.panel.page import Page, note
from bot.display.taps import PagePath, tap_value
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import small
from bot.display.text.words import call, dotted, some_of, system_name
from rules.basics.text import count, listed
from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import Shot
from rules.doctrine.unasked import with_doctrine
from rules.features.bioships import advice, model, systems
from rules.features.bioships.orders import Grow, Power, intended_pools, left_to_spend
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
Bought = tuple[str, str]
"""In brief, and in more detail."""


def _move_buys(view: View, ship: Ship, orders: Sequence[Order], power: int) -> Bought:
    thrust = systems.thrust_bought(ship.design, power, ship.down.count("drive"))
    spare = thrust - model.thrust_needed(view.movement, ship, intended_manoeuvre(view, ship, orders))
    kept = f"{spare} of it kept for mid-turn" if spare > 0 and view.field.rules.has_mid_turn else ""
    return f"thrust {thrust}" if thrust else "no thrust", kept


def _attack_buys(view: View, ship: Ship, orders: Sequence[Order], power: int) -> Bought:
    costs = [f"a {kind} takes {cost}" for kind, cost in model.ATTACK_POWER.items() if ship.working(kind)]
    if not power:
        return "no fire", ""
    if not ship.working("stinger"):
        organs = [organ.id for organ in ship.ready(*model.ATTACK_POWER)]
        paid = model.affordable(ship, organs, power, ship.hull - 1)
        return count(len(paid), "shot") if paid else "no fire", dotted(*costs)
    stinger = loaded(ship.working("stinger")[0], power)
    step = WEAPONS[stinger.kind].band_length(stinger)
    dice = {step * (band + 1): systems.stinger_dice(Shot(stinger, band)) for band in range(_BANDS_TOLD)}
    further = ", ".join(f"{number} to {mu} mu" for mu, number in dice.items() if number and mu > step)
    return f"{count(dice[step], 'die', 'dice')} to {step} mu", dotted(further, *costs)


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
    view = page.view
    now = getattr(intended_pools(view, ship, orders), pool)
    bought = {power: _BUYS[pool](view, ship, orders, power) for power in advice.amounts_for(view, ship, orders, pool)}
    amounts = list(bought)
    if pool == "attack":
        amounts.reverse()
    elif len(amounts) > MENU_SIZE:
        # Those that buy something more get the first page.
        amounts.sort(key=lambda power: bought[power] == bought.get(power - 1))

    def label(power: int) -> str:
        return f"{pool.capitalize()} {power}: {_BUYS[pool](view, ship, orders, power)[0]}"

    picks = {power: tap_value(advice.setting(ship, pool, power)) for power in amounts}
    options = (Option(label(power), pick, bought[power][1], power == now) for power, pick in picks.items())
    return page.menu(pool, label(now), options)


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
        buttons.append(page.button("Grow more" if growing else "Grow drones", advice.growing(ship)))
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
    power = model.power_of(ship)
    unspent = power - intended_pools(page.view, ship, with_doctrine(page.view, page.orders)).total
    has = f"**{call(page.view, ship.id)}** has {power} power"
    if unspent:
        yield Line(f"{has}, and leaves {unspent} unused.", Weight.ALWAYS)
    elif of_type(page.orders, Power, ship.id):
        yield Line(f"{has}.", Weight.ALWAYS)
    else:
        yield Line(f"{has}. Attack gets what the other pools leave.", Weight.ALWAYS)
    if _can_grow(page, ship) and not of_type(page.orders, Grow, ship.id):
        cost = f"{model.GROW_POWER} repair power and {model.drones_biomass(ship.design)} of its {ship.hull} biomass"
        yield Line(small(f"A group of drones takes {cost}."), Weight.VITAL + 5)


def power_section(page: Page, ship: Ship) -> list[tuple[str, PagePath]]:
    return [("Power", PagePath(ship.id, "power"))] if _shares_now(page.view, ship) else []


def _best_sting(page: Page, ship: Ship, target: str) -> Fire | None:
    """With all the power that is left, by the stinger that is on that target already or else by an idle one."""
    on_it = weapons_used(ship, [one for one in of_type(page.orders, Fire) if one.target == target])
    busy = weapons_used(ship, page.orders)
    stingers = sorted(ship.ready("stinger"), key=lambda one: (one.id not in on_it, one.id in busy))
    shots = (allowed(page.view, Fire(ship.id, target, (one.id,)), page.orders, same_message=True) for one in stingers)
    return next(filter(None, shots), None)


def dice_menu(page: Page, ship: Ship) -> list[Row]:
    if not systems.is_bioship(ship.design):
        return []
    written, budget = of_type(page.orders, Fire, ship.id), Budget()
    targets = sorted(targets_of(page, ship), key=lambda contact: all(one.target != contact.id for one in written))
    options = []
    for best in filter(None, (_best_sting(page, ship, contact.id) for contact in targets[:_MOST_TARGETS])):
        for dice in range(best.dice, 0, -1):
            label = f"{count(dice, 'die', 'dice')} at {page.name(best.target)}"
            cost = f"{best.power // best.dice * dice} power"
            options.append(shot_option(page, replace(best, dice=dice, power=0), label, cost, budget))
    pool, left = model.attack_pool(ship), left_to_spend(ship, page.orders).power
    power = f"{left or 'none'} of {pool} power left" if left < pool else f"{pool or 'no'} attack power"
    if written and not options:
        return [note(f"Its guns have {power}.")]
    return page.menu("dice", f"Stinger dice: {power}", options)
