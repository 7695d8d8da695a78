"""B4 and B5: paying for a bioship's fire and point defence. Checking and auto fire both ask here."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from rules.basics.text import count
from rules.features.bioships.model import affordable, attack_pool, flat_cost, pods_among
from rules.mechanics.aim import Aim
from rules.orders.context import require
from rules.orders.order import BaseOrder
from rules.pieces.ship import Ship


class Means(NamedTuple):
    power: int
    biomass: int


class Purchase(NamedTuple):
    weapons: tuple[str, ...]
    dice: int
    power: int
    """What the stinger takes."""


def means_left(ship: Ship, orders: Iterable[BaseOrder], defended: Collection[str] = ()) -> Means:
    """After these orders. `defended` has fired already, so its biomass is gone."""
    own = [order for order in orders if order.unit == ship.id]
    to_fire = {name for order in own for name in order.weapons_used} - set(defended)
    power = attack_pool(ship) - flat_cost(ship, [*to_fire, *defended]) - sum(order.stinger_power for order in own)
    return Means(power, ship.hull - 1 - pods_among(ship, to_fire))


def require_means(ship: Ship, weapons: Collection[str], means: Means) -> None:
    cost = flat_cost(ship, weapons)
    require(cost <= means.power, f"that takes {cost} attack power, and {ship.id} has {means.power} left")
    require(pods_among(ship, weapons) <= means.biomass, f"{ship.id} cannot spend its last biomass")


def purchase(ship: Ship, weapons: Iterable[str], aim: Aim, means: Means, dice: int = 0) -> Purchase:
    """The pods that can be paid for, and then the first stinger: with `dice`, or as many as the rest buys."""
    by_id = ship.design.by_id
    paid = affordable(ship, weapons, *means)
    others = tuple(name for name in paid if by_id[name].kind != "stinger")
    for shot in filter(None, (aim.shot(by_id[name]) for name in paid if name not in others)):
        most = (means.power - flat_cost(ship, others)) >> shot.band
        if (bought := min(dice or most, most)) > 0:
            return Purchase((*others, shot.weapon.id), bought, bought << shot.band)
    return Purchase(others, 0, 0)


def buys_nothing(ship: Ship, weapons: Iterable[str], means: Means) -> bool:
    """Whatever the target."""
    paid = affordable(ship, weapons, *means)
    return not paid or (means.power <= 0 and all(ship.design.by_id[name].kind == "stinger" for name in paid))


def checked_purchase(ship: Ship, weapons: list[str], aim: Aim, means: Means, dice: int, strict: bool) -> Purchase:
    """`strict` refuses an order that cannot have all that it names."""
    stingers = [name for name in weapons if ship.design.by_id[name].kind == "stinger"]
    bought = purchase(ship, weapons, aim, means, dice)
    if strict:
        require_means(ship, weapons, means)
    short = bought.dice < (dice or 1) and stingers and strict
    buys = f", which buys {count(bought.dice, 'die', 'dice')} at {aim.length:.1f} mu" if stingers else ""
    left = means.power - flat_cost(ship, bought.weapons)
    require(bought.weapons and not short, f"{ship.id} has {left} attack power left{buys}")
    return bought
