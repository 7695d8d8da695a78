"""B2, B3 and B7: sharing out a bioship's power, and growing drones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.features.bioships import model as power
from rules.mechanics.repairs import jobs
from rules.orders.context import OrderContext, require
from rules.orders.families.moves import Move, intended_manoeuvre
from rules.orders.family import Family
from rules.orders.order import BaseOrder, OrderT, of_type
from rules.orders.phrases import split_into
from rules.orders.system_names import system_ids
from rules.pieces.pools import Pools
from rules.pieces.ship import Ship
from rules.views.view import View

_SHARE = re.compile(r"(move|attack|defen[cs]e|repair)(?:ment|s)?[ :=]{0,3}([0-9]{1,6})(?:,? and |,? |,|$)")
_SPARE_THRUSTS = (2, 4)


class Power(BaseOrder, frozen=True):
    pools: Pools

    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return "power", self.pools

    def checked(self, context: OrderContext) -> Self:
        ship, pools = _bioship(context, self.unit), self.pools
        require(pools.total <= ship.power, f"{ship.id} has {ship.power} power, and that shares out {pools.total}")
        needed = min(ship.power, _move_needed(context.view, ship, context.others))
        what = "jump" if context.stance(ship) == "jump" else "plot"
        require(needed <= pools.move, f"{ship.id}'s {what} takes {needed} from the move pool, which has {pools.move}")
        return self


class Grow(BaseOrder, frozen=True):
    womb: str = ""

    windows = ("plot",)
    slot = None

    def words(self) -> tuple[object, ...]:
        return "grow", self.womb

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        replaced = isinstance(new, Grow) and (new.womb == self.womb if new.womb else not same_message)
        return None if replaced else self

    def checked(self, context: OrderContext) -> Self:
        ship, earlier = _bioship(context, self.unit), context.written(Grow, self.unit)
        empty = [name for name in empty_wombs(context.view, ship) if all(name != one.womb for one in earlier)]
        if self.womb:
            context.system(ship, self.womb, "womb")
            require(self.womb in empty, f"{self.womb} is not empty")
        require(empty, f"{ship.id} has no empty womb that works")
        groups = len(earlier) + 1
        require(
            ship.hull > power.drones_biomass(ship.design) * groups,
            f"a group takes {power.drones_biomass(ship.design)} biomass, and {ship.id} cannot spend its last",
        )
        require(
            intended_pools(context.view, ship, [*context.others, self]).repair >= power.GROW_POWER * groups,
            f"a group takes {power.GROW_POWER} from the repair pool, and {ship.id} has too little for that",
        )
        return type(self)(ship.id, self.womb or empty[0])


BioshipOrder = Power | Grow


def _bioship(context: OrderContext, unit: str) -> Ship:
    ship = context.ship(unit)
    require(ship.design.bioship, f"{unit} is not a bioship")
    return ship


def empty_wombs(view: View, ship: Ship) -> list[str]:
    """Those that work, any whose last group is still in flight coming last."""
    groups = [group for group in view.groups.values() if group.carrier == ship.id and group.fighters]
    wombs = [womb.id for womb in ship.working("womb") if all(one.flying or one.bay != womb.id for one in groups)]
    return sorted(wombs, key=lambda womb: any(one.bay == womb for one in groups))


def _move_needed(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> int:
    thrust = power.thrust_needed(view.movement, ship, intended_manoeuvre(view, ship, orders))
    jumping = OrderContext(view, orders).stance(ship) == "jump"
    return power.move_cost(ship, thrust) + (power.ftl_cost(ship) if jumping else 0)


def _unordered_pools(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> Pools:
    return power.default_pools(ship, _move_needed(view, ship, orders), len(of_type(orders, Grow, ship.id)))


def intended_pools(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> Pools:
    """How its power will be shared when the plot closes, with these orders."""
    written = of_type(orders, Power, ship.id)
    return written[-1].pools if written else _unordered_pools(view, ship, orders)


def share_power(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> None:
    """Changes `ship`, which has its plot: the true one for the referee, and a copy for the forecast."""
    pools = intended_pools(view, view.ships[ship.id], orders)
    power.take_pools(view.movement, ship, pools, len(of_type(orders, Grow, ship.id)))


def without_power(orders: Iterable[OrderT]) -> list[OrderT]:
    """What a move must fit with, where `paying_for` will share the power out again."""
    return [order for order in orders if not isinstance(order, Power)]


def paying_for(view: View, move: Move, orders: Sequence[BaseOrder]) -> list[Move | Power]:
    """The move, and the ship's `power` order changed to pay for it, in an order in which both are accepted.

    What was kept for mid-turn is still kept. The difference comes from attack, then defence, then repair.
    """
    written = of_type(orders, Power, move.unit) if view.window == "plot" else []
    if not written:
        return [move]
    ship, pools = view.ships[move.unit], written[-1].pools
    spare = pools.move - min(ship.power, _move_needed(view, ship, orders))
    needed = min(ship.power, _move_needed(view, ship, [*orders, move]))
    left = max(pools.total, needed)
    moving = max(needed, min(needed + spare, left - pools.repair - pools.defence))
    repair = min(pools.repair, left - moving)
    defence = min(pools.defence, left - moving - repair)
    shared = Power(ship.id, Pools(moving, left - moving - repair - defence, defence, repair))
    if shared.pools == pools:
        return [move]
    return [shared, move] if moving > pools.move else [move, shared]


def require_jump_power(view: View, order: BaseOrder) -> None:
    """A `power` order makes its own check; this is for a ship that has too little however it is shared."""
    if order.stance == "jump" and (ship := view.ships[order.unit]).design.bioship:
        cost = power.ftl_cost(ship)
        require(cost <= ship.power, f"a jump takes {cost} power, and {ship.id} has {ship.power}")


def sharings(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> dict[str, Power]:
    """Some useful ways to share its power that pay for these orders, by what each is for."""
    if not ship.design.bioship or view.window != "plot":
        return {}
    usual = _unordered_pools(view, ship, orders)
    found = {"Screens, then attack": usual}
    found["All spare power to attack"] = replace(usual, attack=usual.attack + usual.defence, defence=0)
    plotted = power.thrust_needed(view.movement, ship, intended_manoeuvre(view, ship, orders))
    for spare in _SPARE_THRUSTS if ship.thrust else ():
        more = power.move_cost(ship, plotted + spare) - power.move_cost(ship, plotted)
        found[f"Keep {spare} thrust for mid-turn"] = replace(usual, move=usual.move + more, attack=usual.attack - more)
    cost = 0
    for number, job in enumerate(jobs(ship)[:3], 1):
        cost += power.repair_cost(ship, job)
        purpose = "Mend " + ", ".join(jobs(ship)[:number])
        found[purpose] = replace(usual, repair=usual.repair + cost, attack=usual.attack - cost)
    first = {pools: purpose for purpose, pools in reversed(found.items())}
    return {why: Power(ship.id, pools) for why, pools in found.items() if pools.attack >= 0 and first[pools] == why}


def _power(_: View, ship: Ship, text: str) -> Power:
    if not (shares := split_into(_SHARE, text)):
        raise MalformedOrder("that needs pools and amounts: move, attack, defence, repair", f"{ship.id} power attack 1")
    pools = {share[1].replace("defense", "defence"): int(share[2]) for share in shares}
    if len(pools) < len(shares):
        raise MalformedOrder("that names a pool twice")
    return Power(ship.id, Pools(**pools))


def _grow(_: View, ship: Ship, text: str) -> list[BioshipOrder]:
    wombs = system_ids(ship.design, re.sub(r"^(?:a group|drones?)(?: in |$)", "", text))
    return [Grow(ship.id, womb) for womb in wombs or ("",)]


def _choices(view: View, ship: Ship) -> Iterator[BioshipOrder]:
    yield from sharings(view, ship, ()).values()
    yield from (Grow(ship.id, womb) for womb in empty_wombs(view, ship))


FAMILY: Family[BioshipOrder] = Family(ship_verbs={"power": _power, "grow": _grow}, ship_choices=_choices)
